"""A part of an ontology that reads as it does within the whole."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from matcher.core.arrays import Ints, Mask
from matcher.ontology.model import Names, Ontology, Reading
from matcher.ontology.triples import Triples
from matcher.ontology.view import build_view


@dataclass(frozen=True, eq=False)
class Excerpt:
    """It brings its entities' kinds and names, because it may take the whole file to tell them."""

    triples: Triples
    entities: Ints
    """Their numbers in the whole ontology, sorted."""
    iris: list[str]
    kinds: NDArray[np.uint8]
    names: Names
    deprecated: Mask
    reading: Reading

    @staticmethod
    def of(whole: Ontology, entities: Ints, triples: Triples) -> Excerpt:
        """Cut a part out.

        :param whole: The ontology.
        :param entities: The part's entities, sorted.
        :param triples: The part's triples, which mention each of those.
        """
        names = whole.names
        rows = np.flatnonzero(np.isin(names.entity, entities))
        languages, texts = ([column[row] for row in rows.tolist()] for column in (names.language, names.text))
        own = Names(np.searchsorted(entities, names.entity[rows]), names.kind[rows], languages, texts)
        iris = [whole.iris[entity] for entity in entities.tolist()]
        kinds, deprecated = whole.kinds[entities], whole.deprecated[entities]
        return Excerpt(triples, entities, iris, kinds, own, deprecated, whole.reading)

    def opened(self, name: str) -> Ontology:
        """Give the part as an ontology, whose entities are in the order of `entities`.

        :param name: What messages call it.
        """
        view = build_view(self.triples, name, entities=dict(zip(self.iris, self.kinds.tolist(), strict=True)))
        return replace(view, names=self.names, deprecated=self.deprecated, reading=self.reading)
