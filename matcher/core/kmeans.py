"""Lloyd's K-means. scikit-learn's takes longer to import than this takes to run."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints
from matcher.core.parallel import in_parallel, slices

_ROWS_AT_ONCE = 2048


def centroids(vectors: Floats, count: int, rounds: int, sample_per_centroid: int, seed: int) -> Floats:
    """Find the means of `count` clusters. One that no vector is nearest to stays where it started.

    :param vectors: One to a row; at least `count`.
    :param count: The number of clusters.
    :param rounds: How often the means are moved.
    :param sample_per_centroid: No more vectors than this, times `count`, are looked at.
    :param seed: It picks the sample and the starting points.
    """
    sample = vectors[np.random.default_rng(seed).permutation(len(vectors))[: count * sample_per_centroid]]
    means = sample[:count].astype(np.float32)
    for _ in range(rounds):
        cluster = nearest_centroid(sample, means)
        sizes = np.bincount(cluster, minlength=count)
        shares = (1 / sizes[cluster]).astype(np.float32)
        members = sparse.csr_array((shares, (cluster, np.arange(len(sample)))), (count, len(sample)))
        means[sizes > 0] = (members @ sample)[sizes > 0]
    return means


def nearest_centroid(vectors: Floats, means: Floats) -> Ints:
    """Give the number of each vector's nearest mean, by Euclidean distance.

    :param vectors: One to a row.
    :param means: One to a row.

    >>> nearest_centroid(np.float32([[1], [8]]), np.float32([[9], [0]])).tolist()
    [1, 0]
    """
    half_squares = np.vecdot(means, means) / 2

    def assign(batch: slice) -> Ints:
        nearness = vectors[batch] @ means.T
        nearness -= half_squares
        return np.asarray(nearness.argmax(axis=1))

    return np.concatenate(in_parallel(assign, slices(len(vectors), _ROWS_AT_ONCE), "clustering"))
