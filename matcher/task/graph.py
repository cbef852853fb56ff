"""The links of both ontologies, over one numbering of their entities."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, Mask
from matcher.ontology.model import Kind, Ontology

_MOST_MARKS = 64


@dataclass(frozen=True, eq=False)
class Graph:
    """A *node* is a source entity, or a target entity plus `offset`."""

    offset: int
    is_class: Mask
    above: sparse.csr_array
    """From a node to its parents, its types, and what it is part of or otherwise related to."""
    domains: sparse.csr_array
    ranges: sparse.csr_array

    @cached_property
    def below(self) -> sparse.csr_array:
        """`above`, the other way round."""
        return self.above.T.tocsr()

    @cached_property
    def side(self) -> Ints:
        """For each node, 0 in the source and 1 in the target."""
        return (np.arange(len(self.is_class)) >= self.offset).astype(np.int64)

    @cached_property
    def placed(self) -> Floats:
        """How much each node's parents say of it: 0 if it has none, or all its ontology are siblings."""
        parents = np.diff(self.above.indptr)
        siblings = self.above @ np.diff(self.below.indptr) / np.maximum(parents, 1)
        return np.where(parents > 0, 1 - siblings / np.bincount(self.side)[self.side], 0).astype(np.float32)

    @cached_property
    def flatness(self) -> float:
        """From 1, if both ontologies are mere lists, to 0, if half of either's classes have relatives."""
        related = np.maximum(self.placed, np.diff(self.below.indptr) > 0) * self.is_class
        share = np.bincount(self.side, related, 2) / (np.bincount(self.side, self.is_class, 2) + 1)
        return float(max(0, 1 - 2 * share.max()))

    def inherited(self, marks: sparse.csr_array, generations: int) -> sparse.csr_array:
        """Give each node the marks of its ancestors.

        :param marks: A table of truth values, with a row for each node.
        :param generations: How far up to look.
        """
        above = self.above.astype(bool)
        found = above @ marks
        for _ in range(generations - 1):
            # Densely linked entities would soon have every mark.
            sparing = sparse.diags_array(np.diff(found.indptr) <= _MOST_MARKS, dtype=bool)
            found = above @ (marks + sparing @ found)
        return found


def build_graph(source: Ontology, target: Ontology) -> Graph:
    """Put the links of two ontologies side by side.

    :param source: Its entities keep their numbers.
    :param target: Its entities follow the source's.
    """

    def joint(*sides: Ints) -> sparse.csr_array:
        edges = np.concatenate([sides[0], sides[1] + len(source)])
        edges = edges[edges[:, 0] != edges[:, 1]]
        size = len(source) + len(target)
        return sparse.csr_array((np.ones(len(edges), dtype=np.float32), edges.T), shape=(size, size)).sign()

    return Graph(
        offset=len(source),
        is_class=np.concatenate([side.having(Kind.CLASS) & ~side.deprecated for side in (source, target)]),
        above=joint(_upward(source), _upward(target)),
        domains=joint(source.domains, target.domains),
        ranges=joint(source.ranges, target.ranges),
    )


def _upward(ontology: Ontology) -> Ints:
    return np.concatenate([ontology.parents, ontology.broader, ontology.types, ontology.relations[:, ::2]])
