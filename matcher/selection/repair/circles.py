"""Finding the subsumptions that would make different classes equivalent."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from matcher.core.arrays import Ints, Mask
from matcher.ontology.hierarchy import Hierarchy


def in_circles(size: int, edges: Ints, added: Ints) -> Mask:
    """Mark the new links that lie on a circle.

    >>> in_circles(4, np.array([[0, 1], [1, 2]]), np.array([[2, 0], [3, 0]])).tolist()
    [True, False]

    :param size: The number of nodes.
    :param edges: Rows of (child, parent) that hold already.
    :param added: The new rows.
    """
    _, circle = connected_components(Hierarchy(size, np.concatenate([edges, added])).up, connection="strong")
    return np.asarray(circle[added[:, 0]] == circle[added[:, 1]])
