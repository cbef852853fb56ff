"""What an ontology says about an entity, in words."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Ints
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.values import values_of


class Entity(NamedTuple):
    """What a curator is shown of an entity."""

    iri: str
    label: str
    synonyms: tuple[str, ...]
    definition: str
    parents: tuple[str, ...]
    """The labels of its superclasses, superproperties, broader concepts and types."""
    links: tuple[tuple[str, str], ...]
    """Pairs of labels, such as ("part of", "heart"), ("domain", "person") or ("born", "1916-03-07")."""


def describe(ontology: Ontology, entities: Ints) -> list[Entity]:
    """Describe some entities.

    :param ontology: Whose they are.
    :param entities: Their numbers.
    """
    label = cache(ontology.label)
    wanted = np.zeros(len(ontology), dtype=bool)
    wanted[entities] = True

    def rows_of(table: Ints) -> list[list[int]]:
        rows: list[list[int]] = table[wanted[table[:, 0]]].tolist()
        return rows

    parents: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for table in (ontology.parents, ontology.broader, ontology.types):
        for entity, parent in rows_of(table):
            parents[entity][label(parent)] = None
    links = _links(ontology, rows_of, label)
    for entity, values in values_of(ontology, entities[ontology.having(Kind.INDIVIDUAL)[entities]]).items():
        links[entity] = [*values, *links.get(entity, ())]
    bounds = np.searchsorted(ontology.names.entity, [entities, entities + 1]).tolist()
    return [
        Entity(
            ontology.iris[entity],
            label(entity),
            tuple(name for name in dict.fromkeys(ontology.names.text[start:end]) if name != label(entity)),
            ontology.definitions.get(entity, ""),
            tuple(parents.get(entity, ())),
            tuple(links.get(entity, ())),
        )
        for entity, start, end in zip(entities.tolist(), *bounds, strict=True)
    ]


def _links(
    ontology: Ontology, rows_of: Callable[[Ints], list[list[int]]], label: Callable[[int], str]
) -> dict[int, list[tuple[str, str]]]:
    links = defaultdict(list)
    for name, table in (("domain", ontology.domains), ("range", ontology.ranges)):
        for entity, other in rows_of(table):
            links[entity].append((name, label(other)))
    for entity, relation, other in rows_of(ontology.relations):
        links[entity].append((label(relation), label(other)))
    return links
