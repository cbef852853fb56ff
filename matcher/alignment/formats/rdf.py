"""The Alignment format. Many such files are not valid RDF/XML, so an XML parser reads them."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import quote, urljoin

from lxml import etree

from matcher.alignment.correspondence import Correspondence, MappingSet
from matcher.alignment.formats.values import parse_confidence, parse_relation
from matcher.alignment.iris import checked_namespace
from matcher.errors import InputError
from matcher.ontology.vocabulary import RDF, XSD

# Bio-ML's scorer finds no cells without the final `#`; MELT reads both forms.
NAMESPACE = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"
XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'

_BARE_AMPERSAND = re.compile(rb"&(?!#?[\w.-]+;)")
_UNSAFE_IN_XML = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_RESOURCE = f"{{{RDF}}}resource"
_HEADER_FIELDS = ("onto1", "onto2", "uri1", "uri2")
# RDF libraries write a cell as an `rdf:Description`.
_WATCHED = [f"{{*}}{tag}" for tag in ("Alignment", "Cell", "Description", *_HEADER_FIELDS)]


def read_rdf(data: bytes, name: str, *, skip_faulty_cells: bool = False) -> MappingSet:
    """Read the Alignment format.

    :param data: The file's bytes.
    :param name: What messages call it.
    :param skip_faulty_cells: Warn of a cell with an unknown relation or confidence, and go on.
    """
    try:
        try:
            return _parse(data, name, skip_faulty_cells)
        except etree.XMLSyntaxError:
            # Several matchers leave the `&` of an IRI unescaped.
            return _parse(_BARE_AMPERSAND.sub(b"&amp;", data), name, skip_faulty_cells)
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        raise InputError(f"{name}: the XML is broken or cut short ({cause}); export it again") from error


def _parse(data: bytes, name: str, skip_faulty_cells: bool) -> MappingSet:
    cells: list[Correspondence | None] = []
    header: dict[str, str] = {}
    faults = []
    elements = etree.iterparse(
        io.BytesIO(data), tag=_WATCHED, resolve_entities="internal", remove_comments=True, remove_pis=True
    )
    for _, element in elements:
        tag = _local(element.tag)
        if tag in (*_HEADER_FIELDS, "Alignment"):
            header.setdefault(tag, _ontology_iri(element))
        elif tag == "Cell" or element.find("{*}entity1") is not None:
            try:
                cells.append(_read_cell(element))
            except ValueError as error:
                faults.append(f"{name}: line {element.sourceline}: {error}")
                if not skip_faulty_cells:
                    raise InputError(faults[0]) from error
            element.clear()
    if faults:
        logging.getLogger(__name__).warning("left out %d faulty cells, such as %s", len(faults), faults[0])
    if not cells and "Alignment" not in header:
        raise InputError(f"{name}: this XML holds no Alignment element; is it an ontology? Give an alignment")
    source, target = (header.get(f"uri{side}") or header.get(f"onto{side}", "") for side in "12")
    return MappingSet(_complete(cells, name), source, target)


def _complete(cells: list[Correspondence | None], name: str) -> tuple[Correspondence, ...]:
    kept = tuple(filter(None, cells))
    if cells and not kept:
        raise InputError(
            f"{name}: no cell names two entities; give an alignment of level 0, not complex EDOAL"
        )
    if left_out := len(cells) - len(kept):
        logging.getLogger(__name__).warning(
            "%s: left out %d cells without two named entities", name, left_out
        )
    return kept


def _read_cell(cell: etree._Element) -> Correspondence | None:
    fields = {_local(key): str(value) for key, value in cell.items()}
    for child in cell:
        tag = _local(child.tag)
        if tag in ("entity1", "entity2"):
            fields[tag] = _entity_iri(child)
        elif tag in ("relation", "measure") and not _is_extension(child, cell):
            fields[tag] = child.get(_RESOURCE) or child.text or ""
    if not (fields.get("entity1") and fields.get("entity2")):
        return None
    relation, measure = (
        parse_relation(fields.get("relation", "")),
        parse_confidence(fields.get("measure", "")),
    )
    return Correspondence(fields["entity1"], fields["entity2"], relation, measure)


def _is_extension(child: etree._Element, cell: etree._Element) -> bool:
    namespace = child.tag.rpartition("}")[0]
    return not ("/alignment" in namespace or cell.tag.startswith(namespace))


def _entity_iri(element: etree._Element) -> str:
    iri = (element.get(_RESOURCE) or _named(element)).strip()
    return iri if ":" in iri or not iri else urljoin(checked_namespace(element.base or ""), iri)


def _ontology_iri(element: etree._Element) -> str:
    iri = _named(element).strip()
    return iri if ":" in iri else ""  # Some tools write `null`, or a nickname.


def _named(element: etree._Element) -> str:
    """What an element points to: by an attribute, by its one nested node, or as text."""
    for node in (element, *islice(element.iterchildren(), 1)):
        for key, value in node.items():
            if _local(key) in ("resource", "about"):
                return str(value)
    return element.text or ""


def _local(name: str | bytes) -> str:
    return str(name).rpartition("}")[2]


def escape_xml(iri: str) -> str:
    """Make an IRI fit for an XML attribute.

    Control characters cannot stand in XML at all, so they are percent-encoded.

    :param iri: Any IRI, valid or not.
    """
    return _UNSAFE_IN_XML.sub(lambda found: _ESCAPES.get(found[0]) or quote(found[0]), iri)


def write_rdf(alignment: MappingSet) -> Iterator[str]:
    """Give the text of a file in the Alignment format.

    :param alignment: The correspondences to write.
    """
    yield f'{XML_DECLARATION}<rdf:RDF xmlns="{NAMESPACE}" xmlns:rdf="{RDF}">\n'
    yield "<Alignment>\n  <xml>yes</xml>\n  <level>0</level>\n  <type>??</type>\n"
    for tag, iri in (("onto1", alignment.source_iri), ("onto2", alignment.target_iri)):
        if iri:
            yield f'  <{tag}><Ontology rdf:about="{escape_xml(iri)}"/></{tag}>\n'
    for cell in alignment:
        yield (
            "  <map>\n    <Cell>\n"
            f'      <entity1 rdf:resource="{escape_xml(cell.source)}"/>\n'
            f'      <entity2 rdf:resource="{escape_xml(cell.target)}"/>\n'
            f"      <relation>{escape_xml(cell.relation)}</relation>\n"
            f'      <measure rdf:datatype="{XSD}float">{cell.confidence}</measure>\n'
            "    </Cell>\n  </map>\n"
        )
    yield "</Alignment>\n</rdf:RDF>\n"
