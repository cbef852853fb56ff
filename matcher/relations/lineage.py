"""Where the equivalences put an entity in the other ontology's hierarchy."""

from functools import cached_property

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, group_max, rank_in_group
from matcher.core.pairs import Pairs

_HIGHEST = 14  # levels; what is further up is never the nearest


def ancestry(parents: sparse.csr_array) -> sparse.csr_array:
    """Link each node to its ancestors, by one over their distance.

    :param parents: From each node to those just above it.
    """
    found = latest = parents
    for distance in range(2, _HIGHEST + 1):
        reached = (latest @ parents).sign()
        latest = reached - reached.multiply(found.sign())
        latest.eliminate_zeros()
        found = found + latest / np.float32(distance)
    return found.tocsr()


def as_pairs(matrix: sparse.csr_array) -> Pairs:
    """Give a matrix's cells as scored pairs.

    :param matrix: Any.
    """
    cells = matrix.tocoo()
    return Pairs.of(cells.row, cells.col, cells.data)


def as_matrix(pairs: Pairs, size: int) -> sparse.csr_array:
    """Give scored pairs of nodes as a matrix.

    :param pairs: Any.
    :param size: The number of nodes.
    """
    return sparse.csr_array((pairs.score, (pairs.source, pairs.target)), (size, size))


def leading(pairs: Pairs, count: int) -> Pairs:
    """Keep each first node's best pairs.

    :param pairs: Scored.
    :param count: How many to keep.
    """
    return pairs.where(rank_in_group(pairs.source, pairs.score) < count)


class Lineage:
    """Two hierarchies, joined by equivalences. Its pairs are of an asking node and a node of the other side.

    :param parents: From each node to those just above it.
    :param ancestors: What `ancestry` makes of them.
    :param partners: The equivalent nodes, in both orders, with their confidences.
    :param askers: The nodes to place.
    """

    def __init__(
        self, parents: sparse.csr_array, ancestors: sparse.csr_array, partners: Pairs, askers: Ints
    ) -> None:
        self._size = size = parents.shape[0]
        self.parents, self.ancestors, self.partners = parents, ancestors, partners
        self._across = as_matrix(partners.with_score(1), size)
        self._asking = as_matrix(Pairs.of(askers, askers), size)

    @cached_property
    def inherited(self) -> Pairs:
        """The partners of each asker's ancestors, scored by one over the distance."""
        return as_pairs(self._asking @ self.ancestors @ self._across)

    @cached_property
    def anchors(self) -> Pairs:
        """Those of them that are above no other."""
        return self.inherited.without(as_pairs(as_matrix(self.inherited, self._size) @ self.ancestors))

    @cached_property
    def nearness(self) -> Floats:
        """For each node, one over the distance to its nearest ancestor that has a partner, or 0."""
        return group_max(self.inherited.source, self.inherited.score, self._size)

    @cached_property
    def by_siblings(self) -> Pairs:
        """The parents of the partners of each asker's siblings, scored by the share that they have."""
        mapped_children = self.parents.T @ self._across.sum(axis=1)
        votes = sparse.diags_array(1 / (mapped_children + 1)) @ self.parents.T @ self._across @ self.parents
        return as_pairs(self._asking @ self.parents @ as_matrix(leading(as_pairs(votes), 3), self._size))
