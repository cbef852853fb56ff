"""Reading a literal as what it is: a date, a number, an identifier or a text."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from matcher.lexicon.words import spelled_out, tokens


class Sort(IntEnum):
    """What a value is. Its own look decides, since files are careless with datatypes."""

    TEXT = 0
    IDENTIFIER = 1
    NUMBER = 2
    DATE = 3


class Value(NamedTuple):
    """A literal without the accidents of its spelling."""

    sort: Sort
    key: str
    """Equal for equal values. A date's is its digits from the year down, and a period's is `1715/1719`."""
    words: str
    """Its normalised words, with spaces between them."""


_LONGEST_TEXT = 600  # characters
_LONGEST_SCALAR = 40  # characters
_LONGEST_QUANTITY = 5  # digits; a longer whole number labels a thing more often than it measures one
_MONTH_NAMES = (  # English, French, German, Spanish, Italian, Portuguese and Dutch
    "january jan janvier januar enero gennaio janeiro januari",
    "february feb fevrier februar febrero febbraio fevereiro februari",
    "march mar mars marz marzo marco maart",
    "april apr avril abril aprile",
    "may mai mayo maggio maio mei",
    "june jun juin juni junio giugno junho",
    "july jul juillet juli julio luglio julho",
    "august aug aout agosto augustus",
    "september sep sept septembre septiembre settembre setembro",
    "october oct octobre oktober octubre ottobre outubro",
    "november nov novembre noviembre novembro",
    "december dec decembre dezember diciembre dicembre dezembro",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_DATE_FILLERS = frozenset(("of", "de", "er", "the"))
_YEAR_FIRST = re.compile(
    r"\+?(\d{4})([-/.])(\d\d?)(?:\2(\d\d?))?(?:[T ](\d\d:\d\d)(:\d\d)?[.\d]*)? ?(?:Z|[+-]\d\d:?\d\d)?"
)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_END = r"(1\d{3}|20\d\d)(?:-?([01]\d)(?:-?[0-3]\d)?)?"
_PERIOD = re.compile(rf"{_END} ?[-/\N{{EN DASH}}] ?{_END}")
_ALL_DIGITS = re.compile(r"(1[5-9]\d\d|20\d\d)(\d\d)(\d\d)")
_NUMBER = re.compile(
    r"[$€£¥]? ?([+-]?(?:\d{1,3}(?:,\d{3})+|\d+)?(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})?) ?[$€£¥%]?"
)
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[^\W\d_]{5}")


def read_value(text: str) -> Value:
    """Normalise a literal.

    >>> read_value("7 March 1916").key == read_value("1916-03-07").key
    True
    >>> read_value("$1,200.00").key, read_value("(310) 274-1893").key
    ('1200', '3102741893')

    :param text: The literal's text.
    """
    text = text.strip()[:_LONGEST_TEXT]
    words = tokens(text)
    if len(text) <= _LONGEST_SCALAR and _DIGIT.search(text):
        if scalar := _date(text, words) or _period(text) or _number(text):
            return scalar
        if not _LETTERS.search(text) and 2 * len(_DIGIT.findall(text)) >= sum(map(len, words)):
            key = "".join(filter(str.isalnum, "".join(words)))
            return Value(Sort.IDENTIFIER, key, " ".join(map(_spelled_out, words)))
    spaced = " ".join(map(_spelled_out, words))
    return Value(Sort.TEXT, spaced.replace(" ", ""), spaced)


@lru_cache(maxsize=1 << 16)
def _spelled_out(word: str) -> str:
    return " ".join(spelled_out(word))


def _date(text: str, words: list[str]) -> Value | None:
    time = ""
    if found := _YEAR_FIRST.fullmatch(text):
        if found[2] == "." and not found[4]:  # A decimal number.
            return None
        year, month, day = int(found[1]), int(found[3]), int(found[4] or 0)
        time = ((found[5] or "") + (found[6] or "")).replace(":", "").ljust(6, "0")
    elif found := _YEAR_LAST.fullmatch(text):
        year, (month, day) = int(found[4]), (int(found[3]), int(found[1]))
        month, day = (day, month) if month > len(_MONTH_NAMES) else (month, day)
    elif found := _ALL_DIGITS.fullmatch(text):
        year, month, day = map(int, found.groups())
    elif parts := _written_date(words):
        year, month, day = parts
    else:
        return None
    if not 1 <= month <= len(_MONTH_NAMES) or day > 31:
        return None
    key = f"{year:04}{month:02}" + (f"{day:02}" if day else "") + (time if time.strip("0") else "")
    # Files differ on whether the day or the month comes first, so one word stands for both readings.
    return Value(Sort.DATE, key, f"{year} {year}d{min(month, day)}d{max(month, day)}")


def _period(text: str) -> Value | None:
    """One that lies within a year is that year, or that month."""
    if not (found := _PERIOD.fullmatch(text)) or found[1] > found[3]:
        return None
    first, month, last, last_month = found.groups("")
    if first < last:
        return Value(Sort.DATE, f"{first}/{last}", f"{first} {last}")
    return Value(Sort.DATE, first + month * (month == last_month), first)


def _written_date(words: list[str]) -> tuple[int, int, int] | None:
    months = [_MONTHS[word] for word in words if word in _MONTHS]
    if len(months) != 1:
        return None
    rest = [word.rstrip("stndrh") for word in words if word not in _MONTHS and word not in _DATE_FILLERS]
    years, days = [word for word in rest if len(word) == 4], [word for word in rest if len(word) != 4]
    if len(years) != 1 or len(days) > 1 or not all(map(str.isdecimal, rest)):
        return None
    return int(years[0]), months[0], int(days[0]) if days else 0


def _number(text: str) -> Value | None:
    found = _NUMBER.fullmatch(text)
    if not found or not _DIGIT.match(digits := found[1].lstrip("+-.,")):
        return None
    if digits.isdecimal() and len(digits) > _LONGEST_QUANTITY:
        return Value(Sort.IDENTIFIER, digits, digits.lstrip("0") or "0")
    key = f"{float(_THOUSANDS.sub('', found[1]).replace(',', '.')):.12g}"
    return Value(Sort.NUMBER, key, key)
