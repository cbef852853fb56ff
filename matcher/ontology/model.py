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
from matcher.ontology.vocabulary import OBO

_NAMESPACE = re.compile(rf"{re.escape(OBO)}[^#/:_]*+_(?=[^#/:]*+$)|.*[#/:]", re.S)


class Kind(IntFlag):
    """What an entity is; punning gives it several kinds. A SKOS concept is a class and a concept."""

    CLASS = 1
    OBJECT_PROPERTY = 2
    DATA_PROPERTY = 4
    INDIVIDUAL = 8
    CONCEPT = 16
    PROPERTY = OBJECT_PROPERTY | DATA_PROPERTY


class NameKind(IntEnum):
    """A label, or a synonym of one of OBO's scopes. The lower, the more it is trusted."""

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
        """Give the rows of one entity.

        :param entity: Its number.
        """
        return range(*np.searchsorted(self.entity, (entity, entity + 1)))


@dataclass(frozen=True)
class Reading:
    """What the caller said about how to read an ontology's names."""

    labels: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    language: str = ""
    """That of the names without a tag."""


@dataclass(frozen=True, eq=False)
class Ontology:
    """An ontology with its imports, as `load` gives it. It can be matched any number of times."""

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
    """Entities that the ontology has retired."""
    replaced_by: dict[int, tuple[str, ...]]
    """For each retired entity that names its successors, their IRIs, which may be of another ontology."""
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
    reading: Reading
    name_properties: dict[str, str]
    """The IRI and a short name of each property that gave names, the most used first."""
    unmatchable: dict[str, int]
    """How many named things of each sort are no entities, where there are any."""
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
        """From an IRI to its entity."""
        return {iri: entity for entity, iri in enumerate(self.iris)}

    @cached_property
    def hierarchy(self) -> Hierarchy:
        """The asserted subsumptions."""
        return Hierarchy(len(self), self.parents)

    @cached_property
    def namespaces(self) -> list[str]:
        """That of each entity."""
        return list(map(namespace, self.iris))

    def having(self, kind: Kind) -> Mask:
        """Mark the entities of a kind.

        :param kind: One kind, or several of which any will do.
        """
        mask: Mask = self.kinds & int(kind) != 0
        return mask

    def label(self, entity: int) -> str:
        """Give the name to show: an English or untagged label, else any label, else the IRI's last part.

        :param entity: Its number.
        """
        row = int(self._label_rows[entity])
        return local_name(self.iris[entity]) if row < 0 else self.names.text[row]

    @cached_property
    def _label_rows(self) -> Ints:
        """Each entity's row among the names, or -1."""
        rows = np.flatnonzero(self.names.kind == NameKind.LABEL)
        foreign = np.array([self.names.language[row] not in ("en", "") for row in rows.tolist()], dtype=bool)
        rows = np.concatenate([rows[~foreign], rows[foreign]])
        entities, firsts = np.unique(self.names.entity[rows], return_index=True)
        chosen = np.full(len(self), -1, dtype=np.int64)
        chosen[entities] = rows[firsts]
        return chosen


def local_name(iri: str) -> str:
    """Give the last part of an IRI, decoded.

    :param iri: Any IRI.

    >>> local_name("http://example.org/onto#Caf%C3%A9")
    'Café'
    """
    return unquote(re.split("[#/:]", iri.rstrip("#/"))[-1])


def namespace(iri: str) -> str:
    """Give an IRI without its last part. Each OBO ontology has a namespace of its own.

    :param iri: Any IRI.

    >>> namespace("http://purl.obolibrary.org/obo/GO_0005634")
    'http://purl.obolibrary.org/obo/GO_'
    """
    match = _NAMESPACE.match(iri)
    return match[0] if match else ""
