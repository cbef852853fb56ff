"""Turtle, N-Triples, TriG, N-Quads and JSON-LD, through pyoxigraph. Named graphs are merged."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from matcher.ontology.syntaxes.document import Document
from matcher.ontology.syntaxes.isolation import convert
from matcher.ontology.syntaxes.problems import MAX_NESTING, malformed
from matcher.ontology.triples import Triple, literal

_JSON_CONTEXT = re.compile(rb'"@context"\s*+:\s*+\[?\s*+\{((?:[^{}]++|\{[^{}]*+\})*+)')
_JSON_PREFIX = re.compile(rb'"([\w.-]++)"\s*+:\s*+"(https?:[^"\\]*+)(?<=[#/_])"')


def read_turtle(document: Document) -> Iterator[Triple]:
    """Give the triples of Turtle, N-Triples or TriG.

    :param document: The file.
    """
    return _read(document, RdfFormat.TRIG, "Turtle")


def read_quads(document: Document) -> Iterator[Triple]:
    """Give the triples of N-Quads.

    :param document: The file.
    """
    return _read(document, RdfFormat.N_QUADS, "N-Quads")


def read_json_ld(document: Document) -> Iterator[Triple]:
    """Give the triples of JSON-LD.

    :param document: The file.
    """
    data = document.json()
    converted = convert(data, "jsonld", "JSON-LD", document.base)
    if context := _JSON_CONTEXT.search(data):
        document.prefixes = {key.decode(): iri.decode() for key, iri in _JSON_PREFIX.findall(context[1])}
    return parsed(converted, RdfFormat.N_QUADS, "JSON-LD", document)


def _read(document: Document, form: RdfFormat, syntax: str) -> Iterator[Triple]:
    data = document.utf8()
    if data.count(b"<<") > MAX_NESTING:  # Deeply quoted triples would overflow the parser's stack.
        data, form = convert(data, form.file_extension, syntax, document.base), RdfFormat.N_QUADS
    return parsed(data, form, syntax, document)


def parsed(data: bytes, form: RdfFormat, syntax: str, document: Document) -> Iterator[Triple]:
    """Give the triples that pyoxigraph finds.

    :param data: The text to parse.
    :param form: Its syntax.
    :param syntax: What messages call the file's syntax.
    :param document: The file, which gives the base and takes the prefixes.
    """
    blanks: dict[object, str] = defaultdict(map("_:b{}".format, count()).__next__)  # Its names are random.
    try:
        parser = parse(data, form, base_iri=document.base, lenient=True)
        for quad in parser:
            node, value = quad.subject, quad.object
            subject = node.value if type(node) is NamedNode else blanks[node]
            if type(value) is NamedNode:
                yield subject, quad.predicate.value, value.value
            elif type(value) is Literal:
                language = value.language or ""
                datatype = "" if language else value.datatype.value
                yield subject, quad.predicate.value, literal(value.value, language, datatype)
            elif type(value) is BlankNode:
                yield subject, quad.predicate.value, blanks[value]
        document.prefixes |= parser.prefixes
    except SyntaxError as error:
        raise malformed(syntax, error.msg.removeprefix("Parser error at ")) from error
