"""Turning a name into words, so that the spellings of one word or number become one."""

import re
import unicodedata

import Stemmer

LONGEST_CODE = 8
LONGEST_SYMBOL = 2
"""Any name this short is a code, whatever its case."""

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    "|".join(
        (
            "[\u0900-\u109f]+",  # In these scripts, vowels are marks and not letters.
            rf"[^\W\d_{_IDEOGRAPHS}]+",
            f"[{_IDEOGRAPHS}]",
            r"\d+(?:\.\d+)?(?:(?:st|nd|rd|th)\b)?",  # 2.5, 2nd
            r"[+≤≥$€£¥₹%‰]|(?<=\w)#|[<>](?=[ =]*\d)",  # C#, < 5
            r"(?<!\S)-(?=\d)|(?<=[\w(])-(?=$|\)| (?!and|or))",  # A minus, as in -5 and CD8-, is no hyphen.
        )
    )
)
_NUMBER_MARK = re.compile(r"\d[.,]\d")
_THOUSANDS = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,-])")  # 1,000
_PADDED_MEASURE = re.compile(r"(?<![\w.])(\d+\.\d*?)0+(?= ?[^\W\d]| ?%)")  # 2.50 mm, but not version 1.10
_SLASH_IN_UNIT = re.compile(r"(?<![^\W\d])([A-Za-zµμ]{1,3}\d?) ?/ ?(?=[A-Za-zµμ]{1,3}(?![^\W\d]))(?!or\b)")
_LEADING_ZEROS = re.compile(r"^0+(?=\d)")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_MARKS = re.compile("[\u0300-\u036f\u064b-\u0652]")
_PLAIN_TEXT = re.compile(r"[A-Za-z ,.;:()]*+(?:(?<=[A-Za-z])-[A-Za-z][A-Za-z ,.;:()]*+)*+")
_PUNCTUATION = bytes.maketrans(b",.;:()-", b"       ")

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
_ROMAN_WITH_LETTER = re.compile(r"(ii|iii|iv|vii|viii|ix|i(?=[abc]))([a-h])")  # IIb, but not `id` or `via`
_GREEK = {chr(code): unicodedata.name(chr(code)).split()[-1].lower() for code in range(0x3B1, 0x3CA)}
_GREEK["λ"] = "lambda"  # Unicode spells it without the b.
GREEK_LETTERS = frozenset(_GREEK.values())


def readable(name: str) -> str:
    """Write a name as a person would.

    >>> readable("hasFirstName"), readable("has_first_name"), readable("mW")
    ('has First Name', 'has first name', 'mW')

    :param name: A label, or the end of an IRI.
    """
    humped = " " not in name and len(name) > LONGEST_SYMBOL
    return (_CAMEL_HUMP.sub(" ", name) if humped else name).replace("_s_", "'s ").replace("_", " ")


def tokens(text: str) -> list[str]:
    """Split a text into words, numbers and signs, in lower case and without accents.

    >>> tokens("Café's 1,000 CD8- at 2.50 km/h")
    ['cafes', '1000', 'cd', '8', '-', 'at', '2.5', 'km', 'per', 'h']

    :param text: What `readable` gave.
    """
    if _PLAIN_TEXT.fullmatch(text):  # Most are, and splitting them is several times faster.
        return text.encode().lower().translate(_PUNCTUATION).decode().split()
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'").replace("−", "-")
    if ("." in text or "," in text) and _NUMBER_MARK.search(text):
        text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
        text = _PADDED_MEASURE.sub(lambda number: number[1].rstrip("."), text)
    if "/" in text:
        text = _SLASH_IN_UNIT.sub(_per, text)
    return _TOKEN.findall(text.casefold().replace("'s", "s"))


def _per(slash: re.Match[str]) -> str:
    """`km/h` divides, and `T/NK` does not."""
    return slash[0] if slash[1].isupper() and slash.string[slash.end()].isupper() else f"{slash[1]} per "


def spelled_out(token: str) -> tuple[str, ...]:
    """Give a token in one spelling.

    >>> [spelled_out(token) for token in ("ii", "2nd", "two", "iva", "α")]
    [('2',), ('2',), ('2',), ('4', 'a'), ('alpha',)]

    :param token: One of those that `tokens` gave.
    """
    if token[0].isdigit():
        return (_LEADING_ZEROS.sub("", token.rstrip("stndrh")),)
    if subtype := _ROMAN_WITH_LETTER.fullmatch(token):
        return _NUMERALS[subtype[1]], subtype[2]
    return (_NUMERALS.get(token) or _GREEK.get(token) or token,)


def is_enumerator(word: str) -> bool:
    """Tell whether a word is a number, a sign or a letter, for which no other word can stand in.

    :param word: What `spelled_out` gave.
    """
    return not word[0].isalpha() or (len(word) == 1 and word.isascii()) or word in GREEK_LETTERS


def stems(words: list[str], language: str) -> list[str]:
    """Give Snowball's stems, or the words themselves in a language that it does not know.

    :param words: In lower case.
    :param language: Its code.
    """
    try:
        stemmer = Stemmer.Stemmer(language, 0)
    except KeyError:
        return words
    stemmed: list[str] = stemmer.stemWords(words)
    return stemmed


def is_code(name: str) -> bool:
    """Tell whether a name is an abbreviation or an identifier, which many things can share by chance.

    >>> [is_code(name) for name in ("MRI", "mg", "HbA1c", "Heart")]
    [True, True, True, False]

    :param name: In its own case.
    """
    return len(name) <= LONGEST_SYMBOL or (
        len(name) <= LONGEST_CODE
        and " " not in name
        and name[1:] != name[1:].lower()
        and (sum(map(str.islower, name)) <= len(name) // 2)
    )
