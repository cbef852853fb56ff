"""How far two values agree, each compared as what it is."""

from enum import IntEnum

import numpy as np
from rapidfuzz.distance import OSA, JaroWinkler, LCSseq
from rapidfuzz.process import cpdist

from matcher.core.arrays import Ints, pack, paired_sparse_dot, unpack
from matcher.instances.facts import Facts
from matcher.instances.literals import Sort, Value
from matcher.instances.profiles import Terms


class Level(IntEnum):
    """Degrees of agreement."""

    DIFFERENT = 0
    FAINT = 1
    ALIKE = 2
    NEAR = 3
    EQUAL = 4


_COSINES = (0.15, 0.4, 0.7)  # from which texts are faint, alike and near
_PROSE_COSINES = (0.03, 0.1, 0.4)  # the same for prose, which two writers never word alike
_PROSE, _SHORT = 10, 4  # words, of which the whole text counts as one
_SAME_WORD = 0.8  # Jaro-Winkler similarity
_QUOTIENTS = (0.75, 0.95, 0.9999)  # the same for the smaller number over the larger
_LEAST_FOR_A_SLIP = 5  # letters
_YEAR, _DAY = 4, 8  # digits of a date's key


def agreement(facts: Facts, terms: Terms, left: Ints, right: Ints) -> Ints:
    """Give the `Level` of each of some pairs of values.

    :param facts: It holds the values.
    :param terms: Their terms.
    :param left: Values.
    :param right: As many values.
    """
    distinct, place = np.unique(pack(np.minimum(left, right), np.maximum(left, right)), return_inverse=True)
    left, right = unpack(distinct)
    levels = np.full(len(distinct), int(Level.EQUAL))
    lower, higher = np.sort([facts.sort[left], facts.sort[right]], axis=0)
    unequal = facts.key[left] != facts.key[right]
    dates = unequal & (higher == Sort.DATE) & (lower > Sort.TEXT)
    numbers = unequal & (lower == Sort.NUMBER) & (higher == Sort.NUMBER)
    texts = unequal & (lower == Sort.TEXT)
    identifiers = unequal & ~dates & ~numbers & ~texts

    def keys(values: Ints) -> list[str]:
        return [facts.values[value].key for value in values.tolist()]

    levels[dates] = list(map(_of_dates, keys(left[dates]), keys(right[dates])))
    levels[numbers] = _of_numbers(keys(left[numbers]), keys(right[numbers]))
    levels[identifiers] = list(map(_of_identifiers, keys(left[identifiers]), keys(right[identifiers])))
    if texts.any():
        one, other = left[texts], right[texts]
        cosine = paired_sparse_dot(terms.spelled, one, other) / (terms.length[one] * terms.length[other])
        sizes = np.diff(terms.words.indptr)[np.array([one, other])]
        are_prose = (sizes > _PROSE).all(axis=0)
        by_words = np.where(are_prose, np.digitize(cosine, _PROSE_COSINES), np.digitize(cosine, _COSINES))
        for pair in np.flatnonzero((sizes <= _SHORT).all(axis=0) & (by_words > Level.DIFFERENT)).tolist():
            ours, theirs = facts.values[one[pair]], facts.values[other[pair]]
            if _has_own_word(ours, theirs) and _has_own_word(theirs, ours):
                by_words[pair] = Level.DIFFERENT
        levels[texts] = np.maximum(by_words, _of_spellings(keys(one), keys(other)))
    return levels[place]


def agreement_of_numbers(terms: Terms, left: Ints, right: Ints) -> Ints:
    """Compare the numbers within two texts, which tell `Symphony no. 5` from `Symphony no. 6`.

    The result is -1 where either has none, `DIFFERENT` or `FAINT` where each has one that the other lacks
    (the second if they share another), `ALIKE` where only one has more, and else `EQUAL`.

    :param terms: The values' terms.
    :param left: Values.
    :param right: As many values.
    """
    counts = np.diff(terms.numbers.indptr)
    fewer, more = np.sort([counts[left], counts[right]], axis=0)
    shared = np.zeros(len(left))
    shared[fewer > 0] = paired_sparse_dot(terms.numbers, left[fewer > 0], right[fewer > 0])
    cases = [fewer == 0, shared == 0, shared < fewer, shared < more]
    return np.select(cases, [-1, Level.DIFFERENT, Level.FAINT, Level.ALIKE], Level.EQUAL)


def _has_own_word(one: Value, other: Value) -> bool:
    """Whether it has a word that the other lacks, even misspelled or cut short, as `Greta Lindqvist` has."""
    theirs = other.words.split()
    return any(
        word not in other.key and not any(_are_one_word(word, each) for each in theirs)
        for word in one.words.split()
    )


def _are_one_word(one: str, other: str) -> bool:
    is_cut_short = one[0] == other[0] and LCSseq.similarity(one, other) == min(len(one), len(other))
    return is_cut_short or JaroWinkler.similarity(one, other) >= _SAME_WORD


def _of_dates(one: str, other: str) -> Level:
    if "/" in one + other:
        spans = [(key[:_YEAR], key.rpartition("/")[2][:_YEAR]) for key in (one, other)]
        overlap = max(first for first, _ in spans) <= min(last for _, last in spans)
        return Level.NEAR if overlap else Level.DIFFERENT
    one, other = sorted((one, other), key=len)
    if len(one) < _YEAR or one[:_YEAR] != other[:_YEAR]:
        slip = len(one) >= _DAY and OSA.distance(one, other) == 1
        return Level.FAINT if slip else Level.DIFFERENT
    swapped = one[:_YEAR] + one[_YEAR + 2 : _DAY] + one[_YEAR : _YEAR + 2]
    if other.startswith((one[:_DAY], swapped)):
        return Level.NEAR
    return Level.ALIKE if OSA.distance(one, other) == 1 else Level.FAINT


def _of_numbers(ones: list[str], others: list[str]) -> Ints:
    numbers = np.array([ones, others], dtype=float).reshape(2, -1)
    smaller, larger = np.sort(np.abs(numbers), axis=0)
    quotient = smaller / np.maximum(larger, 1e-300) * np.sign(numbers).prod(axis=0)
    return np.asarray(np.digitize(quotient, _QUOTIENTS))


def _of_identifiers(one: str, other: str) -> Level:
    one, other = sorted((one, other), key=len)
    if len(one) < _LEAST_FOR_A_SLIP:
        return Level.DIFFERENT
    if other.endswith(one.lstrip("0") or one):  # With a prefix, such as a country's dialling code.
        return Level.NEAR
    edits = OSA.distance(one, other, score_cutoff=2)
    return Level.ALIKE if edits == 1 else Level.FAINT if edits == 2 else Level.DIFFERENT


def _of_spellings(ones: list[str], others: list[str]) -> Ints:
    edits = cpdist(ones, others, scorer=OSA.distance, score_cutoff=1)
    length = np.fromiter(map(len, ones), np.int64, len(ones)), np.fromiter(map(len, others), np.int64)
    longer = np.maximum(*length)
    return np.where((edits <= 1) & (longer >= _LEAST_FOR_A_SLIP), Level.NEAR, Level.DIFFERENT)
