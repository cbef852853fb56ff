"""Taking apart the long words of languages that write compounds as one."""

import re
from collections import Counter

from matcher.lexicon.names import Name
from matcher.ontology.model import NameKind

_COMPOUNDING = frozenset(("de", "nl", "sv", "da", "no", "nb", "nn", "fi", "et", "is", "af", "hu"))
_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST_HEAD, _SHORTEST_MODIFIER, _LONGEST_WORD = 5, 4, 60


def with_split_compounds(names: list[Name]) -> list[Name]:
    """Add `Früh Bronzezeit` beside `Frühbronzezeit`, where the ontology also uses `Bronzezeit` alone.

    :param names: One ontology's.
    """
    compounding = [name for name in names if name.language in _COMPOUNDING]
    known = Counter(word for name in compounding for word in _WORD.findall(name.text.lower()))

    def split(match: re.Match[str]) -> str:
        word = match[0]
        cuts = range(_SHORTEST_MODIFIER, min(len(word), _LONGEST_WORD) - _SHORTEST_HEAD + 1)
        cut = next((cut for cut in cuts if word[cut:].lower() in known), None)
        return word if cut is None else f"{word[:cut]} {word[cut:]}"

    variants = ((name, _WORD.sub(split, name.text)) for name in compounding)
    return names + [
        name._replace(text=text, kind=max(name.kind, NameKind.EXACT))
        for name, text in variants
        if text != name.text
    ]
