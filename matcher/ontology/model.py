"""An ontology as the matcher sees it. An entity is a position in `iris`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields
from enum import IntEnum, IntFlag
from functools import cached_property
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from matcher.core.arrays import Ints, Mask
from matcher.ontology.header import Header
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.triples import Triples


class Kind(IntFlag):
    """What an entity is; punning gives it several kinds. A SKOS concept is a class and a concept."""

    CLASS = 1
    OBJECT_PROPERTY = 2
    DATA_PROPERTY = 4
    INDIVIDUAL = 8
    CONCEPT = 16
    PROPERTY = OBJECT_PROPERTY | DATA_PROPERTY


class NameKind(IntEnum):
    LABEL = 0
    EXACT = 1
    RELATED = 2
    BROAD = 3
    NARROW = 4


@dataclass(frozen=True, eq=False)
class Names:
    """Every label and synonym, sorted by entity, kind, language and text."""

    entity: Ints
    kind: Ints
    language: list[str]
    """The primary subtag in lower case, or an empty string."""
    text: list[str]

    def of(self, entity: int) -> range:
        return range(*np.searchsorted(self.entity, (entity, entity + 1)))


@dataclass(frozen=True, eq=False)
class Ontology:
    name: str
    """What messages call it: the path that the user gave."""
    iri: str
    iris: list[str]
    """Sorted, so that an entity's number depends on neither the syntax nor the order of the file."""
    kinds: NDArray[np.uint8]
    names: Names
    definitions: dict[int, str]
    cross_references: list[tuple[int, str]]
    deprecated: Mask
    context_only: Mask
    """Entities that Bio-ML's `use_in_alignment` bars from the output."""
    parents: Ints
    """Rows of (child, parent): subclasses, subproperties, and both directions of an equivalence."""
    broader: Ints
    """Rows of (narrower, broader) SKOS concepts. Unlike `parents`, they entail nothing."""
    relations: Ints
    """Rows of (entity, property, filler), from restrictions and from assertions between individuals."""
    types: Ints
    """Rows of (individual, class)."""
    domains: Ints
    """Rows of (property, class); a union gives a row for each member."""
    ranges: Ints
    inverses: Ints
    disjoint: Ints
    """Rows of (group, class): the classes of one group are pairwise disjoint."""
    triples: Triples
    missing_imports: tuple[str, ...] = ()
    header: Header = field(default_factory=Header)

    def __len__(self) -> int:
        return len(self.iris)

    def __repr__(self) -> str:
        return f"<Ontology {self.name}: {len(self)} entities>"

    def __getstate__(self) -> dict[str, object]:
        """Workers get the fields alone: what is cached is quicker to rebuild than to send."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def index(self) -> dict[str, int]:
        return {iri: entity for entity, iri in enumerate(self.iris)}

    @cached_property
    def hierarchy(self) -> Hierarchy:
        """The asserted subsumptions."""
        return Hierarchy(len(self), self.parents)

    def having(self, kind: Kind) -> Mask:
        mask: Mask = self.kinds & int(kind) != 0
        return mask

    def label(self, entity: int) -> str:
        """The name to show: an English or untagged label, else any label, else the IRI's last part."""
        labels = [row for row in self.names.of(entity) if self.names.kind[row] == NameKind.LABEL]
        if not labels:
            return local_name(self.iris[entity])
        return self.names.text[min(labels, key=lambda row: self.names.language[row] not in ("en", ""))]


def local_name(iri: str) -> str:
    return unquote(re.split("[#/:]", iri.rstrip("#/"))[-1])
