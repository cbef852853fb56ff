"""From OBO identifiers to IRIs, as OBO 1.4 and the OWL API have it."""

from matcher.ontology.syntaxes.problems import MAX_NAMESPACE, long_namespace
from matcher.ontology.vocabulary import DC, DC_TERMS, OBO, OBO_IN_OWL, OWL, RDF, RDFS, SKOS, XSD

_SCHEMES = ("http", "https", "ftp", "urn")
_PREFIXES = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": XSD, "skos": SKOS, "oboInOwl": OBO_IN_OWL}
_PREFIXES |= {"dc": DC, "dcterms": DC_TERMS, "terms": DC_TERMS}


class Identifiers(dict[str, str]):
    """Each identifier's IRI, worked out on first use."""

    def __init__(self, ontology: str, id_spaces: dict[str, str]) -> None:
        """Start with none worked out.

        :param ontology: The value of the `ontology` tag, or an empty string.
        :param id_spaces: The namespace of each declared prefix.
        """
        if max(map(len, [ontology, *id_spaces.values()])) > MAX_NAMESPACE:
            raise long_namespace()
        self._prefixes = _PREFIXES | id_spaces
        self.used_prefixes = dict(id_spaces)
        """The declared ones, and the usual ones of the identifiers so far."""
        self.ontology_iri = document_iri(ontology) if ontology else ""
        self._local = (ontology if ":" in ontology else OBO + (ontology or "TEMP")) + "#"

    def __missing__(self, identifier: str) -> str:
        prefix, colon, local = identifier.partition(":")
        if not colon:
            iri = self._local + identifier
        elif prefix in self._prefixes:
            iri = self._prefixes[prefix] + local
        elif prefix in _SCHEMES:
            iri = identifier
        else:
            iri = f"{OBO}{prefix}{'_#' if '_' in local else '_'}{local}"
            if prefix not in self.used_prefixes:
                self.used_prefixes[prefix] = f"{OBO}{prefix}_"
        self[identifier] = iri
        return iri


def document_iri(name: str) -> str:
    """Give the IRI that an `ontology` or `import` tag stands for.

    :param name: The tag's value.
    """
    if ":" in name:
        return name
    return OBO + name + ("" if name.endswith((".obo", ".owl")) else ".owl")
