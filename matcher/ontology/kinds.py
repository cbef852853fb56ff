"""Which terms are entities, and of what kinds: as declared, or as their use implies."""

import numpy as np
from numpy.typing import NDArray

from matcher.core.arrays import Mask
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.lists import Lists
from matcher.ontology.model import Kind
from matcher.ontology.triples import Terms, Triples
from matcher.ontology.vocabulary import (
    BUILT_IN,
    DATATYPES,
    DOMAINS,
    OBO_IN_OWL,
    OWL,
    RANGES,
    RDF,
    RDFS,
    SKOS,
    SKOS_XL,
    TYPE,
    XSD,
)

_OBJECT_TRAITS = ("Object", "Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive")
_DECLARED = {
    Kind.CLASS: (OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"),
    Kind.DATA_PROPERTY: (OWL + "DatatypeProperty",),
    Kind.OBJECT_PROPERTY: tuple(f"{OWL}{trait}Property" for trait in (*_OBJECT_TRAITS, "InverseFunctional")),
    Kind.INDIVIDUAL: (OWL + "NamedIndividual", OWL + "Thing"),
}
_SCAFFOLDING = (
    *(OWL + "Ontology", SKOS + "ConceptScheme", SKOS + "Collection", SKOS + "OrderedCollection"),
    *(SKOS_XL + "Label", OBO_IN_OWL + "Synonym", OBO_IN_OWL + "Definition", OBO_IN_OWL + "DbXref"),
)
_NOT_OWN = ('"', "_:", *BUILT_IN)


def term_kinds(triples: Triples, lists: Lists) -> NDArray[np.uint8]:
    """Each term's kinds; 0 for a term that is no entity."""
    kinds = _Kinds(triples)
    for kind, types in _DECLARED.items():
        kinds.mark(triples.typed(*types), kind)
    kinds.mark(triples.edges(RDFS + "subClassOf").ravel(), Kind.CLASS)
    kinds.mark_concepts()
    kinds.mark_plain_properties()
    kinds.mark_used_classes(lists)
    kinds.mark_individuals(lists)
    return kinds.table


class _Kinds:
    def __init__(self, triples: Triples) -> None:
        self._triples = triples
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

    def mark_concepts(self) -> None:
        triples = self._triples
        placed = triples.edges(SKOS + "topConceptOf", SKOS + "inScheme")[:, 0]
        concepts = [
            triples.typed(SKOS + "Concept", *self._subclasses_of_concept()),
            triples.edges(SKOS + "broader", SKOS + "narrower").ravel(),
            np.intersect1d(placed, triples.edges(SKOS + "prefLabel", SKOS_XL + "prefLabel")[:, 0]),
        ]
        scaffolding = np.setdiff1d(triples.typed(*_SCAFFOLDING), concepts[0])
        self.mark(np.setdiff1d(np.concatenate(concepts), scaffolding), Kind.CLASS | Kind.CONCEPT)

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
        plain = np.concatenate([*used, self._local(related[beside].ravel())])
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
            triples.edges(TYPE)[:, 1],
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

    def _has(self, terms: Terms, kind: Kind) -> Mask:
        mask: Mask = self.table[terms] & int(kind) != 0
        return mask

    def _local(self, terms: Terms) -> Terms:
        """Without those that the ontology only points at: undescribed, and in a namespace not its own."""
        names = self._triples.terms
        terms = np.unique(terms)
        bare = ~self._described[terms] & (self.table[terms] == 0)
        doubtful = [term for term in terms[bare].tolist() if not names[term].startswith(_NOT_OWN)]
        own = {_namespace(names[term]) for term in np.flatnonzero(self.table).tolist()} if doubtful else ()
        kept = np.array([term for term in doubtful if _namespace(names[term]) in own], dtype=np.int32)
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


def _namespace(iri: str) -> str:
    return iri[: max(iri.rfind("#"), iri.rfind("/"), iri.rfind(":")) + 1]
