"""K-means over entries."""

import numpy as np

from matcher.core.arrays import Floats, Ints
from matcher.core.kmeans import centroids, nearest_centroid

_ROUNDS = 20
_SAMPLE_PER_CLUSTER = 256


def cluster(vectors: Floats, count: int, seed: int) -> list[Ints]:
    """Give exactly `count` clusters of rows, none empty, or one for each row if there are fewer rows.

    :param vectors: One for each entry.
    :param count: How many.
    :param seed: Fixes every random choice.
    """
    if count >= len(vectors):
        return list(np.arange(len(vectors))[:, None])
    nearest = nearest_centroid(vectors, _centroids(vectors, count, seed))
    order = np.argsort(nearest, kind="stable")
    clusters = np.split(order, np.flatnonzero(np.diff(nearest[order])) + 1)
    while len(clusters) < count:  # Equal vectors leave centroids unused.
        clusters.sort(key=len)
        clusters += halves(vectors, clusters.pop(), seed)
    return clusters


def halves(vectors: Floats, rows: Ints, seed: int) -> list[Ints]:
    """Cut some rows in two, in the middle of the line between their two centroids.

    :param vectors: One for each entry.
    :param rows: Two or more.
    :param seed: Fixes every random choice.
    """
    chosen = vectors[rows]
    first, second = _centroids(chosen, 2, seed)
    ordered = rows[np.argsort(chosen @ (first - second), kind="stable")]
    return [np.sort(half) for half in np.array_split(ordered, 2)]


def _centroids(vectors: Floats, count: int, seed: int) -> Floats:
    return centroids(vectors, count, _ROUNDS, _SAMPLE_PER_CLUSTER, seed % 2**31)
