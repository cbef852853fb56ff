"""The links of both ontologies, over one numbering of their entities."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from matcher.core.arrays import Ints, Mask
from matcher.ontology.model import Kind, Ontology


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
