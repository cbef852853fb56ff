"""One answer from a base's answers to the subtasks.

A subtask holds many entities only as context, without their true partners, and a base maps those to whatever
is near. The plain union keeps all such mappings; here they have to stand up to the whole task.
"""

from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Mask
from matcher.core.assignment import best_other, rivals
from matcher.core.pairs import Pairs
from matcher.division.subtasks import Divider, Subtask
from matcher.task.stages import BaseResult

_AS_GOOD = 0.02
_OVERRULED = 0.5  # What is left of the score of a mapping that stays only as a candidate.


class Answer(NamedTuple):
    """What a base gave for one subtask."""

    subtask: Subtask
    result: BaseResult


def merge(name: str, divider: Divider, answers: list[Answer]) -> BaseResult:
    """Make one result of a base's answers, without the mappings that only context produced.

    :param name: The base's.
    :param divider: What made the subtasks.
    :param answers: One for each subtask.
    """
    proposed = Pairs.union(*(answer.result.mappings for answer in answers))
    anchors = Pairs.union(*(answer.result.anchors for answer in answers))
    contenders = _credible(proposed, anchors, divider, answers)
    mappings = proposed.where(proposed.within(contenders.where(_unbeaten(contenders, answers))))
    candidates = Pairs.union(*(answer.result.candidates for answer in answers))
    overruled = candidates.within(proposed.without(mappings))
    return BaseResult(
        name,
        anchors.where(anchors.within(mappings)),
        candidates.with_score(candidates.score * np.where(overruled, _OVERRULED, 1)),
        mappings,
        tuple(dict.fromkeys(note for answer in answers for note in answer.result.notes)),
    )


def _credible(proposed: Pairs, anchors: Pairs, divider: Divider, answers: list[Answer]) -> Pairs:
    """The mappings that may stay, scored by their strength against each other."""
    meant, passed_over = np.zeros((2, len(proposed)), dtype=bool)
    for subtask, result in answers:
        meant[proposed.find(result.mappings)] |= divider.is_meant_for(subtask, result.mappings)
        passed_over |= subtask.covers(proposed) & ~proposed.within(result.mappings)
    names, sure = divider.task.shared_names.pairs.score_of(proposed), proposed.within(anchors)
    # In a small task a weak likeness looks unique, so a guess must be the best in the whole task too.
    supported = sure | (names > 0) | proposed.within(_leading(divider.task.candidates))
    if divider.task.records:
        supported |= proposed.within(divider.task.records.plausible)
    # A find that no subtask was made for, such as one from the base's own lexicon, must be beyond doubt.
    credible = (meant & supported) | (sure & ~passed_over)
    return proposed.with_score(proposed.score + meant + names).where(credible)


def _leading(candidates: Pairs) -> Pairs:
    return candidates.where(candidates.score + _AS_GOOD >= np.maximum(*rivals(candidates)))


def _unbeaten(pairs: Pairs, answers: list[Answer]) -> Mask:
    """An entity keeps its strongest mapping, and those that the base gave it in the same breath."""
    places = [found[found >= 0] for found in (pairs.find(answer.result.mappings) for answer in answers)]
    kept = np.ones(len(pairs), dtype=bool)
    for side in (pairs.source, pairs.target):
        strongest = pairs.score >= best_other(side, pairs.score, 0)
        beside = np.zeros(len(pairs), dtype=bool)
        for given in places:
            beside[given] |= np.isin(side[given], side[given[strongest[given]]])
        kept &= beside
    return kept
