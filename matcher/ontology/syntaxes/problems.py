"""How readers refuse a document, and the limits past which they do."""

MAX_BYTES = 4 << 30
"""Of one document, unpacked."""
FREE_BYTES = 64 << 20
"""What any file may expand to, however small it is."""
MAX_COMPRESSION = 500
"""Unpacked bytes per packed byte."""
MAX_ABBREVIATION = 100
"""Characters of triples per byte of a document, which prefixes and bases let grow."""
MAX_NAMESPACE = 1000
MAX_NESTING = 250
"""Of expressions and JSON-LD. RDF/XML and Turtle need no limit."""


class Unreadable(Exception):
    """The cause and the way out. The loader adds the file's name."""


class TooDeepForLibxml(Unreadable):
    """XML that a slower parser, which needs the whole document in memory, may still read."""


def malformed(syntax: str, cause: object) -> Unreadable:
    """Give the refusal of a document that breaks its syntax.

    :param syntax: What messages call the syntax.
    :param cause: The parser's complaint, which is cut to one short line.
    """
    shown = "".join(filter(str.isprintable, " ".join(str(cause)[:200].split())))
    return Unreadable(f"not valid {syntax} ({shown}); correct it or, if it was cut short, get it again")


def too_deep(limit: int = MAX_NESTING) -> Unreadable:
    """Give the refusal of a document that is nested too deeply.

    :param limit: The most levels allowed.
    """
    return Unreadable(f"nested more than {limit} levels deep; give the inner expressions names")


def long_namespace() -> Unreadable:
    """Give the refusal of a namespace that is too long."""
    return Unreadable(f"it has a namespace of over {MAX_NAMESPACE} characters; shorten it")


def too_large() -> Unreadable:
    """Give the refusal of a document that is too large."""
    return Unreadable(f"larger than the limit of {MAX_BYTES >> 30} GiB; split it into several ontologies")


def check_abbreviation(characters: int, size: int) -> int:
    """Refuse a document whose terms expand too far, or give the length that they may reach.

    :param characters: The length of its terms so far.
    :param size: The bytes read so far.
    """
    allowed = FREE_BYTES + MAX_ABBREVIATION * size
    if characters > allowed:
        raise Unreadable(f"its IRIs expand to over {MAX_ABBREVIATION} times its size; use shorter ones")
    return allowed
