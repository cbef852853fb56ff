"""Names that have the same words, and yet read differently."""

import re

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.lexicon.english.phrases import DIRECTED, PARTICLES, STOP_WORDS, is_adjective
from matcher.lexicon.index import Lexicon
from matcher.lexicon.letter_case import CaseStyle, differ_in_case
from matcher.lexicon.words import spelled_out, stems, tokens
from matcher.ontology.model import NameKind

_PASSIVE = (["of"], ["by"])
_TWO_NOUNS = re.compile(r"[a-z]{3,} (?:of (?:the )?)?[a-z]{3,}", re.IGNORECASE)
_LATIN = ("us", "um", "ae", "is", "i")


def read_differently(lexicon: Lexicon, left: Ints, right: Ints, is_property: Mask) -> Mask:
    """Mark the pairs of names that folding made equal, although they name different things.

    :param lexicon: The names.
    :param left: One name of each pair.
    :param right: The other.
    :param is_property: Which pairs are of properties.
    """
    texts, style, found = lexicon.text, max(lexicon.case_styles), np.zeros(len(left), dtype=bool)
    same_letters = lexicon.spelling[left] == lexicon.spelling[right]
    coded = same_letters & (lexicon.is_code[left] | lexicon.is_code[right]) & ~is_property
    for pair in np.flatnonzero(coded).tolist():
        found[pair] = differ_in_case(texts[left[pair]], texts[right[pair]], style)
    if style is not CaseStyle.UPPER:  # An acronym such as COLD is not the word that it spells.
        is_acronym = lexicon.is_code & (lexicon.kind != NameKind.LABEL) & lexicon.has_words[lexicon.node]
        found |= coded & (
            is_acronym[left] & ~lexicon.is_code[right] | is_acronym[right] & ~lexicon.is_code[left]
        )
    for pair in np.flatnonzero(~same_letters & (lexicon.bag[left] == lexicon.bag[right])).tolist():
        names = left[pair], right[pair]
        both = texts[names[0]], texts[names[1]]
        found[pair] = order_matters(*both) or (
            are_inverses(*both)
            if is_property[pair]
            else differ_in_particle(*both) or _differ_in_head(lexicon, *names)
        )
    return found


def _differ_in_head(lexicon: Lexicon, first: int, second: int) -> bool:
    """`house boat` and `boat house`. Longer names, adjectives and Latin are often inverted harmlessly."""
    heads = lexicon.head[first], lexicon.head[second]
    if heads[0] == heads[1] or min(heads) < 0 or not lexicon.is_english:
        return False
    nouns = not any(is_adjective(word := lexicon.stem_text[head]) or word.endswith(_LATIN) for head in heads)
    return nouns and all(_TWO_NOUNS.fullmatch(lexicon.text[name]) for name in (first, second))


def order_matters(first: str, second: str) -> bool:
    """Tell whether two orders of the same words differ in their numbers and signs, or in a direction.

    >>> order_matters("metre per second", "second per metre"), order_matters("skull bone", "bone of skull")
    (True, False)

    :param first: A name.
    :param second: Another with the same words.
    """
    left, right = (
        [part for token in tokens(text) for part in spelled_out(token)] for text in (first, second)
    )
    for link in DIRECTED:
        if link in left and link in right:
            (before, after), (other_before, other_after) = _around(link, left), _around(link, right)
            if before & other_after and after & other_before:
                return True
    return [word for word in left if not word[0].isalpha()] != [w for w in right if not w[0].isalpha()]


def _around(link: str, words: list[str]) -> tuple[set[str], set[str]]:
    place = words.index(link)
    return set(words[:place]), set(words[place + 1 :])


def differ_in_particle(first: str, second: str) -> bool:
    """Tell whether a small last word sets two names apart.

    >>> differ_in_particle("check in", "check")
    True

    :param first: The name of something that is no property.
    :param second: Another with the same words, stop words aside.
    """
    left, right = tokens(first), tokens(second)
    return bool(PARTICLES & ((set(left[-1:]) - set(right)) | (set(right[-1:]) - set(left))))


def are_inverses(first: str, second: str) -> bool:
    """Tell whether two properties read in opposite directions.

    >>> are_inverses("has part", "part of"), are_inverses("reviews", "reviewed by")
    (True, True)

    :param first: A property's name.
    :param second: Another's.
    """
    left, right = tokens(first), tokens(second)
    if (left[-1:] in _PASSIVE) == (right[-1:] in _PASSIVE):
        return False
    small = STOP_WORDS | {"by", "a"}
    roots = [stems([word for word in side if word not in small], "en") for side in (left, right)]
    return roots[0] == roots[1]
