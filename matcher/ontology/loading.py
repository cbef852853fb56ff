"""From what the user names to an `Ontology`."""

import gzip
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import pyoxigraph

from matcher.ontology.model import Ontology
from matcher.ontology.triples import Triples, literal
from matcher.ontology.view import build_view


def load(
    source: str | PathLike[str] | Ontology, *, labels: Sequence[str] = (), synonyms: Sequence[str] = ()
) -> Ontology:
    if isinstance(source, Ontology):
        return source
    data = Path(source).read_bytes()
    data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    quads = pyoxigraph.parse(data, pyoxigraph.RdfFormat.RDF_XML, lenient=True, base_iri="urn:twinmap:")
    triples = Triples.of((_term(q.subject), q.predicate.value, _term(q.object)) for q in quads)
    return build_view(triples, str(source), labels=labels, synonyms=synonyms)


def _term(node):
    if type(node) is pyoxigraph.NamedNode:
        return node.value
    if type(node) is pyoxigraph.Literal:
        return literal(node.value, node.language or "", node.datatype.value)
    return "_:" + node.value
