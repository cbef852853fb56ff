"""From triples to the matching view: which terms are entities, and how they are named and linked."""

from collections.abc import Sequence

import numpy as np

from matcher.core.arrays import Ints
from matcher.ontology.annotations import Annotations
from matcher.ontology.kinds import term_kinds
from matcher.ontology.links import Links
from matcher.ontology.lists import Lists
from matcher.ontology.model import Ontology
from matcher.ontology.triples import Triples
from matcher.ontology.vocabulary import DOMAINS, OBO_IN_OWL, OWL, RANGES, RDFS, TYPE, USE_IN_ALIGNMENT


def build_view(
    triples: Triples, name: str, *, labels: Sequence[str] = (), synonyms: Sequence[str] = ()
) -> Ontology:
    """`labels` and `synonyms` name properties to read besides the standard ones."""
    lists = Lists(triples)
    kinds = term_kinds(triples, lists)
    terms = sorted(np.flatnonzero(kinds).tolist(), key=triples.terms.__getitem__)
    entity_of = np.full(len(triples.terms), -1, dtype=np.int64)
    entity_of[terms] = np.arange(len(terms))
    links, notes = Links(triples, lists, entity_of), Annotations(triples, entity_of)
    deprecated = notes.flagged(OWL + "deprecated", ("true", "1"))
    deprecated[_retired(triples, entity_of)] = True
    return Ontology(
        name=name,
        iri=triples.ontology_iri,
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
        types=links.named(TYPE),
        domains=links.alternatives(*DOMAINS),
        ranges=links.alternatives(*RANGES),
        inverses=links.named(OWL + "inverseOf"),
        disjoint=links.disjoint(),
        triples=triples,
    )


def _retired(triples: Triples, entity_of: Ints) -> Ints:
    """The entities that are deprecated in the ways that came before `owl:deprecated`."""
    children, parents = triples.edges(RDFS + "subClassOf").T
    outside = np.unique(parents[entity_of[parents] < 0]).tolist()
    obsolete = [term for term in outside if triples.terms[term] == OBO_IN_OWL + "ObsoleteClass"]
    typed = triples.typed(OWL + "DeprecatedClass", OWL + "DeprecatedProperty")
    entities: Ints = entity_of[np.concatenate([typed, children[np.isin(parents, obsolete)]])]
    return entities[entities >= 0]
