"""Nearest neighbours by the dot product, among dense or sparse vectors."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, pack, rank_in_group, unit_rows
from matcher.core.kmeans import centroids
from matcher.core.parallel import in_parallel, slices

_ACTIVITY = "searching"
_EXHAUSTIVE_UP_TO = 40_000_000  # pairs
_LEAST_TO_INDEX = 1_000  # vectors
_PRODUCTS_AT_ONCE = 500_000  # So that they stay in the processor's cache.
_LEAST_QUERIES_AT_ONCE = 64
_CELLS_PER_ROOT = 1.5  # of the number of stored vectors
_KMEANS_ROUNDS, _SAMPLE_PER_CELL = 4, 40
_PROBES = 8
_LARGEST_CELL = 4_000  # Only near copies of one vector make a larger one.
_QUERIES_PER_CELL = 32  # in one batch


class Neighbours(NamedTuple):
    """One entry for each neighbour of each query, sorted by query."""

    query: Ints
    stored: Ints
    product: Floats


def nearest(queries: Floats, stored: Floats, count: int) -> Neighbours:
    """Find each query's nearest stored vectors. Among very many, only nearby clusters are searched.

    :param queries: One to a row.
    :param stored: One to a row, each of length one.
    :param count: The most neighbours for a query.

    >>> nearest(np.float32([[0.6, 0.8]]), np.float32([[1, 0], [0, 1]]), 1).stored.tolist()
    [1]
    """
    if len(queries) * len(stored) > _EXHAUSTIVE_UP_TO and len(stored) > _LEAST_TO_INDEX:
        index = _Cells(stored)
        batches = slices(len(queries), _QUERIES_PER_CELL * len(index))
        parts = in_parallel(lambda batch: index.search(queries[batch], count), batches, _ACTIVITY)
    else:
        batches = _batches(queries, stored)
        parts = in_parallel(lambda batch: _largest(queries[batch] @ stored.T, count), batches, _ACTIVITY)
    places, products = map(np.concatenate, zip(*parts, strict=True))
    found = products > -np.inf
    return Neighbours(np.nonzero(found)[0], places[found], products[found])


def nearest_sparse(
    queries: sparse.csr_array, stored: sparse.csr_array, count: int, least: float = 0
) -> Neighbours:
    """Find each query's nearest stored vectors, exactly. The work is the number of shared columns.

    :param queries: One to a row.
    :param stored: One to a row.
    :param count: The most neighbours for a query.
    :param least: A neighbour's product is above this, which is not negative.
    """
    postings = _compact(stored.T.tocsr())
    queries = _compact(queries)
    work = np.cumsum(np.append(0, np.diff(postings.indptr)[queries.indices]))[queries.indptr[:-1]]
    # Each product also takes time for every stored vector, so a batch must be large beside their number.
    cuts = np.flatnonzero(np.diff(work // max(_PRODUCTS_AT_ONCE, 4 * stored.shape[0]))) + 1

    def search(span: tuple[int, int]) -> Neighbours:
        found = _largest_sparse(queries[span[0] : span[1]] @ postings, count, least)
        return found._replace(query=found.query + span[0])

    parts = in_parallel(search, list(pairwise([0, *cuts.tolist(), queries.shape[0]])), _ACTIVITY)
    return Neighbours(*map(np.concatenate, zip(*parts, strict=True)))


class _Cells:
    """An inverted file: the stored vectors, grouped by their nearest centre."""

    def __init__(self, stored: Floats) -> None:
        count = int(_CELLS_PER_ROOT * len(stored) ** 0.5)
        self._centres = unit_rows(centroids(stored, count, _KMEANS_ROUNDS, _SAMPLE_PER_CELL, seed=0))
        homes = in_parallel(
            lambda batch: self._probes(stored[batch], 1), _batches(stored, self._centres), "indexing"
        )
        self._members = [members[:_LARGEST_CELL] for members in self._by_cell(np.concatenate(homes))]
        self._vectors = [stored[members] for members in self._members]

    def __len__(self) -> int:
        return len(self._centres)

    def search(self, queries: Floats, count: int) -> tuple[Ints, Floats]:
        probes = np.concatenate(
            [self._probes(queries[part], _PROBES) for part in _batches(queries, self._centres)]
        )
        places = np.zeros((probes.size, count), dtype=np.int64)
        products = np.full((probes.size, count), -np.inf, dtype=np.float32)
        for visits, members, vectors in zip(self._by_cell(probes), self._members, self._vectors, strict=True):
            for part in _batches(visits, members) if len(visits) and len(members) else ():
                rows = visits[part]
                best, products[rows, : len(members)] = _largest(queries[rows // _PROBES] @ vectors.T, count)
                places[rows, : len(members)] = members[best]
        best, products = _largest(products.reshape(len(queries), -1), count)
        return np.take_along_axis(places.reshape(len(queries), -1), best, axis=1), products

    def _probes(self, vectors: Floats, count: int) -> Ints:
        return _largest(vectors @ self._centres.T, count)[0].ravel()

    def _by_cell(self, cells: Ints) -> list[Ints]:
        order = np.argsort(cells.astype(np.min_scalar_type(len(self))), kind="stable")
        return np.split(order, np.cumsum(np.bincount(cells, minlength=len(self)))[:-1])


def _batches(queries: Floats | Ints, stored: Floats | Ints) -> list[slice]:
    return slices(len(queries), max(_LEAST_QUERIES_AT_ONCE, _PRODUCTS_AT_ONCE // max(len(stored), 1)))


def _largest(products: Floats, count: int) -> tuple[Ints, Floats]:
    """Each row's largest values and their columns; ties go by position. The input is spoiled."""
    shape = min(count, products.shape[1]), len(products)
    columns, values = np.empty(shape, dtype=np.int64), np.empty(shape, dtype=np.float32)
    flat, starts = products.reshape(-1), np.arange(len(products)) * products.shape[1]
    for rank in range(shape[0]):  # For a few, this is several times faster than partitioning.
        cells = products.argmax(axis=1, out=columns[rank]) + starts
        values[rank] = flat[cells]
        flat[cells] = -np.inf
    return columns.T, values.T


def _largest_sparse(products: sparse.csr_array, count: int, least: float) -> Neighbours:
    """Each row's largest values above `least`; ties go by column."""
    lengths = np.diff(products.indptr)
    floors = np.full(len(lengths), np.nextafter(np.float32(least), np.float32(np.inf)))
    # Cut a long row into pieces: whatever is below `count` of the pieces' peaks need not be sorted.
    pieces = 2 * count
    long = np.flatnonzero(lengths > pieces)
    cuts = products.indptr[long, None] + lengths[long, None] * np.arange(pieces + 1) // pieces
    peaks = np.maximum.reduceat(np.append(products.data, np.float32(0)), cuts.ravel()).reshape(cuts.shape)
    floors[long] = np.maximum(floors[long], np.sort(peaks[:, :pieces], axis=1)[:, -count])
    high = np.flatnonzero(products.data >= np.repeat(floors, lengths))
    rows = np.repeat(np.arange(len(lengths)), np.diff(np.searchsorted(high, products.indptr)))
    high = high[np.argsort(pack(rows, products.indices[high]))]
    best = rank_in_group(rows, products.data[high]) < count
    return Neighbours(rows[best], products.indices[high[best]].astype(np.int64), products.data[high[best]])


def _compact(matrix: sparse.csr_array) -> sparse.csr_array:
    """In 32 bits throughout, which halves the memory that a product moves."""
    parts = matrix.data.astype(np.float32), matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return sparse.csr_array(parts, matrix.shape)
