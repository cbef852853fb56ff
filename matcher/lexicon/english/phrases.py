"""The little grammar that a name needs: its small words, and which word says what the thing is."""

STOP_WORDS = frozenset(("of", "the", "an", "to", "for", "in", "and", "at", "on", "has", "is"))
FUNCTION_WORDS = STOP_WORDS | frozenset(
    [
        "a",
        "any",
        "are",
        "as",
        "be",
        "by",
        "from",
        "into",
        "it",
        "its",
        "or",
        "that",
        "this",
        "used",
        "which",
        "who",
        "with",
        "within",
    ]
)
"""What a sentence has beside the stop words of a name."""
UNSPECIFIC = frozenset(("unspecified", "nos"))
"""`Anemia, unspecified` is anemia."""
ENDS_HEAD_PHRASE = frozenset(
    ("of", "to", "for", "in", "at", "on", "with", "without", "by", "from", "due", "per", "caused", "type")
)
"""The head is the last word before any of these: `bone` in `long bone of leg`."""
PARTICLES = frozenset(("in", "on"))
"""Stop words that change the meaning when they come last: `check in`."""
DIRECTED = ("to", "per")
"""Words whose two sides cannot be exchanged."""

_ADJECTIVE_ENDINGS = (
    *("al", "ar", "ic", "ous", "ive", "ary", "ory", "ior", "oid", "ile", "ble"),
    *("ant", "ent", "ed", "ful", "less", "ian", "form"),
)
_SHORTEST_ADJECTIVE = 5


def is_adjective(word: str) -> bool:
    """Tell whether a word ends as adjectives do.

    >>> is_adjective("cervical"), is_adjective("boat")
    (True, False)

    :param word: In lower case.
    """
    return len(word) >= _SHORTEST_ADJECTIVE and word.endswith(_ADJECTIVE_ENDINGS)
