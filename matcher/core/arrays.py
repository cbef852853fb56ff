"""Array types, and the few array idioms that every stage uses."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from matcher.core.parallel import in_parallel, slices

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Item = TypeVar("Item", bound=Hashable)

_HALF_KEY = 32  # bits
_ALL_BUT_SIGN = np.uint32(0x7FFFFFFF)
_CELLS_AT_ONCE = 4_000_000
_CELLS_IN_CACHE = 100_000
_LARGEST_LOG_ODDS = 30


def pack(first: ArrayLike, second: ArrayLike) -> Ints:
    """One key for each pair of numbers. Keys sort as the pairs do.

    >>> [side.tolist() for side in unpack(pack([1, 2], [7, 0]))]
    [[1, 2], [7, 0]]

    :param first: Numbers from 0 to 2**31.
    :param second: The same.
    """
    keys: Ints = np.asarray(first, dtype=np.int64) << _HALF_KEY | np.asarray(second, dtype=np.int64)
    return keys


def unpack(keys: Ints) -> tuple[Ints, Ints]:
    """The two numbers of each key.

    :param keys: What `pack` made.
    """
    return keys >> _HALF_KEY, keys & (1 << _HALF_KEY) - 1


def lowest_bit(flags: Ints) -> Ints:
    """Each number's lowest set bit.

    :param flags: Sets of flags.
    """
    return flags & -flags


def expand(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Unroll ranges: for each member of each range, the range's number and the member.

    >>> [each.tolist() for each in expand(np.array([5, 9]), np.array([2, 1]))]
    [[0, 0, 1], [5, 6, 9]]

    :param starts: Each range's first member.
    :param counts: Each range's length.
    """
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - (np.cumsum(counts) - counts))[owners]


def group_max(groups: Ints, values: Floats, size: int, empty: float = 0.0) -> Floats:
    """The largest value in each group.

    :param groups: Each value's group.
    :param values: The values.
    :param size: The number of groups.
    :param empty: The least that any group gets.
    """
    best = np.full(size, empty, dtype=np.float32)
    np.maximum.at(best, groups, values.astype(np.float32, copy=False))
    return best


def group_sum(groups: Ints, values: ArrayLike, size: int) -> Floats:
    """The sum of each group's values.

    :param groups: Each value's group.
    :param values: The values.
    :param size: The number of groups.
    """
    return np.bincount(groups, np.asarray(values, dtype=np.float64), size).astype(np.float32)


def group_best(groups: Ints, values: Floats) -> Ints:
    """The position of the first largest value of each group.

    :param groups: Each value's group, sorted.
    :param values: The values.
    """
    best = np.flatnonzero(values == group_max(groups, values, groups.max(initial=-1) + 1, -np.inf)[groups])
    first: Ints = best[np.diff(groups[best], prepend=-1) != 0]
    return first


def rank_in_group(groups: Ints, values: Floats) -> Ints:
    """Each value's place within its group, 0 for the largest; ties go by position.

    :param groups: Each value's group.
    :param values: The values.
    """
    if groups.min(initial=0) < 0 or groups.max(initial=0) > _ALL_BUT_SIGN:
        groups = np.unique(groups, return_inverse=True)[1]
    # One sort of whole numbers is quicker than two sorts. These bits fall as the values rise.
    bits = (values.astype(np.float32) + np.float32(0)).view(np.uint32)
    order = np.argsort(
        pack(groups, np.where(bits > _ALL_BUT_SIGN, bits, _ALL_BUT_SIGN - bits)), kind="stable"
    )
    places, ordered = np.arange(len(order)), groups[order]
    ranks = np.empty(len(order), dtype=np.int64)
    ranks[order] = places - np.maximum.accumulate(places * (ordered != np.roll(ordered, 1)))
    return ranks


def join(left: Ints, right: Ints, limit: int | None = None) -> tuple[Ints, Ints]:
    """All positions (i, j) with `left[i] == right[j]`.

    >>> [each.tolist() for each in join(np.array([4, 7]), np.array([7, 7, 1]))]
    [[1, 1], [0, 1]]

    :param left: Any numbers.
    :param right: Any numbers.
    :param limit: A value that would give more positions than this gives none.
    """
    values, codes = np.unique(np.concatenate([left, right]), return_inverse=True)
    left, right = codes[: len(left)], codes[len(left) :]
    order, sizes = np.argsort(right, kind="stable"), np.bincount(right, minlength=len(values))
    starts, counts = (np.cumsum(sizes) - sizes)[left], sizes[left]
    if limit is not None:
        counts[counts * np.bincount(left)[left] > limit] = 0
    owners, members = expand(starts, counts)
    return owners, order[members]


def occurrences(values: Ints) -> Ints:
    """How often each element's value occurs.

    :param values: Any numbers.
    """
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(counts[inverse], dtype=np.int64)


def locate(sorted_keys: Ints, keys: Ints) -> Ints:
    """The position of each key, or -1.

    :param sorted_keys: Where to look.
    :param keys: What to look for.
    """
    if not len(sorted_keys):
        return np.full(len(keys), -1, dtype=np.int64)
    places = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[places] == keys, places, -1)


def numbered(items: Iterable[Item]) -> tuple[Ints, list[Item]]:
    """A number for each item, equal for equal items, and the distinct items in the order of those numbers.

    :param items: Anything hashable.
    """
    numbers: defaultdict[Item, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, items), dtype=np.int64), list(numbers)


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length one, in place; a zero row stays zero.

    :param vectors: One to a row.
    """
    vectors = vectors.astype(np.float32, copy=False)
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
    return vectors


def unit_sparse_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """A copy with each row scaled to length one; a zero row stays zero.

    :param matrix: One vector to a row.
    """
    return (sparse.diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1) + 1e-18)) @ matrix).tocsr()


def paired_dot(vectors: Floats, left: Ints, right: Ints) -> Floats:
    """The dot product of rows `left[i]` and `right[i]`. The rows are copied a few at a time.

    :param vectors: One to a row.
    :param left: Row numbers.
    :param right: As many row numbers.
    """

    def multiply(batch: slice) -> Floats:
        first, second = left[batch], right[batch]
        parts = slices(len(first), _CELLS_IN_CACHE // vectors.shape[1])
        dots = [np.vecdot(vectors.take(first[part], 0), vectors.take(second[part], 0)) for part in parts]
        return np.concatenate(dots, dtype=np.float32)

    batches = slices(len(left), _CELLS_AT_ONCE // vectors.shape[1])
    return np.concatenate(in_parallel(multiply, batches, "comparing"))


def paired_sparse_dot(matrix: sparse.csr_array, left: Ints, right: Ints) -> Floats:
    """The dot product of rows `left[i]` and `right[i]`. The rows are copied a batch at a time.

    :param matrix: One vector to a row.
    :param left: Row numbers.
    :param right: As many row numbers.
    """
    lengths = np.diff(matrix.indptr).astype(np.int64)
    batch = np.cumsum(lengths[left] + lengths[right]) // _CELLS_AT_ONCE
    cuts = np.flatnonzero(np.diff(batch)) + 1
    batches = zip(np.split(left, cuts), np.split(right, cuts), strict=True)
    dots = [matrix[first].multiply(matrix[second]).sum(axis=1) for first, second in batches]
    return np.concatenate(dots).astype(np.float32)


def sigmoid(log_odds: Floats) -> Floats:
    """The probabilities.

    :param log_odds: Natural logarithms of odds.
    """
    probability: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -_LARGEST_LOG_ODDS, _LARGEST_LOG_ODDS)))
    return probability
