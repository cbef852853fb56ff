"""An alignment as OWL or SKOS axioms, to load beside the two ontologies."""

import logging
import re
from collections.abc import Iterable, Iterator

from matcher.alignment.correspondence import Correspondence, MappingSet
from matcher.alignment.formats.rdf import XML_DECLARATION, escape_xml
from matcher.alignment.formats.values import SKOS_MATCHES
from matcher.ontology.vocabulary import OWL, RDF, RDFS, SKOS

Statement = tuple[str, str, str]
"""A subject IRI, a predicate as a prefixed name, and an object IRI."""

_PREFIXES = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "skos": SKOS}
_TYPES = {
    "class": "Class",
    "object-property": "ObjectProperty",
    "data-property": "DatatypeProperty",
    "individual": "NamedIndividual",
}
_PROPERTY_AXIOMS = {"=": "owl:equivalentProperty", "<": "rdfs:subPropertyOf"}
_AXIOMS = {
    "class": {"=": "owl:equivalentClass", "<": "rdfs:subClassOf"},
    "object-property": _PROPERTY_AXIOMS,
    "data-property": _PROPERTY_AXIOMS,
    "individual": {"=": "owl:sameAs"},
}
_UNSAFE_IN_TURTLE = re.compile(r'[\x00-\x20<>"{}|^`\\]')


def write_owl_xml(alignment: MappingSet) -> Iterator[str]:
    """Give the text of OWL bridge axioms in RDF/XML.

    :param alignment: The correspondences to write.
    """
    namespaces = "".join(f'\n    xmlns:{prefix}="{iri}"' for prefix, iri in _PREFIXES.items())
    yield f"{XML_DECLARATION}<rdf:RDF{namespaces}>\n<owl:Ontology/>\n"
    for subject, predicate, value in _owl_statements(alignment):
        yield (
            f'<rdf:Description rdf:about="{escape_xml(subject)}">'
            f'<{predicate} rdf:resource="{escape_xml(value)}"/></rdf:Description>\n'
        )
    yield "</rdf:RDF>\n"


def write_owl_turtle(alignment: MappingSet) -> Iterator[str]:
    """Give the text of OWL bridge axioms in Turtle.

    :param alignment: The correspondences to write.
    """
    return _turtle("[] a owl:Ontology .\n", _owl_statements(alignment))


def write_skos(alignment: MappingSet) -> Iterator[str]:
    """Give the text of SKOS mapping statements in Turtle.

    :param alignment: The correspondences to write.
    """
    return _turtle("", map(_skos_statement, alignment))


def _turtle(opening: str, statements: Iterable[Statement]) -> Iterator[str]:
    yield "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in _PREFIXES.items()) + "\n" + opening
    for subject, predicate, value in statements:
        yield f"<{_escape_turtle(subject)}> {predicate} <{_escape_turtle(value)}> .\n"


def _escape_turtle(iri: str) -> str:
    return _UNSAFE_IN_TURTLE.sub(lambda found: f"\\u{ord(found[0]):04X}", iri)


def _skos_statement(cell: Correspondence) -> Statement:
    return cell.source, f"skos:{SKOS_MATCHES[cell.relation]}", cell.target


def _owl_statements(alignment: MappingSet) -> Iterator[Statement]:
    """Logical axioms where the kind allows one; SKOS matches, which entail nothing, elsewhere."""
    if unknown := sum(not cell.kind for cell in alignment):
        logging.getLogger(__name__).warning(
            "%d mappings of unknown kind are written as SKOS matches", unknown
        )
    declared = {(iri, cell.kind): None for cell in alignment if cell.kind in _TYPES for iri in cell[:2]}
    for iri, kind in declared:
        yield iri, "rdf:type", OWL + _TYPES[kind]
    for cell in alignment:
        axioms = _AXIOMS.get(cell.kind, {})
        if cell.relation in axioms:
            yield cell.source, axioms[cell.relation], cell.target
        elif cell.relation == ">" and "<" in axioms:
            yield cell.target, axioms["<"], cell.source
        else:
            yield _skos_statement(cell)
