"""Array types, and the few array idioms that every stage uses."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


def expand(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Unroll ranges: for each member of each range, the range's number and the member."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - (np.cumsum(counts) - counts))[owners]


def group_max(groups: Ints, values: Floats, size: int, empty: float = 0.0) -> Floats:
    """The largest value in each of `size` groups, and at least `empty`."""
    best = np.full(size, empty, dtype=np.float32)
    np.maximum.at(best, groups, values.astype(np.float32, copy=False))
    return best


def rank_in_group(groups: Ints, values: Floats) -> Ints:
    """Each value's place within its group, 0 for the largest; ties go by position."""
    order = np.lexsort((-values, groups))
    ranks = np.empty(len(order), dtype=np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length one; a zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    scaled: Floats = (vectors / np.maximum(lengths, 1e-9)).astype(np.float32, copy=False)
    return scaled
