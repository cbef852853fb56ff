"""Functional and Manchester syntax, through Horned-OWL.

It refuses relative and invalid IRIs, and cannot write a property such as `.../123` as RDF/XML. So it is given
harmless aliases, and the IRIs are put back in its output.
"""

import re
from collections.abc import Iterator

from matcher.ontology.syntaxes.document import Document
from matcher.ontology.syntaxes.iris import resolve
from matcher.ontology.syntaxes.isolation import convert
from matcher.ontology.syntaxes.problems import MAX_NESTING, check_abbreviation, too_deep
from matcher.ontology.syntaxes.rdf_xml import read_rdf_xml
from matcher.ontology.triples import Triple, literal, split_literal
from matcher.ontology.vocabulary import OWL, RDF, RDFS, XSD

STANDARD = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD}
_STANDARD_IRI = re.compile(f"(?:{'|'.join(map(re.escape, STANDARD.values()))})[A-Za-z]{{0,40}}")
_ALIAS = "http://alias.invalid/"
_WITHOUT_CONTROLS = bytes(byte if byte >= 32 or byte in b"\t\n" else 32 for byte in range(256))
_PREFIX = re.compile(rb"Prefix\s*+[(:]\s*+([\w.-]*+):\s*+=?\s*+<(\w++:[^<>\s]*+)>")
_TOKEN = re.compile(
    rb'"(?:[^"\\]++|\\.)*+"?'
    rb'|<(?![=\s\d+-])(?P<iri>[^<>"\n]*+)>'
    rb"|(?P<comment>#[^\n]*+)"
    rb"|(?P<open>\()|(?P<close>\))"
    # Horned-OWL takes the `and` of `p max 1 and ...` for a class.
    rb"|(?P<count>\b(?:min|max|exactly)\s++\d++)(?=\s++(?:and|or)\s)",
    re.S,
)


def read_functional(document: Document) -> Iterator[Triple]:
    """Give the triples of OWL's functional syntax.

    :param document: The file.
    """
    return _read_text(document, "ofn", "OWL functional syntax", "Prefix({}:=<{}>) ")


def read_manchester(document: Document) -> Iterator[Triple]:
    """Give the triples of Manchester syntax.

    :param document: The file.
    """
    return _read_text(document, "omn", "Manchester syntax", "Prefix: {}: <{}> ")


class Aliases(dict[str, str]):
    """An alias ends in a letter, so that any local name after it makes an XML name."""

    def __init__(self, document: Document) -> None:
        """Start with none.

        :param document: The file, whose size limits the length of all its IRIs.
        """
        self._document = document
        self._iris: list[str] = []
        self._characters = 0

    def __missing__(self, iri: str) -> str:
        self._characters += len(iri)
        check_abbreviation(self._characters, self._document.size)
        self[iri] = alias = iri if _STANDARD_IRI.fullmatch(iri) else f"{_ALIAS}{len(self._iris)}/x"
        self._iris.append(iri)
        return alias

    def restore(self, rdf_xml: bytes) -> Iterator[Triple]:
        """Give the triples of Horned-OWL's output, with the original IRIs.

        :param rdf_xml: That output.
        """
        chunks = (rdf_xml[start : start + (1 << 18)] for start in range(0, len(rdf_xml), 1 << 18))
        for subject, predicate, value in read_rdf_xml(Document(chunks, _ALIAS)):
            yield self._original(subject), self._original(predicate), self._original(value)

    def _original(self, term: str) -> str:
        if term.startswith(_ALIAS):
            number, _, rest = term[len(_ALIAS) :].partition("/x")
            return self._iris[int(number)] + rest
        if term[0] == '"' != term[-1] and _ALIAS in term:
            text, language, datatype = split_literal(term)
            return literal(text, language, datatype and self._original(datatype))
        return term


def _read_text(document: Document, form: str, syntax: str, declaration: str) -> Iterator[Triple]:
    aliases = Aliases(document)
    depth = 0

    def rewrite(token: re.Match[bytes]) -> bytes:
        nonlocal depth
        kind = token.lastgroup
        if kind == "iri":
            iri = token["iri"].decode()
            return f"<{aliases[resolve(document.base, iri)]}>".encode()
        depth += (kind == "open") - (kind == "close")
        if depth > MAX_NESTING:
            raise too_deep()
        return b"" if kind == "comment" else token[0] + b" owl:Thing" * (kind == "count")

    implied = STANDARD | {"": aliases[document.base + "#"]}
    prefixes = "".join(declaration.format(*pair) for pair in implied.items()).encode()
    text = document.utf8().translate(_WITHOUT_CONTROLS)
    document.prefixes = {key.decode(): iri.decode() for key, iri in _PREFIX.findall(text)}
    data = prefixes + _TOKEN.sub(rewrite, text)
    return aliases.restore(convert(data, form, syntax, document.base))
