"""Which labels are near which in meaning, across two ontologies."""

from functools import cached_property
from itertools import product

import numpy as np

from matcher.core.arrays import Floats, unit_rows
from matcher.core.neighbours import nearest
from matcher.core.pairs import Pairs
from matcher.lookup.catalogue import Catalogue
from matcher.ontology.model import Kind
from matcher.relations.lineage import leading

_FAMILY_SHARE = 0.5  # in the search, beside an entity's own label


class Vicinity:
    """The neighbours of each class and property. Its pairs are of nodes, scored by their cosine.

    :param catalogue: Both sides' names.
    :param count: How many neighbours to find on the other side.
    """

    def __init__(self, catalogue: Catalogue, count: int) -> None:
        self.catalogue, self._count = catalogue, count

    @cached_property
    def labels(self) -> Floats:
        """The vector of each node's label."""
        catalogue = self.catalogue
        # What a whole name means says more about its kind than its words do, but a large task has only those.
        whole = catalogue.vectors.phrases
        vectors = (catalogue.vectors.bags if whole is None else whole)[
            catalogue.lexicon.bag[catalogue.labels]
        ]
        return np.asarray(vectors * (catalogue.kinds != 0)[:, None], dtype=np.float32)

    @cached_property
    def families(self) -> Floats:
        """For each node, the mean vector of itself, its parents and their other children."""
        parents = self.catalogue.parents
        return unit_rows(self.labels + parents @ (self.labels + 2 * self.children))

    @cached_property
    def children(self) -> Floats:
        """For each node, the mean vector of its children."""
        return unit_rows(self.catalogue.parents.T @ self.labels)

    @cached_property
    def across(self) -> Pairs:
        """The nearest nodes of the other side."""
        blended = unit_rows(self.labels + _FAMILY_SHARE * self.families)
        is_source = np.arange(len(blended)) < self.catalogue.lexicon.offset
        found = []
        for kind, side in product((Kind.CLASS, Kind.PROPERTY), (is_source, ~is_source)):
            of_kind = self.catalogue.kinds & int(kind) != 0
            asking, asked = np.flatnonzero(of_kind & side), np.flatnonzero(of_kind & ~side)
            if len(asking) and len(asked):
                row, column, cosine = nearest(self.labels[asking], blended[asked], self._count)
                found.append(Pairs.of(asking[row], asked[column], cosine))
        return leading(Pairs.union(*found), self._count)
