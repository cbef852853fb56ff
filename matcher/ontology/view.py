"""From triples to the matching view: which terms are entities, and how they are named and linked."""

from collections.abc import Mapping, Sequence

import numpy as np

from matcher.ontology import vocabulary
from matcher.ontology.annotations import Annotations
from matcher.ontology.kinds import term_kinds, unmatchable
from matcher.ontology.links import Links
from matcher.ontology.lists import Lists
from matcher.ontology.model import Kind, Ontology, Reading
from matcher.ontology.naming import name_properties
from matcher.ontology.retirement import Retirement
from matcher.ontology.thesaurus import broader_edges
from matcher.ontology.triples import Triples
from matcher.ontology.vocabulary import DOMAINS, OWL, RANGES, TYPINGS, USE_IN_ALIGNMENT
from matcher.ontology.wording import Wording


def build_view(
    triples: Triples,
    name: str,
    *,
    labels: Sequence[str] = (),
    synonyms: Sequence[str] = (),
    language: str = "",
    entities: Mapping[str, int] | None = None,
) -> Ontology:
    """Read an ontology off its triples.

    :param triples: Those of the ontology and its imports.
    :param name: What messages call it.
    :param labels: Properties to read as labels, besides those that are found.
    :param synonyms: Properties to read as exact synonyms, besides those that are found.
    :param language: That of untagged names, if it is known.
    :param entities: Each entity's IRI and kinds, if they are settled already.
    """
    reading = Reading(tuple(labels), tuple(synonyms), language)
    lists, wording = Lists(triples), Wording(triples)
    naming, broader = name_properties(triples, wording, reading), broader_edges(triples, wording)
    if entities is None:
        kinds = term_kinds(triples, lists, list(naming), broader)
    else:
        kinds = np.array([entities.get(term, 0) for term in triples.terms], dtype=np.uint8)
    terms = sorted(np.flatnonzero(kinds).tolist(), key=triples.terms.__getitem__)
    entity_of = np.full(len(triples.terms), -1, dtype=np.int64)
    entity_of[terms] = np.arange(len(terms))
    links, notes = Links(triples, lists, entity_of), Annotations(triples, entity_of, list(naming))
    names, counts = notes.names(naming, language)
    retirement = Retirement(triples, wording, entity_of, kinds[terms] != Kind.INDIVIDUAL)
    deprecated = retirement.retired(names)
    return Ontology(
        name=name,
        iri=triples.ontology_iri,
        iris=[triples.terms[term] for term in terms],
        kinds=kinds[terms],
        names=names,
        definitions=notes.definitions(wording),
        cross_references=notes.cross_references(),
        deprecated=deprecated,
        replaced_by=retirement.replacements(deprecated),
        context_only=notes.flagged([USE_IN_ALIGNMENT], vocabulary.FALSE),
        parents=links.parents(),
        broader=links.between_entities(broader),
        relations=links.relations(),
        types=links.named(*TYPINGS),
        domains=links.alternatives(*DOMAINS),
        ranges=links.alternatives(*RANGES),
        inverses=links.named(OWL + "inverseOf"),
        disjoint=links.disjoint(),
        triples=triples,
        reading=reading,
        name_properties={iri: wording.shown(iri) for iri, _ in counts.most_common()},
        unmatchable=unmatchable(triples, list(naming), kinds),
    )
