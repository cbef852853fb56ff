"""Telling a document's syntax from its first bytes, whatever the file is called."""

import re
from collections.abc import Callable, Iterator

from matcher.ontology.syntaxes import obo, obo_graphs, owl, owl_xml, problems, rdf_xml, turtle, xml_stream
from matcher.ontology.syntaxes.document import Document
from matcher.ontology.syntaxes.problems import Unreadable
from matcher.ontology.triples import Triple
from matcher.ontology.vocabulary import OWL, RDF

Reader = Callable[[Document], Iterator[Triple]]

_COMMENTS = re.compile(r"(?:\s++|[#!][^\r\n]*+)*+")
_TERM = r'(?:<[^<>\n]*+>|_:\S++|"(?:[^"\\]++|\\.)*+"(?:@[\w-]++|\^\^<[^<>\n]*+>)?)[ \t]*+'
_HTML = re.compile(
    r"(?:<\?xml[^>]*+>\s*+)?(?:<!--.*?-->\s*+)*+<(?:!doctype html|html|head|body)[\s>]", re.I | re.S
)
_XML = re.compile(r"<[?!]|<[\w.:-]++\s++[\w.:-]++\s*+=")
_READERS: list[tuple[str, Reader]] = [
    (r"(?:Prefix|Ontology)\s*+\(", owl.read_functional),
    (r"(?:Prefix|Ontology):|(?:Class|ObjectProperty|Individual):\s", owl.read_manchester),
    (r'\{\s*+(?=")(?s:.*?)"graphs"\s*+:\s*+\[', obo_graphs.read_obo_graphs),
    (r'(?:\[\s*+)?\{\s*+"', turtle.read_json_ld),
    (r"@|(?i:prefix|base|version)[\s<]", turtle.read_turtle),
    (
        r"\[(?i:Term|Typedef|Instance)\]|[A-Za-z][\w-]*+:(?s:.*?)[\r\n][ \t]*+\[(?i:Term|Typedef)\]",
        obo.read_obo,
    ),
    (r"(?:format-version|data-version|ontology):", obo.read_obo),
    (rf"(?:{_TERM}){{4}}\.", turtle.read_quads),
    (r"<[^<>\n]*+>|_:|\[|\{(?:\s++|#[^\n]*+)*+(?:[<\[(]|_:|\}\s*+\S)|(?i:graph)[\s<]", turtle.read_turtle),
]


def read(document: Document, *, deep: bool = False) -> Iterator[Triple]:
    """Give a document's triples.

    :param document: One in any syntax.
    :param deep: Whether an earlier reading of it raised `TooDeepForLibxml`.
    """
    allowed = characters = 0
    reader = _reader(document)
    if deep and reader is rdf_xml.read_rdf_xml:
        reader = rdf_xml.read_deep_rdf_xml
    for triple in reader(document):
        subject, predicate, value = triple
        characters += len(subject) + len(predicate) + len(value)
        if characters > allowed:
            allowed = problems.check_abbreviation(characters, document.size)
        yield triple


def _reader(document: Document) -> Reader:
    preview = document.preview()
    if not preview.strip():
        raise Unreadable("the file is empty; get or save it again")
    start = _COMMENTS.sub("", preview, count=1)
    if _HTML.match(start):
        raise Unreadable("this is an HTML page, not an ontology; download the raw file that it links to")
    if _XML.match(start):
        return _xml_reader(document)
    if start.startswith("version https://git-lfs"):
        raise Unreadable("this is a Git LFS pointer, not the ontology itself; run `git lfs pull`")
    for pattern, reader in _READERS:
        if re.match(pattern, start):
            return reader
    if re.match(r"[^\n]*\b(?:subject_id|SrcEntity)\b", start):
        raise alignment_given()
    raise _unknown()


def _xml_reader(document: Document) -> Reader:
    root = xml_stream.first_element(document.head)
    if root is None or root.tag == rdf_xml.ROOT:  # If it is broken, the reader says where.
        return rdf_xml.read_rdf_xml
    if str(root.tag).endswith("Alignment"):
        raise alignment_given()
    if root.tag == owl_xml.ROOT and f"{{{RDF}}}about" not in root.attrib:
        return owl_xml.read_owl_xml
    if {RDF, OWL} & set(root.nsmap.values()):
        return rdf_xml.read_rdf_xml
    raise _unknown()


def alignment_given() -> Unreadable:
    """Give the refusal of an alignment in place of an ontology."""
    return Unreadable("this is an alignment, not an ontology; name one of the two ontologies that it aligns")


def _unknown() -> Unreadable:
    return Unreadable(
        "not an ontology in a known syntax; save it as RDF/XML, Turtle, N-Triples, JSON-LD, OWL/XML, "
        "functional or Manchester syntax, OBO or OBO Graphs JSON"
    )
