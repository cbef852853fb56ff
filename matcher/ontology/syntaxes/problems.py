"""How readers refuse a document, and the limits past which they do."""

MAX_BYTES = 4 << 30
MAX_NESTING = 250
MAX_COMPRESSION = 500
"""Unpacked bytes per packed byte. Real ontologies stay under 100."""
FREE_BYTES = 32 << 20
"""What any file may expand to, however small it is."""


class Unreadable(Exception):
    """The cause and the way out. The loader adds the file's name."""


def malformed(syntax: str, cause: object) -> Unreadable:
    return Unreadable(
        f"not valid {syntax} ({str(cause)[:200]}); correct it or, if it was cut short, get it again"
    )


def too_deep() -> Unreadable:
    return Unreadable(f"nested more than {MAX_NESTING} levels deep; give the inner expressions names")
