"""What an ontology states about individuals: their literal values, and their links to other nodes."""

from dataclasses import dataclass
from itertools import repeat

import numpy as np

from matcher.core.arrays import Ints, Mask, join, numbered, pack
from matcher.ontology.model import Ontology, local_name
from matcher.ontology.triples import text_of
from matcher.ontology.vocabulary import DEFINITIONS, OWL, RDF, RDFS, SKOS, TYPINGS

_NO_DESCRIPTION = (
    OWL,
    SKOS + "inScheme",
    *(RDFS + name for name in ("isDefinedBy", "sub", "domain", "range")),
)
_DEEPEST = 4  # properties between an individual and a value that is shown
_MOST_SHOWN, _LONGEST_SHOWN = 24, 200  # values of one individual; characters
_NO_TYPE = (OWL, RDFS, RDF)


@dataclass(frozen=True, eq=False)
class Statements:
    """An ontology's triples without its axioms, as positions in `terms`.

    Predicates are numbered in the order of their IRIs, so nothing here depends on the order of the file.
    """

    terms: list[str]
    entity: Ints
    """Each term's entity, or -1."""
    is_literal: Mask
    predicates: list[str]
    subject: Ints
    """Sorted, and then by predicate."""
    predicate: Ints
    """Positions in `predicates`."""
    value: Ints
    typing: Ints
    """Rows of (term, type), with the types that the ontology uses without declaring them."""


def read_statements(ontology: Ontology) -> Statements:
    """Index the statements. This costs time and memory, so only a task with individuals does it.

    :param ontology: Any.
    """
    triples, terms = ontology.triples, ontology.triples.terms
    predicates = sorted(
        iri for iri in triples.predicates if not iri.startswith(_NO_DESCRIPTION) and iri not in TYPINGS
    )
    place = np.full(len(terms), -1)
    place[[triples.predicates[iri] for iri in predicates]] = np.arange(len(predicates))
    subject, predicate, value = triples.rows[place[triples.rows[:, 1]] >= 0].astype(np.int64).T
    predicate = place[predicate]
    order = np.lexsort((value, pack(subject, predicate)))
    rows = np.column_stack([subject, predicate, value])[order]
    subject, predicate, value = rows[np.diff(rows, axis=0, prepend=-1).any(axis=1)].T
    typing = triples.edges(*TYPINGS).astype(np.int64)
    kind, types = numbered(typing[:, 1].tolist())
    telling = np.array([not terms[term].startswith((*_NO_TYPE, "_:", '"')) for term in types], dtype=bool)
    return Statements(
        terms=terms,
        entity=np.fromiter(map(ontology.index.get, terms, repeat(-1)), np.int64, len(terms)),
        is_literal=np.fromiter(map(str.startswith, terms, repeat('"')), bool, len(terms)),
        predicates=predicates,
        subject=subject,
        predicate=predicate,
        value=value,
        typing=typing[telling[kind]],
    )


def values_of(ontology: Ontology, individuals: Ints) -> dict[int, list[tuple[str, str]]]:
    """Give some individuals' literal values, the nearest first, each after the properties that lead to it.

    Values on blank nodes count. Names and definitions do not, since the view has them already.

    :param ontology: The one that holds them.
    :param individuals: Its entities.
    """
    if not len(individuals):
        return {}
    triples, terms, index = ontology.triples, ontology.triples.terms, ontology.index
    titles = {
        number: ontology.label(index[iri]) if iri in index else local_name(iri)
        for iri, number in triples.predicates.items()
        if not iri.startswith(_NO_DESCRIPTION) and iri not in TYPINGS
    }
    known = {triples.predicates.get(iri) for iri in (*ontology.name_properties, *DEFINITIONS)}
    rows = triples.rows[np.isin(triples.rows[:, 1], list(titles))].astype(np.int64)
    wanted = {ontology.iris[entity] for entity in individuals.tolist()}
    reached = [(index[term], number, "") for number, term in enumerate(terms) if term in wanted]
    seen, values = {(entity, node) for entity, node, _ in reached}, dict[int, list[tuple[str, str]]]()
    for _ in range(_DEEPEST):
        nodes = np.array([node for _, node, _ in reached], dtype=np.int64)
        own = rows[np.isin(rows[:, 0], nodes)]
        places, found = join(nodes, own[:, 0])
        steps = sorted(
            (reached[place][0], reached[place][2], titles[predicate], terms[value], predicate, value)
            for place, (_, predicate, value) in zip(places.tolist(), own[found].tolist(), strict=True)
        )
        reached = []
        for entity, path, title, term, predicate, value in steps:
            if len(shown := values.setdefault(entity, [])) >= _MOST_SHOWN:
                continue
            if term[0] == '"' and (path or predicate not in known):
                shown.append((path + title, text_of(term)[:_LONGEST_SHOWN]))
            elif term[0] != '"' and term not in index and (entity, value) not in seen:
                seen.add((entity, value))
                reached.append((entity, value, f"{path}{title} / "))
    return values
