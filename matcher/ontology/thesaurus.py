"""The hierarchy of a thesaurus, whether it is in SKOS's properties or in the thesaurus's own."""

import numpy as np
from scipy import sparse

from matcher.ontology.triples import Terms, Triples
from matcher.ontology.vocabulary import BUILT_IN, RDFS, SKOS, WIKIDATA_SUBCLASS
from matcher.ontology.wording import Wording, Words

_UP = frozenset(("broader", "hypernym", "oberbegriff"))
_DOWN = frozenset(("narrower", "hyponym", "unterbegriff"))
_TOPICS = frozenset(("concept", "term", "category", "topic", "class", "heading", "subject", "descriptor"))
_OUTWARD = frozenset(("match", "mapping", "external", "synonym", "than", "of"))
_CLOSURE = frozenset(("transitive", "extended"))


def broader_edges(triples: Triples, wording: Wording) -> Terms:
    """Give rows of (narrower, broader) terms. A link of a transitive closure counts if no others imply it.

    :param triples: The ontology's.
    :param wording: What it calls its predicates.
    """
    up = [SKOS + "broader", WIKIDATA_SUBCLASS, *wording.predicates(_leads_up)]
    down = [SKOS + "narrower", *wording.predicates(_leads_down)]
    for child, parent in triples.edges(RDFS + "subPropertyOf").tolist():
        if not triples.terms[child].startswith(BUILT_IN):
            up += [triples.terms[child]] * (triples.terms[parent] == SKOS + "broader")
            down += [triples.terms[child]] * (triples.terms[parent] == SKOS + "narrower")
    closing = {SKOS + "broaderTransitive", SKOS + "narrowerTransitive", *wording.predicates(_CLOSURE.__and__)}

    def edges(*, closure: bool) -> Terms:
        upward, downward = (
            triples.edges(*(iri for iri in iris if (iri in closing) == closure))
            for iris in ([*up, SKOS + "broaderTransitive"], [*down, SKOS + "narrowerTransitive"])
        )
        return np.concatenate([upward, downward[:, ::-1]])

    direct, closure = edges(closure=False), edges(closure=True)
    closure = closure[closure[:, 0] != closure[:, 1]]
    if not len(closure):
        return direct
    unplaced = closure[~np.isin(closure[:, 0], direct[:, 0])]
    size = len(triples.terms)
    wanted, known = (_matrix(rows, size) for rows in (unplaced, np.concatenate([direct, closure])))
    return np.concatenate([direct, np.column_stack((wanted > wanted @ known).nonzero())])


def _matrix(edges: Terms, size: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(edges), dtype=bool), edges.T), shape=(size, size))


def _leads_up(words: Words) -> bool:
    if words & _UP:
        return not words & _OUTWARD
    rest = words - _TOPICS
    return rest in ({"bt"}, {"subclass", "of"}, {"subcategory", "of"}) or (
        rest != words and rest in ({"parent"}, {"super"}, {"sub", "of"})
    )


def _leads_down(words: Words) -> bool:
    if words & _DOWN:
        return not words & _OUTWARD
    rest = words - _TOPICS
    return rest in ({"nt"}, {"subcategory"}) or (rest != words and rest in ({"child"}, {"sub"}))
