"""Which of one ontology's fields or relations play the part of which of the other's."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from matcher.core.arrays import Floats, Ints, group_max, pack, unpack

_LEAST_SHARE = 0.05  # of the best support of either field


class Counterparts(NamedTuple):
    """Pairs of a source field and a target field, the best supported first."""

    left: Ints
    right: Ints
    group: Ints
    """Equal for pairs that a field connects, as `given name` and `surname` are when both go with `name`."""
    support: Floats


def counterparts(
    left: Ints, right: Ints, weight: Floats, least: float, most: int | None = None
) -> Counterparts:
    """Give each field those with which it agrees most often.

    :param left: For each observed agreement, the source's field.
    :param right: The target's field. The two sides' fields have different numbers.
    :param weight: How much each observation counts.
    :param least: The support that a pair needs.
    :param most: How many pairs to keep.
    """
    keys, place = np.unique(pack(left, right), return_inverse=True)
    left, right = unpack(keys)
    support = np.bincount(place, weight).astype(np.float32)
    size = right.max(initial=0) + 1
    lesser, greater = np.sort([group_max(side, support, size)[side] for side in (left, right)], axis=0)
    kept = np.flatnonzero((support >= least) & (support >= lesser) & (support >= _LEAST_SHARE * greater))
    kept = kept[np.argsort(-support[kept], kind="stable")[:most]]
    left, right = left[kept], right[kept]
    joins = sparse.csr_array((np.ones(len(kept)), (left, right)), (size, size))
    group = np.unique(connected_components(joins, directed=False)[1][left], return_inverse=True)[1]
    return Counterparts(left, right, group, support[kept])
