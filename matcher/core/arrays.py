"""Array types, and the few array idioms that every stage uses."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Item = TypeVar("Item", bound=Hashable)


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
    """Scale each row to length one, in place; a zero row stays zero."""
    vectors = vectors.astype(np.float32, copy=False)
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
    return vectors


def group_sum(groups: Ints, values: ArrayLike, size: int) -> Floats:
    return np.bincount(groups, np.asarray(values, dtype=np.float64), size).astype(np.float32)


def group_best(groups: Ints, values: Floats) -> Ints:
    """The position of the first largest value of each group, for sorted `groups`."""
    best = np.flatnonzero(values == group_max(groups, values, groups.max(initial=-1) + 1, -np.inf)[groups])
    first: Ints = best[np.diff(groups[best], prepend=-1) != 0]
    return first


def join(left: Ints, right: Ints, limit: int | None = None) -> tuple[Ints, Ints]:
    """All positions (i, j) with `left[i] == right[j]`, but none for a value with over `limit`."""
    values, codes = np.unique(np.concatenate([left, right]), return_inverse=True)
    left, right = codes[: len(left)], codes[len(left) :]
    order, sizes = np.argsort(right, kind="stable"), np.bincount(right, minlength=len(values))
    starts, counts = (np.cumsum(sizes) - sizes)[left], sizes[left]
    if limit is not None:
        counts[counts * np.bincount(left)[left] > limit] = 0
    owners, members = expand(starts, counts)
    return owners, order[members]


def occurrences(values: Ints) -> Ints:
    """How often each element's value occurs."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(counts[inverse], dtype=np.int64)


def locate(sorted_keys: Ints, keys: Ints) -> Ints:
    """The position of each key in `sorted_keys`, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1, dtype=np.int64)
    places = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[places] == keys, places, -1)


def numbered(items: Iterable[Item]) -> tuple[Ints, list[Item]]:
    """A number for each item, equal for equal items, and the distinct items in the order of those numbers."""
    numbers: defaultdict[Item, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, items), dtype=np.int64), list(numbers)


def unit_sparse_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return (sparse.diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1) + 1e-18)) @ matrix).tocsr()


def paired_dot(vectors: Floats, left: Ints, right: Ints) -> Floats:
    """The dot product of rows `left[i]` and `right[i]`, without copying the rows."""
    import faiss

    dots = np.zeros(len(left), dtype=np.float32)
    if len(left):
        vectors = np.ascontiguousarray(vectors, dtype=np.float32)
        left, right = (np.ascontiguousarray(rows, dtype=np.int64) for rows in (left, right))
        pointers = map(faiss.swig_ptr, (vectors, left, vectors, right, dots))
        faiss.pairwise_indexed_inner_product(vectors.shape[1], len(left), *pointers)
    return dots


def paired_sparse_dot(matrix: sparse.csr_array, left: Ints, right: Ints) -> Floats:
    """The dot product of rows `left[i]` and `right[i]`."""
    return np.asarray(matrix[left].multiply(matrix[right]).sum(axis=1), dtype=np.float32)


def sigmoid(log_odds: Floats) -> Floats:
    probability: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return probability
