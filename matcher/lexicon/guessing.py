"""Guessing the language of untagged names. Plain English is told without loading the identifier."""

import re
from collections.abc import Iterable

ENGLISH = "en"

_SAMPLE = 400  # names
_TOO_FEW, _FEW = 6, 25  # names; the identifier is often wrong about a few
_ENGLISH_WORDS = frozenset(("of", "the", "and", "with", "has", "by"))
_FOREIGN_WORDS = frozenset(
    (
        *("van", "het", "een", "voor", "met", "und", "der", "für", "mit", "von", "des", "du", "et", "en"),
        *("pour", "les", "del", "della", "di", "el", "los", "con", "och", "og", "av", "på"),
    )
)
"""Dutch has an `of` too, and Danish a `by`, so English has to outnumber these."""
_LEAST_ENGLISH_SHARE = 0.01
_ENGLISH_SPELLING = re.compile(r"th|wh|sh|ea(?!u)|ow|aw|ght|(?:y|ed|ness)$")
_LEAST_ENGLISH_SPELLING = 0.2  # share of words
_WIDESPREAD = frozenset(
    ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "no", "fi", "pl", "cs", "hu", "ro", "tr", "id")
)
_LEAD, _LEAD_PER_LETTER = 30, 0.15
"""In log-likelihood. A few learned English words pass for a Romance language, but seldom by more."""


def evident_language(texts: Iterable[str]) -> str:
    """Give English if the names plainly are, and otherwise an empty string. It costs next to nothing.

    :param texts: Readable names.

    >>> evident_language(["part of", "has author", "paper"]), evident_language(["Herz", "Leber"])
    ('en', '')
    """
    sample = [text.split() for text in _sample(texts)]
    english, foreign = (
        sum(not words.isdisjoint(name) for name in sample) for words in (_ENGLISH_WORDS, _FOREIGN_WORDS)
    )
    some = {word for name in sample for word in name}
    only_of = english == 1 and "of" in some and len(sample) >= _FEW
    if english > max(_LEAST_ENGLISH_SHARE * len(sample), foreign) and not only_of:
        return ENGLISH
    if len(sample) < _FEW and not foreign and all(map(str.isascii, some)):
        spelled = sum(bool(_ENGLISH_SPELLING.search(word)) for word in some)
        return ENGLISH if spelled >= _LEAST_ENGLISH_SPELLING * len(some) else ""
    return ""


def guess_language(texts: list[str]) -> str:
    """Give the code of the language that the names are most likely in; English, where it is a close call.

    :param texts: Readable names.
    """
    sample = _sample(texts)
    text = " ".join(sample)
    if evident_language(texts) or (len(sample) < _TOO_FEW and text.isascii()):
        return ENGLISH
    import py3langid  # It takes half a second to load.

    ranked: dict[str, float] = dict(py3langid.rank(text))
    if len(sample) < _FEW and _is_mostly_ascii(text):
        best = next(language for language in ranked if language in _WIDESPREAD)
        needed = (_LEAD + _LEAD_PER_LETTER * len(text)) / (1 if text.isascii() else 2)
        return best if ranked[best] - ranked[ENGLISH] > needed else ENGLISH
    # Technical English passes for Latin and the like, but English then comes close behind.
    return ENGLISH if text.isascii() and ENGLISH in list(ranked)[:2] else next(iter(ranked))


def _sample(texts: Iterable[str]) -> list[str]:
    plain = sorted(text.lower() for text in texts if text.replace(" ", "").isalpha())
    return plain[:: 1 + len(plain) // _SAMPLE]


def _is_mostly_ascii(text: str) -> bool:
    return 2 * len(text.encode("ascii", "ignore")) > len(text) + text.count(" ")
