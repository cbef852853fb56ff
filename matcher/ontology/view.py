"""From triples to the matching view: which terms are entities, and how they are named and linked."""

from collections.abc import Sequence

import numpy as np

from matcher.ontology.annotations import Annotations
from matcher.ontology.links import Links
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.triples import Triples, is_iri
from matcher.ontology.vocabulary import BUILT_IN, OWL, RDF, RDFS, SKOS, USE_IN_ALIGNMENT

_OBJECT_PROPERTY_TYPES = ("Object", "Transitive", "Symmetric", "InverseFunctional")
_DECLARED = {
    OWL + "Class": Kind.CLASS,
    RDFS + "Class": Kind.CLASS,
    OWL + "DeprecatedClass": Kind.CLASS,
    SKOS + "Concept": Kind.CLASS | Kind.CONCEPT,
    OWL + "DatatypeProperty": Kind.DATA_PROPERTY,
    OWL + "NamedIndividual": Kind.INDIVIDUAL,
    OWL + "Thing": Kind.INDIVIDUAL,
    **{f"{OWL}{name}Property": Kind.OBJECT_PROPERTY for name in _OBJECT_PROPERTY_TYPES},
}
_NOT_ENTITIES = (OWL + "Ontology", SKOS + "ConceptScheme", SKOS + "Collection", RDFS + "Datatype")


def build_view(
    triples: Triples, name: str, *, labels: Sequence[str] = (), synonyms: Sequence[str] = ()
) -> Ontology:
    """`labels` and `synonyms` name properties to read besides the standard ones."""
    typed = _instances_by_type(triples)
    kinds = _term_kinds(triples, typed)
    terms = sorted(np.flatnonzero(kinds).tolist(), key=triples.terms.__getitem__)
    entity_of = np.full(len(triples.terms), -1, dtype=np.int64)
    entity_of[terms] = np.arange(len(terms))
    links, notes = Links(triples, entity_of), Annotations(triples, entity_of)
    headers = [triples.terms[term] for term in typed.get(OWL + "Ontology", [])]
    deprecated = notes.flagged(OWL + "deprecated", ("true", "1"))
    deprecated[entity_of[[t for t in typed.get(OWL + "DeprecatedClass", []) if kinds[t]]]] = True
    return Ontology(
        name=name,
        iri=next(filter(is_iri, headers), ""),
        iris=[triples.terms[term] for term in terms],
        kinds=kinds[terms],
        names=notes.names(labels, synonyms),
        definitions=notes.definitions(),
        cross_references=notes.cross_references(),
        deprecated=deprecated,
        context_only=notes.flagged(USE_IN_ALIGNMENT, ("false", "0")),
        parents=links.parents(),
        broader=links.broader(),
        relations=links.relations(),
        types=links.named(RDF + "type"),
        domains=links.alternatives(RDFS + "domain", "http://schema.org/domainIncludes"),
        ranges=links.alternatives(RDFS + "range", "http://schema.org/rangeIncludes"),
        inverses=links.named(OWL + "inverseOf"),
        disjoint=links.disjoint(typed.get(OWL + "AllDisjointClasses", [])),
        triples=triples,
    )


def _instances_by_type(triples: Triples) -> dict[str, list[int]]:
    typed: dict[str, list[int]] = {}
    for instance, its_type in zip(*triples.edges(RDF + "type").T.tolist(), strict=True):
        typed.setdefault(triples.terms[its_type], []).append(instance)
    return typed


def _term_kinds(triples: Triples, typed: dict[str, list[int]]) -> np.ndarray:
    """Each term's kinds, as declared or as its use implies; 0 for a term that is no entity."""
    kinds = np.zeros(len(triples.terms), dtype=np.uint8)
    for its_type, kind in _DECLARED.items():
        kinds[typed.get(its_type, [])] |= int(kind)
    kinds[triples.edges(RDFS + "subClassOf").ravel()] |= int(Kind.CLASS)
    kinds[triples.edges(SKOS + "broader", SKOS + "narrower").ravel()] |= int(Kind.CLASS | Kind.CONCEPT)

    plain = np.array(typed.get(RDF + "Property", []) + typed.get(OWL + "FunctionalProperty", []), dtype=int)
    plain = np.setdiff1d(
        plain[kinds[plain] & int(Kind.PROPERTY) == 0], typed.get(OWL + "AnnotationProperty", [])
    )
    ranges = triples.edges(RDFS + "range").tolist()
    valued = [
        owner for owner, value in ranges if triples.terms[value].startswith(BUILT_IN) and not kinds[value]
    ]
    kinds[plain] |= np.where(np.isin(plain, valued), Kind.DATA_PROPERTY, Kind.OBJECT_PROPERTY).astype(
        np.uint8
    )

    unwanted = [term for term in np.flatnonzero(kinds).tolist() if not _is_own(triples.terms[term])]
    kinds[unwanted] = 0
    instances, classes = triples.edges(RDF + "type").T
    members = np.unique(instances[kinds[classes] & int(Kind.CLASS) != 0]).tolist()
    kinds[[term for term in members if _is_own(triples.terms[term])]] |= int(Kind.INDIVIDUAL)
    kinds[kinds & int(Kind.CONCEPT) != 0] &= ~np.uint8(Kind.INDIVIDUAL)
    for its_type in _NOT_ENTITIES:
        kinds[typed.get(its_type, [])] = 0
    return kinds


def _is_own(term: str) -> bool:
    return is_iri(term) and not term.startswith(BUILT_IN)
