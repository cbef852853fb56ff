"""Questions whose answers we know, about as hard as the real ones."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from matcher.core.assignment import one_to_one
from matcher.core.pairs import Pairs
from matcher.ontology.model import NameKind
from matcher.report.entities import Entity, describe
from matcher.task.stages import Run
from matcher.task.task import Task

_SURE, _SURELY_NOT = 0.9, 0.1
_CLOSEST_RIVALS = 4  # times as many as are needed, to draw from


class Control(NamedTuple):
    """Two entities, each under one name alone."""

    source: Entity
    target: Entity
    same: bool
    easy: bool = False
    """Whether the two names are equal, which tells nothing of how the model does on others."""


def choose_controls(run: Run, count: int) -> list[Control]:
    """Give as many true pairs as false ones: sure mappings under two different names, and their near rivals.

    :param run: The match without any answer.
    :param count: The most in all.
    """
    task, pairs, half = run.task, run.scored.pairs, count // 2
    random = np.random.default_rng(task.settings.seed)
    pairs = pairs.where(task.scope.holds(pairs) & _is_named(task, pairs))
    sure = pairs.where(pairs.within(run.selection.mappings) & (pairs.score >= _SURE))
    rivals = pairs.where(pairs.touching(sure) & (pairs.score < _SURELY_NOT)).without(task.shared_names.pairs)
    rivals = one_to_one(rivals)
    closest = random.permutation(np.argsort(-rivals.score, kind="stable")[: _CLOSEST_RIVALS * half])
    false = [Control(*_described(task, rivals, place), same=False) for place in closest[:half]]
    true = list(islice(_true_controls(task, sure, random.permutation(len(sure)).tolist()), len(false)))
    return [control for both in zip(true, false, strict=False) for control in both]


def _is_named(task: Task, pairs: Pairs) -> np.ndarray:
    return np.asarray(task.lexicon.form_counts[task.nodes(pairs)].min(axis=0) > 0)


def _true_controls(task: Task, sure: Pairs, order: list[int]) -> Iterator[Control]:
    """First all that have two different names, and then the rest."""
    nodes, namesakes = task.nodes(sure), []
    for place in order:
        if names := _different_names(task, *nodes[:, place].tolist()):
            source, target = _described(task, sure, place)
            yield Control(source._replace(label=names[0]), target._replace(label=names[1]), same=True)
        else:
            namesakes.append(place)
    yield from (Control(*_described(task, sure, place), same=True, easy=True) for place in namesakes)


def _different_names(task: Task, source: int, target: int) -> tuple[str, str] | None:
    lexicon = task.lexicon

    def names(node: int) -> list[int]:
        forms = lexicon.forms[lexicon.form_starts[node] : lexicon.form_starts[node + 1]]
        return list(forms[(lexicon.kind[forms] <= NameKind.EXACT) & ~lexicon.is_code[forms]])

    for left in names(source):
        for right in names(target):
            if lexicon.bag[left] != lexicon.bag[right] and lexicon.spelling[left] != lexicon.spelling[right]:
                return lexicon.text[left], lexicon.text[right]
    return None


def _described(task: Task, pairs: Pairs, place: int) -> tuple[Entity, Entity]:
    (source,), (target,) = (
        describe(task.source, pairs.source[[place]]),
        describe(task.target, pairs.target[[place]]),
    )
    return source._replace(synonyms=()), target._replace(synonyms=())
