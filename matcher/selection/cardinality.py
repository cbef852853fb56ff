"""How many partners an entity may have."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from matcher.arrays import Floats, Ints, Mask, group_max, occurrences
from matcher.pairs import Pairs

if TYPE_CHECKING:
    from matcher.task import Task

_STRONG_NAME = 0.3
_TIE = 0.15
_AS_STRONG = 0.7  # of the best rival's confidence


def rivals(pairs: Pairs, none: float = 0.0) -> tuple[Floats, Floats]:
    """For each pair, the best score of another pair with its source, and of another with its target."""
    return _best_other(pairs.source, pairs.score, none), _best_other(pairs.target, pairs.score, none)


def _best_other(groups: Ints, scores: Floats, none: float) -> Floats:
    size = groups.max(initial=-1) + 1
    best = group_max(groups, scores, size, none)[groups]
    leads = scores >= best
    second = group_max(groups[~leads], scores[~leads], size, none)[groups]
    alone = leads & (np.bincount(groups[leads], minlength=size)[groups] == 1)
    return np.where(alone, second, best)


def one_to_one(pairs: Pairs, priority: Floats | None = None) -> Pairs:
    """Take the pairs from best to worst, passing over any whose source or target is taken."""
    kept = np.zeros(len(pairs), dtype=bool)
    sources: set[int] = set()
    targets: set[int] = set()
    order = np.argsort(-(pairs.score if priority is None else priority), kind="stable")
    for place, source, target in np.column_stack([order, pairs.source[order], pairs.target[order]]).tolist():
        if source not in sources and target not in targets:
            kept[place] = True
            sources.add(source)
            targets.add(target)
    return pairs.where(kept)


def by_evidence(task: Task, backed: Pairs, pairs: Pairs) -> Pairs:
    """One partner for each entity, and any other that is nearly as strong and has support of its own.

    That is a shared name, or being `backed` by a base or a cross-reference.
    """
    named = task.shared_names.pairs().score_of(pairs) >= _STRONG_NAME
    priority = pairs.score + np.float32(_TIE) * (~named & _first_among_equals(task, pairs))
    strong = (named | pairs.within(backed)) & (pairs.score >= _AS_STRONG * np.maximum(*rivals(pairs)))
    return pairs.where(strong | pairs.within(one_to_one(pairs, priority + 2 * pairs.within(task.known.true))))


def _first_among_equals(task: Task, pairs: Pairs) -> Mask:
    """Near-ties go by label: neither the noise of training nor an IRI should decide them."""
    first = np.zeros(len(pairs), dtype=bool)
    for shared, partners, ontology in (
        (pairs.source, pairs.target, task.target),
        (pairs.target, pairs.source, task.source),
    ):
        near = np.flatnonzero(pairs.score >= _best_other(shared, pairs.score, 0.0) - _TIE)
        tied = near[occurrences(shared[near]) > 1].tolist()
        tied.sort(key=lambda place: ontology.label(int(partners[place])).lower(), reverse=True)
        first[list({shared[place]: place for place in tied}.values())] = True
    return first
