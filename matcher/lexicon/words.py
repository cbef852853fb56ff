"""Turning a name into words, so that spellings of one word become one stem."""

import re
import unicodedata

import Stemmer

LONGEST_CODE = 8
STOP_WORDS = frozenset(("of", "the", "an", "to", "for", "in", "and", "at", "on", "has", "is"))

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    "[\u0900-\u109f]+"  # In these scripts, vowels are marks and not letters.
    rf"|[^\W\d_{_IDEOGRAPHS}]+|[{_IDEOGRAPHS}]|\d+(?:\.\d+)?(?:(?:st|nd|rd|th)\b)?"
    r"|\+|(?<=\w)#|[<>](?=[ =]*\d)|[≤≥]|(?<!\S)-(?=\d)|(?<=[\w(])-(?=$|\)| (?!and|or))"
)
_LEADING_ZEROS = re.compile(r"^0+(?=\d)")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_MARKS = re.compile("[\u0300-\u036f\u064b-\u0652]")
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=..)ies$", "y"),
        (r"(?<=ss|ch|sh|.x|to)es$|(?<![su])s$|(?<=us)es$|(?<=...a)e$", ""),
        (r"(?<=.)[ao](?=e[a-z]{2})|^o(?=e[a-z]{3})|(?<=...o)u(?=r)", ""),
        (r"(?<=..[bt])re$", "er"),
        (r"(?<=...[iy])s(?=e[dr]?$|ing$|ation)", "z"),
    )
]

_ROMAN = [
    tens + units
    for tens in ("", "x", "xx")
    for units in ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
]
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_NUMERALS = {
    word: str(number)
    for words in (_ROMAN[1:], _ORDINALS.split(), _CARDINALS.split())
    for number, word in enumerate(words, start=1)
    if word not in ("x", "xx")  # Far more often a letter than a number.
}
_ROMAN_WITH_LETTER = re.compile(r"(ii|iii|iv|vii|viii)([a-h])")
_GREEK = {chr(code): unicodedata.name(chr(code)).split()[-1].lower() for code in range(0x3B1, 0x3CA)}


def readable(name: str) -> str:
    """The name as a person would write it: `hasFirstName` and `has_first_name` get their spaces."""
    return (name if " " in name else _CAMEL_HUMP.sub(" ", name)).replace("_s_", "'s ").replace("_", " ")


def tokens(text: str) -> list[str]:
    """The words and numbers of a readable text, in lower case and without accents."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text))
    return _TOKEN.findall(text.casefold().replace("’", "'").replace("'s", "s"))


def spelled_out(token: str) -> tuple[str, ...]:
    """The token in one spelling: `II`, `2nd` and `two` are all `2`."""
    if token[0].isdigit():
        return (_LEADING_ZEROS.sub("", token.rstrip("stndrh")),)
    if subtype := _ROMAN_WITH_LETTER.fullmatch(token):
        return _NUMERALS[subtype[1]], subtype[2]
    return (_NUMERALS.get(token) or _GREEK.get(token) or token,)


def plain(word: str) -> str:
    """The word in the singular and in American spelling, as far as a few rules go."""
    if len(word) <= 3:
        return word
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word


def stems(words: list[str], language: str) -> list[str]:
    try:
        stemmer = Stemmer.Stemmer(language, 0)
    except KeyError:  # Snowball does not know the language.
        return words
    stemmed: list[str] = stemmer.stemWords(words)
    return stemmed


def order_matters(first: str, second: str) -> bool:
    """Whether two orders of the same words differ in their numbers' order, or in what leads `to` what."""
    left, right = (
        [part for token in tokens(text) for part in spelled_out(token)] for text in (first, second)
    )
    if "to" in left and "to" in right:
        before, after = set(left[: left.index("to")]), set(left[left.index("to") + 1 :])
        if before & set(right[right.index("to") + 1 :]) and after & set(right[: right.index("to")]):
            return True
    return [word for word in left if word[0].isdigit()] != [word for word in right if word[0].isdigit()]


def are_inverses(first: str, second: str) -> bool:
    """Whether two properties read in opposite directions: `has part`, `part of`; `pays`, `payed by`."""
    left, right = tokens(first), tokens(second)
    if (left[-1:] in (["of"], ["by"])) == (right[-1:] in (["of"], ["by"])):
        return False
    roots = [
        stems([word for word in side if word not in STOP_WORDS | {"by", "a"}], "en") for side in (left, right)
    ]
    return roots[0] == roots[1]


def is_code(name: str) -> bool:
    """Whether a name is an abbreviation or an identifier, which many things can share by chance."""
    return len(name) <= 2 or (
        len(name) <= LONGEST_CODE
        and " " not in name
        and name[1:] != name[1:].lower()
        and (sum(map(str.islower, name)) <= len(name) // 2)
    )
