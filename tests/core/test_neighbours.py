import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from matcher.core import neighbours, parallel
from matcher.core.arrays import paired_dot, rank_in_group, unit_rows

matrices = arrays(np.float32, st.tuples(st.integers(0, 30), st.just(4)), elements=st.integers(0, 3))


def by_brute_force(queries, stored, count, least):
    return {
        (query, int(column), float(row[column]))
        for query, row in enumerate(queries @ stored.T)
        for column in np.argsort(-row, kind="stable")[:count]
        if row[column] > least
    }


def as_set(found):
    return set(zip(*(column.tolist() for column in found), strict=True))


@given(matrices, matrices, st.integers(1, 5))
def test_dense_search_is_exact_among_few(queries, stored, count):
    assert as_set(neighbours.nearest(queries, stored, count)) == by_brute_force(queries, stored, count, -1)


@given(matrices, matrices, st.integers(1, 5), st.integers(0, 6))
def test_sparse_search_is_exact(queries, stored, count, least):
    found = neighbours.nearest_sparse(sparse.csr_array(queries), sparse.csr_array(stored), count, least)
    assert as_set(found) == by_brute_force(queries, stored, count, least)


def test_sparse_search_in_batches_is_exact(monkeypatch):
    monkeypatch.setattr(neighbours, "_PRODUCTS_AT_ONCE", 10)
    queries, stored = np.random.default_rng(0).integers(0, 3, (2, 60, 8)).astype(np.float32)
    found = neighbours.nearest_sparse(sparse.csr_array(queries), sparse.csr_array(stored), 3)
    assert as_set(found) == by_brute_force(queries, stored, 3, 0)


def test_the_index_finds_near_copies_whatever_the_number_of_cores(monkeypatch):
    random = np.random.default_rng(0)
    stored = unit_rows(random.standard_normal((7_000, 24)))
    queries = unit_rows(stored + 0.03 * random.standard_normal(stored.shape))
    found = neighbours.nearest(queries, stored, 3)
    assert (found.query == found.stored).sum() > 0.99 * len(stored)
    assert np.allclose(found.product, np.vecdot(queries[found.query], stored[found.stored]), atol=1e-5)
    monkeypatch.setattr(parallel, "usable_cores", lambda: 5)
    assert as_set(neighbours.nearest(queries, stored, 3)) == as_set(found)


def test_the_index_copes_with_one_vector_many_times():
    same = np.ones((7_000, 1), dtype=np.float32)
    assert np.bincount(neighbours.nearest(same, same, 2).query).tolist() == [2] * len(same)


@given(st.lists(st.tuples(st.sampled_from([-1, 0, 1, 2**40]), st.floats(width=32, allow_nan=False))))
def test_ranks_follow_the_values_and_then_the_positions(cells):
    groups, values = np.int64([group for group, _ in cells]), np.float32([value for _, value in cells])
    expected = [
        sum(other == group and (rival, -at) > (value, -place) for at, (other, rival) in enumerate(cells))
        for place, (group, value) in enumerate(cells)
    ]
    assert rank_in_group(groups, values).tolist() == expected


def test_paired_products_span_batches():
    random = np.random.default_rng(0)
    vectors, (left, right) = random.random((9, 500), dtype=np.float32), random.integers(9, size=(2, 20_000))
    assert np.allclose(paired_dot(vectors, left, right), (vectors @ vectors.T)[left, right])
    assert paired_dot(vectors, left[:0], right[:0]).shape == (0,)
