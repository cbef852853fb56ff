"""How many partners an entity may have."""

import numpy as np

from matcher.core.assignment import one_to_one, rivals
from matcher.core.pairs import Pairs
from matcher.task.known import has_second_partners
from matcher.task.task import Task

_STRONG_NAME = 0.3
_AS_STRONG = 0.7  # of the best rival's confidence


def limit_partners(task: Task, externally_supported: Pairs, true: Pairs, pairs: Pairs) -> Pairs:
    """Keep one partner for each entity, and any other with support of its own.

    A shared name and outside support together are enough. With one of them, it must be nearly as strong too.

    :param task: Its shared names count as support.
    :param externally_supported: The pairs that a base or a cross-reference speaks for.
    :param true: The known mappings, which go first. If they often share an entity, strength is not asked for.
    :param pairs: The mappings to choose among, with their confidences.
    """
    named = task.shared_names.pairs.score_of(pairs) >= _STRONG_NAME
    backed = pairs.within(externally_supported)
    strong = pairs.score >= _AS_STRONG * np.maximum(*rivals(pairs))
    best = pairs.within(one_to_one(pairs, pairs.score + pairs.within(true)))
    return pairs.where(best | named & backed | (named | backed) & (strong | has_second_partners(true)))
