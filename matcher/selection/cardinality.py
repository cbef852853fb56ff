"""How many partners an entity may have."""

import numpy as np

from matcher.core.assignment import one_to_one, rivals
from matcher.core.pairs import Pairs
from matcher.task.task import Task

_STRONG_NAME = 0.3
_AS_STRONG = 0.7  # of the best rival's confidence


def by_evidence(task: Task, externally_supported: Pairs, pairs: Pairs) -> Pairs:
    """One partner for each entity, and any other that is nearly as strong and has support of its own.

    That is a shared name, or being `externally_supported` by a base or a cross-reference.
    """
    named = task.shared_names.pairs().score_of(pairs) >= _STRONG_NAME
    strong = (named | pairs.within(externally_supported)) & (
        pairs.score >= _AS_STRONG * np.maximum(*rivals(pairs))
    )
    return pairs.where(strong | pairs.within(one_to_one(pairs, pairs.score + pairs.within(task.known.true))))
