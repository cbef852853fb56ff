"""Telling codes and serial numbers, which two files share by chance, from names that have a number."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Mask

_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d_]")
_NUMBERED = re.compile(r"(\D*+)(\d[\d._:-]*+)")  # MA_0001, person12, A01.1
_LAST_NUMBER = re.compile(r"(?<!\d)\d++$")
_HASH = re.compile(r"(?<![a-z\d])(?=[a-f]*+\d)[a-f\d]{8,}+(?![a-z])", re.I)  # 81cfa6e0, or a UUID's start
_RANDOM = re.compile(r"(?!.*[a-z]{5})(?=.*\d{5}|.*\d\D++\d)[A-Za-z\d]{8,}")  # pcrtSu7E2Qh0Xv
_EMPTY_WORDS = frozenset(
    (
        *("id", "item", "entity", "entry", "class", "concept", "term", "node", "instance", "individual"),
        *("record", "row", "resource", "property", "code", "genid", "person", "patient", "user", "sample"),
    )
)
_LONG_NUMBER = 5  # digits; a year or a model number has fewer
_LONG_SERIES = 100
_LEAST_RANDOM = 0.3


class _Numbered(NamedTuple):
    stem: str
    number: str

    @property
    def is_coded(self) -> bool:
        return len(self.stem) <= 2 or (self.stem.isupper() and self.stem.isalpha())

    @property
    def says_nothing(self) -> bool:
        return self.stem.lower() in _EMPTY_WORDS

    @property
    def digits(self) -> int:
        return sum(map(str.isdigit, self.number))


def serial_labels(texts: Sequence[str]) -> Mask:
    """Mark the labels that only identify. One like `CD4` or `rib 2` is a name, unless most are of its series.

    :param texts: The labels of one ontology.

    >>> serial_labels(["RID1", "RID2", "RID3", "rib 2", "104"]).tolist()
    [True, True, True, False, True]
    """
    serial, numbered = _parsed(texts)
    # A classification's codes run through the alphabet, and are still one series.
    series = {place: "A" if len(each.stem) == 1 else each.stem for place, each in numbered.items()}
    sizes = Counter(series.values())
    for place, each in numbered.items():
        size = sizes[series[place]]
        prevails = size >= max(2, len(texts) / 2) or size >= max(_LONG_SERIES, len(texts) / 10)
        padded = each.digits >= _LONG_NUMBER and each.number[0] == "0" and " " not in texts[place]
        serial[place] |= padded or (prevails and (each.is_coded or each.says_nothing))
    return serial


def serial_local_names(texts: Sequence[str], individual: Mask) -> Mask:
    """Mark the ends of IRIs that only identify. A number there is more often a serial one than in a label.

    :param texts: The last part of each IRI of one ontology.
    :param individual: Which of them are individuals, which are often called by their type and a number.

    >>> serial_local_names(["MA_0001", "Rib_1", "Rib_2", "CO2"], np.zeros(4, dtype=bool)).tolist()
    [True, False, False, False]
    """
    serial, numbered = _parsed(texts)
    sizes = Counter(each.stem for each in numbered.values())
    in_series = np.zeros(len(texts), dtype=bool)
    for place, each in numbered.items():
        size = sizes[each.stem]
        in_series[place] = size > 1
        serial[place] |= (
            each.says_nothing
            or size >= _LONG_SERIES
            or (each.digits >= _LONG_NUMBER and each.stem.islower())
            or (each.digits > 2 and each.number[0] == "0")
            or (each.digits > 3 and size > 2 and each.stem.isalpha())
            or (each.is_coded and (size > 1 or each.digits > 2 or each.stem.islower()))
        )
    # An individual's series may have a number of its own, as in `shop1-item70`.
    numbered_twice = {
        place: _LAST_NUMBER.sub("", texts[place])
        for place in np.flatnonzero(individual).tolist()
        if place not in numbered and texts[place][-1:].isdigit()
    }
    sizes = Counter(numbered_twice.values())
    in_series[list(numbered_twice)] = [sizes[stem] > 1 for stem in numbered_twice.values()]
    if 2 * (in_series & individual).sum() >= individual.sum():
        serial |= in_series & individual
    return serial | _random(texts)


def _random(texts: Sequence[str]) -> Mask:
    """Made-up strings. Where many of one length plainly are, so are the rest of that length."""
    random = np.array([bool(_RANDOM.fullmatch(text)) for text in texts], dtype=bool)
    lengths = np.array([len(text) * text.isalnum() for text in texts], dtype=np.int64)
    plainly = np.bincount(lengths, random)
    usual = (plainly > 1) & (plainly >= _LEAST_RANDOM * np.bincount(lengths))
    mask: Mask = random | usual[lengths]
    return mask


def _parsed(texts: Sequence[str]) -> tuple[Mask, dict[int, _Numbered]]:
    """Which texts are bare numbers or hashes; and, by position, the others that end in their only number."""
    serial, numbered = np.zeros(len(texts), dtype=bool), {}
    for place, text in enumerate(texts):
        if not _DIGIT.search(text):
            continue
        if not _LETTER.search(text) or (" " not in text and _HASH.search(text)):
            serial[place] = True
        elif match := _NUMBERED.fullmatch(text):
            numbered[place] = _Numbered(match[1].strip(" _:.-#"), match[2])
    return serial, numbered
