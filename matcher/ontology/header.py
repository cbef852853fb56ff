"""What an ontology's own file says of the whole: its version, its licence and its prefixes."""

from dataclasses import dataclass, field

import numpy as np

from matcher.ontology.triples import Triples, text_of
from matcher.ontology.vocabulary import LICENCES, OWL, SKOS, VERSIONS

_VANN = "http://purl.org/vocab/vann/"


@dataclass(frozen=True)
class Header:
    """Each text is empty where the file does not say."""

    version_iri: str = ""
    version: str = ""
    licence: str = ""
    """An IRI, or the file's own words."""
    prefixes: dict[str, str] = field(default_factory=dict)
    """From each prefix that the file declares or prefers to its namespace. The default prefix is empty."""


def read_header(triples: Triples) -> Header:
    """Read what is said of the ontology or, in a thesaurus that declares none, of its concept scheme.

    :param triples: Those of the ontology's own file, without its imports.
    """
    declared = triples.typed(OWL + "Ontology")
    own = declared[[triples.terms[term] == triples.ontology_iri for term in declared.tolist()]]
    subjects = np.concatenate([own if len(own) else declared, triples.typed(SKOS + "ConceptScheme")])

    def first(*predicates: str) -> str:
        for predicate in predicates:
            edges = triples.edges(predicate)
            terms = (triples.terms[term] for term in edges[np.isin(edges[:, 0], subjects), 1].tolist())
            if texts := [text_of(term) for term in terms if not term.startswith("_:")]:
                return min(texts)
        return ""

    prefix, namespace = first(_VANN + "preferredNamespacePrefix"), first(_VANN + "preferredNamespaceUri")
    # The file's own declarations hold, since its CURIEs are written with them.
    prefixes = ({prefix: namespace} if prefix and namespace else {}) | triples.prefixes
    return Header(first(OWL + "versionIRI"), first(*VERSIONS), first(*LICENCES), prefixes)
