"""How many partners an entity may have."""

import numpy as np

from matcher.arrays import Mask, occurrences
from matcher.pairs import Pairs
from matcher.rivalry import best_other, one_to_one, rivals
from matcher.task import Task

_STRONG_NAME = 0.3
_TIE = 0.15
_AS_STRONG = 0.7  # of the best rival's confidence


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
        near = np.flatnonzero(pairs.score >= best_other(shared, pairs.score, 0.0) - _TIE)
        tied = near[occurrences(shared[near]) > 1].tolist()
        tied.sort(key=lambda place: ontology.label(int(partners[place])).lower(), reverse=True)
        first[list({shared[place]: place for place in tied}.values())] = True
    return first
