"""RDF/XML.

pyoxigraph's reader is barely faster from Python, accepts a truncated file, and refuses CDATA, other encodings
and the invalid `rdf:ID`s of real ontologies.
"""

from collections.abc import Callable, Iterator
from itertools import count, pairwise

from matcher.ontology.syntaxes.document import Document
from matcher.ontology.syntaxes.iris import resolve
from matcher.ontology.syntaxes.problems import malformed
from matcher.ontology.syntaxes.xml_stream import XML, Element, first_element, pieces, whole
from matcher.ontology.triples import Triple, literal
from matcher.ontology.vocabulary import BUILT_IN, RDF, TYPE

ROOT = f"{{{RDF}}}RDF"
_DESCRIPTION, _ITEM, _NIL = RDF + "Description", RDF + "li", RDF + "nil"
_ABOUT, _RESOURCE, _DATATYPE = (f"{{{RDF}}}{name}" for name in ("about", "resource", "datatype"))
_LANGUAGE, _BASE = XML + "lang", XML + "base"
_SYNTAX = {  # Early files wrote these without a namespace.
    spelling: name
    for name in ("about", "ID", "nodeID", "resource", "datatype", "parseType")
    for spelling in (name, f"{{{RDF}}}{name}")
} | {_LANGUAGE: "lang", _BASE: "base"}
_WEB = ("http://", "https://")

_Scope = tuple[str, str]
"""The base and the language in force."""


def read_rdf_xml(document: Document) -> Iterator[Triple]:
    """Give the triples of RDF/XML, as the document streams by.

    :param document: The file.
    """
    reader = _Reader()
    for root, nodes in pieces(document.chunks(), ROOT):
        yield from reader.read(nodes, _root_scope(root, document.base))
    document.prefixes = _prefixes(root)


def read_deep_rdf_xml(document: Document) -> Iterator[Triple]:
    """Give the triples of RDF/XML that is nested too deeply to stream, as Protégé 3 writes it.

    :param document: The file.
    """
    start, root = first_element(document.head), whole(document.chunks())
    if start is None:
        raise malformed("XML", "its first element comes too late")
    document.prefixes = _prefixes(start)
    return _Reader().read(list(root) if root.tag == ROOT else [root], _root_scope(start, document.base))


def _prefixes(root: Element) -> dict[str, str]:
    return {prefix or "": namespace for prefix, namespace in root.nsmap.items()}


def _root_scope(root: Element, base: str) -> _Scope:
    """Without a base, the default namespace is what editors mean by `#name`."""
    namespace = root.nsmap.get(None) or ""
    if namespace.endswith("#") and not namespace.startswith(BUILT_IN):
        base = resolve(base, namespace)
    return resolve(base, root.get(_BASE, "")), root.get(_LANGUAGE, "")


class _Names(dict[object, str]):
    """From lxml's `{namespace}name` to the IRI."""

    def __missing__(self, tag: object) -> str:
        namespace, _, name = str(tag).removeprefix("{").rpartition("}")
        iri = namespace + name
        if len(self) < 10_000:
            self[tag] = iri
        return iri


class _Reader:
    def __init__(self) -> None:
        self._names = _Names()
        self._blank: Callable[[], str] = map("_:b{}".format, count()).__next__
        self._waiting: list[tuple[Element, str, _Scope]] = []
        """Elements whose children are still to be read. A stack, as nesting may be deep."""

    def read(self, nodes: list[Element], outer: _Scope) -> Iterator[Triple]:
        """The commonest forms are spelled out here, because this loop is most of the loading time."""
        names, waiting = self._names, self._waiting
        for top in nodes:
            yield from self._node(top, outer)[1]
            while waiting:
                node, subject, scope = waiting.pop()
                items = 0
                for element in node:
                    predicate, attributes = names[element.tag], element.items()
                    if predicate == _ITEM:
                        predicate = f"{RDF}_{(items := items + 1)}"
                    key, value = attributes[0] if len(attributes) == 1 else ("", "")
                    if key == _RESOURCE:
                        yield (
                            subject,
                            predicate,
                            value if value.startswith(_WEB) else resolve(scope[0], value),
                        )
                    elif len(element) or (attributes and key != _LANGUAGE and key != _DATATYPE):
                        yield from self._property(subject, predicate, element, scope)
                    elif key == _DATATYPE:
                        datatype = value if value.startswith(_WEB) else resolve(scope[0], value)
                        yield subject, predicate, literal(element.text or "", "", datatype)
                    else:
                        yield subject, predicate, literal(element.text or "", value if key else scope[1])

    def _node(self, element: Element, scope: _Scope) -> tuple[str, list[Triple]]:
        """A node element's subject, and the triples of its start tag."""
        attributes = element.items()
        triples: list[Triple]
        if not attributes:
            subject, triples = self._blank(), []
        elif len(attributes) == 1 and attributes[0][0] == _ABOUT:
            subject, triples = resolve(scope[0], attributes[0][1]), []
        else:
            syntax, scope = _syntax(element, scope)
            if "ID" in syntax:
                syntax["about"] = "#" + syntax["ID"]
            subject = self._term(syntax, "about", scope)
            triples = self._attribute_triples(subject, element, scope)
        if (its_type := self._names[element.tag]) != _DESCRIPTION:
            triples.append((subject, TYPE, its_type))
        self._waiting.append((element, subject, scope))
        return subject, triples

    def _property(self, subject: str, predicate: str, element: Element, scope: _Scope) -> Iterator[Triple]:
        syntax, scope = _syntax(element, scope) if element.keys() else ({}, scope)
        form = syntax.get("parseType", "").rpartition(":")[2].lower()
        if form == "resource":
            self._waiting.append((element, node := self._blank(), scope))
            yield subject, predicate, node
        elif form == "collection":
            yield from self._collection(subject, predicate, element, scope)
        elif form or (len(element) and (element.text or "").strip()):  # Markup, of which we keep the text.
            yield subject, predicate, literal("".join(map(str, element.itertext())), scope[1])
        elif len(element):
            for child in element:
                node, triples = self._node(child, scope)
                yield subject, predicate, node
                yield from triples
        elif "resource" in syntax or "nodeID" in syntax or _has_only_properties(element):
            yield subject, predicate, (node := self._term(syntax, "resource", scope))
            yield from self._attribute_triples(node, element, scope)
        elif "datatype" in syntax:
            yield subject, predicate, literal(element.text or "", "", resolve(scope[0], syntax["datatype"]))
        else:
            yield subject, predicate, literal(element.text or "", scope[1])

    def _collection(self, subject: str, predicate: str, element: Element, scope: _Scope) -> Iterator[Triple]:
        cells = [*(self._blank() for _ in element), _NIL]
        yield subject, predicate, cells[0]
        for child, (cell, rest) in zip(element, pairwise(cells), strict=True):
            member, triples = self._node(child, scope)
            yield from (*triples, (cell, RDF + "first", member), (cell, RDF + "rest", rest))

    def _term(self, syntax: dict[str, str], key: str, scope: _Scope) -> str:
        if key in syntax:
            return resolve(scope[0], syntax[key])
        return "_:n" + syntax["nodeID"] if "nodeID" in syntax else self._blank()

    def _attribute_triples(self, subject: str, element: Element, scope: _Scope) -> list[Triple]:
        pairs = [(self._names[key], value) for key, value in element.items() if _is_property(key)]
        return [
            (subject, name, resolve(scope[0], value) if name == TYPE else literal(value, scope[1]))
            for name, value in pairs
        ]


def _syntax(element: Element, scope: _Scope) -> tuple[dict[str, str], _Scope]:
    syntax = {_SYNTAX[key]: value for key, value in element.items() if key in _SYNTAX}
    base = resolve(scope[0], syntax["base"]) if "base" in syntax else scope[0]
    return syntax, (base, syntax.get("lang", scope[1]))


def _is_property(attribute: str) -> bool:
    return attribute not in _SYNTAX and attribute.startswith("{") and not attribute.startswith(XML)


def _has_only_properties(element: Element) -> bool:
    return not (element.text or "").strip() and any(map(_is_property, element.keys()))
