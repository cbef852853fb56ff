"""Which terms are entities, and of what kinds: as declared, or as their use implies."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from matcher.core.arrays import Mask
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.lists import Lists
from matcher.ontology.model import Kind, namespace
from matcher.ontology.triples import Terms, Triples
from matcher.ontology.vocabulary import (
    BUILT_IN,
    DATATYPES,
    DEFINITIONS,
    DOMAINS,
    OBO,
    OBO_IN_OWL,
    OWL,
    RANGES,
    RDF,
    RDFS,
    SCHEMA,
    SHACL,
    SKOS,
    SKOS_XL,
    TYPE,
    TYPINGS,
    WIKIBASE,
    WIKIDATA_SUBCLASS,
    XSD,
)

_OBJECT_TRAITS = ("Object", "Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive")
_DECLARED = {
    Kind.CLASS: (OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"),
    Kind.DATA_PROPERTY: (OWL + "DatatypeProperty",),
    Kind.OBJECT_PROPERTY: tuple(f"{OWL}{trait}Property" for trait in (*_OBJECT_TRAITS, "InverseFunctional")),
    Kind.INDIVIDUAL: (OWL + "NamedIndividual", OWL + "Thing"),
}
_COLLECTIONS = (SKOS + "Collection", SKOS + "OrderedCollection")
_SCAFFOLDING = (
    *(OWL + "Ontology", SKOS + "ConceptScheme", *_COLLECTIONS),
    *(SKOS_XL + "Label", OBO_IN_OWL + "Synonym", OBO_IN_OWL + "Definition", OBO_IN_OWL + "DbXref"),
)
_NOT_OWN = ('"', "_:", *BUILT_IN)
_MACHINERY = (*BUILT_IN, SHACL, WIKIBASE)
"""Their types are of axioms, shapes, statements and the like, but for the next two."""
_OF_THINGS = (RDFS + "Resource", WIKIBASE + "Item")


def term_kinds(triples: Triples, lists: Lists, naming: Sequence[str], broader: Terms) -> NDArray[np.uint8]:
    """Give each term's kinds, and 0 for a term that is no entity.

    :param triples: The ontology's.
    :param lists: Its RDF lists.
    :param naming: The predicates that carry names.
    :param broader: Rows of (narrower, broader) terms.
    """
    kinds = _Kinds(triples, naming)
    for kind, types in _DECLARED.items():
        kinds.mark(triples.typed(*types), kind)
    kinds.mark(triples.edges(RDFS + "subClassOf").ravel(), Kind.CLASS)
    kinds.mark_concepts(broader)
    kinds.mark_plain_properties()
    kinds.mark_used_classes(lists)
    kinds.mark_individuals(lists)
    if kinds.mark_typed_or_named():
        kinds.mark_used_classes(lists)  # More namespaces are the ontology's own now.
    return kinds.table


def unmatchable(triples: Triples, naming: Sequence[str], kinds: NDArray[np.uint8]) -> dict[str, int]:
    """Count the named things that a user may take for entities, but that no mapping can have.

    :param triples: The ontology's.
    :param naming: The predicates that carry names.
    :param kinds: What `term_kinds` gave.
    """
    named = triples.edges(*naming)[:, 0]
    named = np.unique(named[kinds[named] == 0])
    carriers = triples.edges(*naming, *DEFINITIONS, *_annotating(triples))[:, 1]
    things = np.setdiff1d(named, np.concatenate([carriers, triples.typed(OWL + "Axiom", OWL + "Ontology")]))
    counts = {
        "without an IRI": sum(triples.terms[term].startswith("_:") for term in things.tolist()),
        "SKOS collections": int(np.isin(named, triples.typed(*_COLLECTIONS)).sum()),
    }
    return {sort: count for sort, count in counts.items() if count}


def _annotating(triples: Triples) -> list[str]:
    """The predicates whose values are subsets, types of synonyms and other parts of annotations."""
    return [iri for iri in triples.predicates if iri.startswith((OBO_IN_OWL, SKOS + "inScheme"))]


class _Kinds:
    def __init__(self, triples: Triples, naming: Sequence[str]) -> None:
        self._triples, self._naming = triples, naming
        self.table = np.zeros(len(triples.terms), dtype=np.uint8)
        self._barred = np.zeros(len(triples.terms), dtype=bool)
        self._barred[triples.typed(RDFS + "Datatype")] = True
        self._described = np.zeros(len(triples.terms), dtype=bool)
        self._described[triples.rows[:, 0]] = True

    def mark(self, terms: Terms, kind: Kind) -> None:
        chosen = np.zeros(len(self.table), dtype=bool)
        chosen[terms] = True
        new = np.flatnonzero(chosen & ~self._barred & (self.table == 0))
        self._barred[new] = [self._triples.terms[term].startswith(_NOT_OWN) for term in new.tolist()]
        self.table[chosen & ~self._barred] |= int(kind)

    def mark_concepts(self, broader: Terms) -> None:
        triples = self._triples
        placed = triples.edges(SKOS + "inScheme")[:, 0]
        tops = triples.edges(SKOS + "hasTopConcept")[:, 1]
        concepts = [
            triples.typed(SKOS + "Concept", *self._subclasses_of_concept()),
            np.setdiff1d(self._in_hierarchy(broader), triples.edges(*self._naming)[:, 1]),
            triples.edges(SKOS + "topConceptOf")[:, 0],
            tops[self._described[tops]],
            triples.edges(WIKIDATA_SUBCLASS).ravel(),
            np.intersect1d(placed, triples.edges(SKOS + "prefLabel", SKOS_XL + "prefLabel")[:, 0]),
        ]
        scaffolding = np.setdiff1d(triples.typed(*_SCAFFOLDING), concepts[0])
        self.mark(np.setdiff1d(np.concatenate(concepts), scaffolding), Kind.CLASS | Kind.CONCEPT)

    def _in_hierarchy(self, broader: Terms) -> Terms:
        """The members of a type of the ontology's own are all concepts, or none, as most of them are."""
        placed = np.unique(broader)
        if not len(placed):
            return placed
        typing = self._own_typing()
        members, types = typing[self.table[typing[:, 0]] & int(Kind.CLASS | Kind.PROPERTY) == 0].T
        sizes = np.bincount(types)
        hierarchical = 2 * np.bincount(types, np.isin(members, placed)) > sizes
        largest_first = np.lexsort((hierarchical[types], -sizes[types]))
        typed, first = np.unique(members[largest_first], return_index=True)
        return np.concatenate([np.setdiff1d(placed, typed), typed[hierarchical[types[largest_first][first]]]])

    def _own_typing(self) -> Terms:
        """Rows of (member, type), for the types that say what a thing is."""
        typing, names = self._triples.edges(TYPE), self._triples.terms
        types = np.unique(typing[:, 1]).tolist()
        own = [term for term in types if not names[term].startswith(_MACHINERY) or names[term] in _OF_THINGS]
        return typing[np.isin(typing[:, 1], own)]

    def mark_plain_properties(self) -> None:
        """Those that do not say whether they lead to things or to data. Their ranges or values tell."""
        triples = self._triples
        used = [
            triples.typed(RDF + "Property", OWL + "FunctionalProperty", OWL + "DeprecatedProperty"),
            triples.edges(*DOMAINS, *RANGES)[:, 0],
            self._local(triples.edges(OWL + "onProperty")[:, 1]),
            self._local(triples.edges(OWL + "inverseOf", OWL + "propertyDisjointWith").ravel()),
        ]
        related = triples.edges(RDFS + "subPropertyOf", OWL + "equivalentProperty")
        beside = (self._has(related, Kind.PROPERTY) | np.isin(related, np.concatenate(used))).any(axis=1)
        self._mark_properties(np.concatenate([*used, self._local(related[beside].ravel())]))

    def _mark_properties(self, plain: Terms) -> None:
        triples = self._triples
        related = triples.edges(RDFS + "subPropertyOf", OWL + "equivalentProperty")
        plain = np.setdiff1d(
            plain[~self._has(plain, Kind.PROPERTY)], triples.typed(OWL + "AnnotationProperty")
        )
        if not len(plain):
            return
        ranges, values = triples.edges(*RANGES), triples.rows[np.isin(triples.rows[:, 1], plain), 1:]
        evidence = np.concatenate([ranges, values[~np.isin(values[:, 0], ranges[:, 0])]])
        data = self._is_data(evidence[:, 1])
        to_data, to_things = evidence[data, 0], evidence[~data, 0]
        relatives = np.concatenate([related, related[:, ::-1]])
        like_data = self._has(relatives[:, 1], Kind.DATA_PROPERTY) | np.isin(relatives[:, 1], to_data)
        is_data = np.isin(plain, np.concatenate([to_data, relatives[like_data, 0]])) & ~np.isin(
            plain, to_things
        )
        self.mark(plain[is_data], Kind.DATA_PROPERTY)
        self.mark(plain[~is_data], Kind.OBJECT_PROPERTY)

    def mark_used_classes(self, lists: Lists) -> None:
        triples = self._triples
        ranges = triples.edges(RDFS + "range")
        fillers = ("someValuesFrom", "allValuesFrom", "onClass", "complementOf")
        operators = (OWL + "intersectionOf", OWL + "unionOf", OWL + "disjointUnionOf")
        disjoint = lists.rows(OWL + "members")
        used: list[Terms] = [
            triples.edges(OWL + "equivalentClass", OWL + "disjointWith").ravel(),
            triples.edges(RDFS + "domain", *(OWL + filler for filler in fillers))[:, 1],
            ranges[self._has(ranges[:, 0], Kind.OBJECT_PROPERTY), 1],
            lists.rows(*operators).ravel(),
            disjoint[np.isin(disjoint[:, 0], triples.typed(OWL + "AllDisjointClasses")), 1],
            triples.edges(*TYPINGS)[:, 1],
        ]
        terms = np.unique(np.concatenate(used))
        self.mark(self._local(terms[self.table[terms] == 0]), Kind.CLASS)

    def mark_individuals(self, lists: Lists) -> None:
        instances, classes = self._triples.edges(TYPE).T
        expressions = self._triples.edges(*(OWL + p for p in ("onProperty", "intersectionOf", "unionOf")))
        anonymous = np.isin(classes, expressions[:, 0])
        self.mark(instances[self._has(classes, Kind.CLASS) | anonymous], Kind.INDIVIDUAL)
        used = np.concatenate([lists.rows(OWL + "oneOf"), self._triples.edges(OWL + "hasValue")])[:, 1]
        self.mark(self._local(used[self.table[used] == 0]), Kind.INDIVIDUAL)
        self.table[self.table & int(Kind.CONCEPT) != 0] &= ~np.uint8(Kind.INDIVIDUAL)
        self.table[self._triples.typed(*_SCAFFOLDING)] &= ~np.uint8(Kind.INDIVIDUAL)
        carriers = self._triples.edges(*self._naming)[:, 1]
        self.table[carriers[self.table[carriers] == Kind.INDIVIDUAL]] = 0

    def mark_typed_or_named(self) -> bool:
        """Mark what is left that has a type or a name, and say whether there was any."""
        triples = self._triples
        named, own_typing = triples.edges(*self._naming)[:, 0], self._own_typing()
        left = np.concatenate([named, own_typing[:, 0]])
        left = np.unique(left[self.table[left] == 0])
        if not len(left):
            return False
        typing, about = triples.edges(TYPE), triples.edges(*(schema + "about" for schema in SCHEMA))
        parts = [
            typing[~np.isin(typing[:, 1], own_typing[:, 1]), 0],
            triples.edges(*self._naming, *DEFINITIONS, *_annotating(triples))[:, 1],
            triples.edges(OWL + "imports", OWL + "versionIRI", RDFS + "subPropertyOf").ravel(),
            triples.edges(RDFS + "isDefinedBy")[:, 1],
            self._namespaces(np.setdiff1d(left, typing[:, 0])),
            about[np.isin(about[:, 1], triples.typed(WIKIBASE + "Item")), 0],  # The pages about an item.
            np.array([triples.predicates[iri] for iri in self._naming], dtype=np.int32),
        ]
        left = np.setdiff1d(left, np.concatenate(parts))
        is_predicate = np.isin(left, list(triples.predicates.values()))
        self.mark(left[~is_predicate], Kind.INDIVIDUAL)
        # What is said of anything but an individual is an annotation.
        statements = triples.rows[np.isin(triples.rows[:, 1], left[is_predicate])]
        self._mark_properties(statements[self.table[statements[:, 0]] == Kind.INDIVIDUAL, 1])
        return bool(self.table[left].any())

    def _namespaces(self, terms: Terms) -> Terms:
        """Those whose IRIs are namespaces of entities, as the labelled parts of a merged ontology are."""
        names = self._triples.terms
        iris = sorted(map(names.__getitem__, np.flatnonzero(self.table).tolist())) if len(terms) else []

        def has_entities(term: int) -> bool:
            starts = (names[term].rstrip("/#") + mark for mark in "/#")
            return any(bisect(iris, start) < bisect(iris, start + "\uffff") for start in starts)

        return np.array(list(filter(has_entities, terms.tolist())), dtype=np.int32)

    def _has(self, terms: Terms, kind: Kind) -> Mask:
        mask: Mask = self.table[terms] & int(kind) != 0
        return mask

    def _local(self, terms: Terms) -> Terms:
        """Without those that the ontology only points at: undescribed, and in a namespace not its own."""
        names = self._triples.terms
        terms = np.unique(terms)
        bare = ~self._described[terms] & (self.table[terms] == 0)
        doubtful = [term for term in terms[bare].tolist() if not names[term].startswith(_NOT_OWN)]
        own = {_folder(names[term]) for term in np.flatnonzero(self.table).tolist()} if doubtful else ()
        kept = np.array([term for term in doubtful if _folder(names[term]) in own], dtype=np.int32)
        return np.concatenate([terms[~bare], kept])

    def _is_data(self, terms: Terms) -> Mask:
        names = map(self._triples.terms.__getitem__, terms.tolist())
        plain = np.array([name.startswith(('"', XSD)) or name in DATATYPES for name in names], dtype=bool)
        plain |= np.isin(terms, self._triples.typed(RDFS + "Datatype"))
        return plain

    def _subclasses_of_concept(self) -> list[str]:
        terms, edges = self._triples.terms, self._triples.edges(RDFS + "subClassOf")
        concept = [term for term in np.unique(edges[:, 1]).tolist() if terms[term] == SKOS + "Concept"]
        if not concept:
            return []
        below = Hierarchy(len(terms), edges.astype(np.int64)).below(np.array(concept))
        return [terms[term] for term in np.flatnonzero(below).tolist()]


def _folder(iri: str) -> str:
    """Its namespace, with those of all OBO ontologies as one."""
    return OBO if (space := namespace(iri)).startswith(OBO) and space.endswith("_") else space
