"""XML of any size, a few top-level elements at a time, with nothing but the one document read."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from lxml import etree

from matcher.ontology.syntaxes.problems import (
    MAX_NAMESPACE,
    TooDeepForLibxml,
    Unreadable,
    long_namespace,
    malformed,
    too_deep,
)

Element = Any
"""lxml's stubs say that any of an element's strings may be bytes, which they never are."""
XML = "{http://www.w3.org/XML/1998/namespace}"
_LIBXML_DEPTH = 2048
_HARMLESS = ("WAR_NS_URI", "DTD_ID_REDEFINED", "DTD_XMLID_VALUE")


def first_element(head: bytes) -> Element | None:
    """Give a document's root element, if it can be found.

    :param head: The document's first bytes.
    """
    parser = _parser(None)
    with suppress(etree.XMLSyntaxError):
        for start in range(0, len(head := head.lstrip()), 4096):
            parser.feed(head[start : start + 4096])
            for element in _started(parser):
                return element.getroottree().getroot()
    return None


def pieces(chunks: Iterable[bytes], tag: str) -> Iterator[tuple[Element, list[Element]]]:
    """Give the root with those of its children that are new and complete, which are then freed.

    :param chunks: The document.
    :param tag: The root's expected name. A root of another name comes whole, as its own child.
    """
    parser = _parser(tag)
    root: Element = None
    try:
        for number, chunk in enumerate(chunks):
            parser.feed(chunk if number else chunk.lstrip())
            _check(parser)
            for element in _started(parser):
                root = element if element.getparent() is None else root
            if root is not None:
                yield root, root[:-1]
                del root[:-1]
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise malformed("XML", error) from error
    _check(parser)
    if root is None:
        raise malformed("XML", "it has no element")
    yield root, root[:] if root.tag == tag else [root]


def whole(chunks: Iterable[bytes]) -> Element:
    """Give the root of a document of any depth, as the standard library's parser reads it.

    :param chunks: The document.
    """
    from xml.etree import ElementTree

    parser: Any = ElementTree.XMLPullParser(("start", "start-ns"))
    root = None
    try:
        for number, chunk in enumerate(chunks):
            parser.feed(chunk if number else chunk.lstrip())
            for element in _started(parser):
                root = element if root is None else root
        parser.close()
    except (ElementTree.ParseError, ValueError) as error:
        raise malformed("XML", error) from error
    return root


def _parser(tag: str | None) -> Any:
    # Recovering lets namespaces be IRIs that are no URIs. `_check` raises the other errors.
    return etree.XMLPullParser(
        ("start", "start-ns"),
        tag=tag,
        recover=True,
        huge_tree=True,
        resolve_entities="internal",  # type: ignore[arg-type]
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
    )


def _started(parser: Any) -> Iterator[Element]:
    for event, item in parser.read_events():
        if event == "start":
            yield item
        elif len(item[1]) > MAX_NAMESPACE:  # lxml copies it into the name of each attribute.
            raise long_namespace()


def _check(parser: Any) -> None:
    for error in parser.feed_error_log.filter_from_errors():
        if "amplification" in error.message or error.type_name == "ERR_ENTITY_LOOP":
            raise Unreadable("its XML entities expand too far; save it without them")
        if "Excessive depth" in error.message:
            raise TooDeepForLibxml(*too_deep(_LIBXML_DEPTH).args)
        if error.type_name not in _HARMLESS:
            raise malformed("XML", f"line {error.line}: {error.message}")
