"""From what the user names to an `Ontology`."""

import gzip
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import pyoxigraph

from matcher.ontology.model import Ontology
from matcher.ontology.syntaxes.obo import read_obo
from matcher.ontology.triples import Triples, literal
from matcher.ontology.view import build_view


def load(
    source: str | PathLike[str] | Ontology,
    *,
    labels: Sequence[str] = (),
    synonyms: Sequence[str] = (),
    imports: str = "local",
    name: str | None = None,
) -> Ontology:
    if isinstance(source, Ontology):
        return source
    data = Path(source).read_bytes()
    data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    return build_view(_read(data), name or str(source), labels=labels, synonyms=synonyms)


def _read(data: bytes) -> Triples:
    if b"[Term]" in data[:100_000]:
        return read_obo(data)
    xml = b"xmlns" in data[:100_000]
    syntax = pyoxigraph.RdfFormat.RDF_XML if xml else pyoxigraph.RdfFormat.TURTLE
    quads = pyoxigraph.parse(data, syntax, lenient=True, base_iri="urn:twinmap:")
    return Triples.of((_term(q.subject), q.predicate.value, _term(q.object)) for q in quads)


def _term(node):
    if type(node) is pyoxigraph.NamedNode:
        return node.value
    if type(node) is pyoxigraph.Literal:
        return literal(node.value, node.language or "", node.datatype.value)
    return "_:" + node.value
