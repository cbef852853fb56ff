"""Prefixes that editors put before many labels, and that are no part of the names."""

import re
from collections import Counter
from collections.abc import Sequence

_PREFIX = re.compile(r"(\[[^\]]{1,40}\]:?\s++|[^:\[(]{1,40}?(?::\s*+|\s[-–—|]\s++))(?=[^\W_])")
_MARKS = re.compile(r"[:\]]|\s[-–—|]\s")
_WORD = re.compile(r"[^\W\d_]+")
_EDITORIAL = frozenset(
    (
        *("draft", "proposed", "provisional", "candidate", "pending", "legacy", "imported", "internal"),
        *("term", "concept", "class", "category", "entry", "topic", "label", "name"),
    )
)
_LEAST_LABELS = 3
_NEARLY_ALL, _LEAST_FOR_ALL = 0.9, 4


def without_shared_prefixes(texts: list[str], labels: Sequence[str]) -> list[str]:
    """Remove what is set off before many labels, if it is about the entry and not about the thing.

    It is so if it is a phrase in capitals, is in square brackets, has only editors' words, or is on nearly
    every label. Any other, as in `fracture: femur`, may well say what the thing is.

    :param texts: One ontology's names.
    :param labels: Those of them that are labels.

    >>> labels = [f"NOT IN USE HERE: {name}" for name in ("gout", "mumps", "yaws")] + ["other yaws"]
    >>> without_shared_prefixes(labels, labels)
    ['gout', 'mumps', 'yaws', 'other yaws']
    """
    matches = map(_PREFIX.match, filter(_MARKS.search, labels))
    counts = Counter(match[1] for match in matches if match)
    everywhere = max(_NEARLY_ALL * len(labels), _LEAST_FOR_ALL)
    prefixes = tuple(
        prefix
        for prefix, count in counts.items()
        if count >= everywhere or (count >= _LEAST_LABELS and _is_about_the_entry(prefix))
    )
    if not prefixes:
        return texts
    return [_without(text, prefixes) if text.startswith(prefixes) else text for text in texts]


def _is_about_the_entry(prefix: str) -> bool:
    words = _WORD.findall(prefix)
    if not words or any(map(str.isdigit, prefix)):  # [18F] is part of a tracer's name.
        return False
    shouted = prefix.isupper() and len(words) > 1 and " " in prefix.strip(" :-–—|")
    bracketed = prefix[0] == "[" and len(words[0]) > 2
    return shouted or bracketed or _EDITORIAL.issuperset(map(str.lower, words))


def _without(text: str, prefixes: tuple[str, ...]) -> str:
    return text[max(len(prefix) for prefix in prefixes if text.startswith(prefix)) :] or text
