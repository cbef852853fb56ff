"""Choosing one definition for each entity, among texts of several properties and languages."""

import re
from collections import Counter
from typing import NamedTuple

_LETTER = re.compile(r"[^\W\d_]")
_MID_SENTENCE = re.compile(r"[,;:)\]]|\.(?!\w)")  # What is left of a text that was split at its markup.
_NEARLY_ALL = 0.8  # share of the defined entities


class Description(NamedTuple):
    """A text that may be an entity's definition."""

    entity: int
    rank: int
    """That of its property, of which the best has the lowest."""
    language: str
    text: str


def choose_definitions(descriptions: list[Description]) -> dict[int, str]:
    """Give each entity its best text: in the file's usual language, whole, and of the best property.

    A text without a letter is no definition. Nor is one in a stray language, where nearly all entities are
    defined in another: it would make equal entities look different.

    :param descriptions: All those of one ontology.

    >>> choose_definitions([Description(7, 0, "", ")."), Description(7, 1, "", "A pump.")])
    {7: 'A pump.'}
    """
    worded = [each for each in descriptions if _LETTER.search(each.text)]
    if not worded:
        return {}
    counts = Counter(language for _, language in {(each.entity, each.language or "en") for each in worded})
    most = max(counts.values())
    usual = "en" if counts["en"] >= _NEARLY_ALL * most else max(sorted(counts), key=counts.__getitem__)
    if counts[usual] >= _NEARLY_ALL * len({each.entity for each in worded}):
        worded = [each for each in worded if each.language in (usual, "", "en")]

    def precedence(each: Description) -> tuple[bool, bool, int, int, str]:
        foreign, fragment = each.language not in (usual, ""), bool(_MID_SENTENCE.match(each.text))
        return foreign, fragment, each.rank, -counts[each.language or "en"], each.text

    chosen: dict[int, str] = {}
    for each in sorted(worded, key=precedence):
        chosen.setdefault(each.entity, each.text)
    return dict(sorted(chosen.items()))
