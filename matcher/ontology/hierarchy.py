"""Walking a directed graph of entities, which may have cycles and be very deep."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from matcher.core.arrays import Ints, Mask


class Hierarchy:
    """A graph in which `up` leads from each entity to its parents."""

    def __init__(self, size: int, edges: Ints) -> None:
        """Build it.

        :param size: The number of entities.
        :param edges: Rows of (child, parent).
        """
        flags = np.ones(len(edges), dtype=bool)
        self.up = sparse.csr_array((flags, (edges[:, 0], edges[:, 1])), shape=(size, size))

    @cached_property
    def down(self) -> sparse.csr_array:
        """From each entity to its children."""
        return self.up.T.tocsr()

    def parents(self, entity: int) -> list[int]:
        """List an entity's direct parents.

        :param entity: Its number.
        """
        found: list[int] = self.up.indices[self.up.indptr[entity] : self.up.indptr[entity + 1]].tolist()
        return found

    def ancestors(self, entity: int) -> set[int]:
        """Give an entity and all that subsume it.

        :param entity: Its number.
        """
        found, waiting = {entity}, [entity]
        while waiting:
            new = set(self.parents(waiting.pop())) - found
            found |= new
            waiting.extend(new)
        return found

    def above(self, entities: Ints) -> Mask:
        """Mark some entities and all that subsume any of them.

        :param entities: Their numbers.
        """
        return _reached(self.up, entities)

    def below(self, entities: Ints) -> Mask:
        """Mark some entities and all that any of them subsumes.

        :param entities: Their numbers.
        """
        return _reached(self.down, entities)


def _reached(graph: sparse.csr_array, starts: Ints) -> Mask:
    if not len(starts):
        return np.zeros(graph.shape[0], dtype=bool)
    reached: Mask = np.isfinite(dijkstra(graph, indices=starts, unweighted=True, min_only=True))
    return reached
