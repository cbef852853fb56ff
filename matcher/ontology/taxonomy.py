"""A hierarchy with its cycles merged."""

from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import connected_components

from matcher.core.arrays import Ints, Mask, group_max
from matcher.ontology.hierarchy import Hierarchy


class Taxonomy:
    """A hierarchy without cycles: of entities that subsume each other, the first stands for all.

    >>> taxonomy = Taxonomy(3, np.array([[0, 1], [1, 0], [2, 1]]))
    >>> taxonomy.leader.tolist(), taxonomy.depth.tolist()
    ([0, 0, 2], [0, 0, 1])

    :param size: The number of entities.
    :param edges: Rows of (child, parent).
    """

    def __init__(self, size: int, edges: Ints) -> None:
        _, component = connected_components(Hierarchy(size, edges).up, connection="strong")
        self.leader: Ints = np.unique(component, return_index=True)[1][component]
        edges = self.leader[edges]
        self._edges = edges[edges[:, 0] != edges[:, 1]]
        self.strict = Hierarchy(size, self._edges)

    def only_below(self, leaders: Ints) -> Mask:
        """The entities that have no way up to a root but through one of these.

        :param leaders: Entities that stand for their cycles.
        """
        cut = Hierarchy(len(self.leader), self._edges[~np.isin(self._edges[:, 0], leaders)])
        return ~cut.below(np.setdiff1d(np.flatnonzero(self.depth == 0), leaders))

    @cached_property
    def top_down(self) -> Ints:
        """The edges between leaders, with each parent's own rows before those of its children."""
        edges: Ints = self._edges[np.argsort(self.depth[self._edges[:, 0]], kind="stable")]
        return edges

    @cached_property
    def depth(self) -> Ints:
        """The length of each entity's longest way up to a root."""
        child, parent = self._edges.T
        # Leaves are most entities, and one step of array work places them all.
        inner = Hierarchy(len(self.leader), self._edges[np.isin(child, parent)])
        depth = _depths(inner, np.unique(parent))
        return group_max(child, (depth[parent] + 1).astype(np.float32), len(depth)).astype(np.int64)[
            self.leader
        ]


def _depths(hierarchy: Hierarchy, entities: Ints) -> Ints:
    starts, children = hierarchy.down.indptr.tolist(), hierarchy.down.indices.tolist()
    waiting = np.diff(hierarchy.up.indptr).tolist()
    depth = [0] * len(waiting)
    ready = [entity for entity in entities.tolist() if not waiting[entity]]
    for parent in ready:  # Breadth first, so a child's last parent is its deepest.
        for child in children[starts[parent] : starts[parent + 1]]:
            waiting[child] -= 1
            if not waiting[child]:
                depth[child] = depth[parent] + 1
                ready.append(child)
    return np.array(depth, dtype=np.int64)
