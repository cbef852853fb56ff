"""Names that look alike and mean different things, which vectors put close together."""

import re
from collections import Counter

import numpy as np

from matcher.comparison.leftovers import Leftovers
from matcher.comparison.word_alignment import WordAligner
from matcher.core.arrays import Mask
from matcher.lexicon.english.relations import NEGATIONS, REMAINDERS
from matcher.lexicon.index import Lexicon
from matcher.lexicon.order import are_inverses, read_differently
from matcher.lexicon.words import is_code

_CAPITALS = re.compile(r"[A-Z](?<![^\W\d].)[A-Z]{1,4}(?![^\W\d])")  # A first letter is found fast.
_MOSTLY = 0.8  # share of a stem's uses
_SYNONYMOUS = 0.9  # likeness
_LAST_BRACKET = re.compile(r"(.+) \((.+)\)")


class Contradictions:
    """Finds what rules out a pair of a task's names."""

    def __init__(self, lexicon: Lexicon, aligner: WordAligner, is_property: Mask) -> None:
        self._lexicon = lexicon
        self._aligner = aligner
        self._is_property = is_property
        self._is_symbol = _symbols(lexicon)
        self._ends_in_bracket = np.array([text.endswith(")") for text in lexicon.text])

    def between(self, leftovers: Leftovers) -> Mask:
        """Mark the pairs of names that contradict each other.

        :param leftovers: Of the pairs of names.
        """
        lexicon, aligner, stem = self._lexicon, self._aligner, leftovers.stem
        left, right = leftovers.names
        unpaired = leftovers.best_swap(aligner.synonymous(*leftovers.swapped_stems)) == 0

        def left_over(stems: Mask) -> Mask:
            return leftovers.total(stems[stem] & unpaired) > 0

        other_numbers = left_over(lexicon.is_number).all(axis=0)
        other_letters = left_over(lexicon.is_enumerator & ~lexicon.is_number).all(axis=0)
        other_codes = left_over(self._is_symbol).all(axis=0)
        # `non-member` and `nonmember`, or `non-stop` and `continuous`, negate on both sides or on neither.
        negations = left_over(lexicon.marked(NEGATIONS))
        negated = (negations & ~left_over(~lexicon.marked({"with"}))[::-1]).any(axis=0)
        contrast = leftovers.best_swap(aligner.contrasting(*leftovers.swapped_stems)) * unpaired
        opposite = (leftovers.highest(contrast) > 0).all(axis=0) & ~negations.any(axis=0)
        ratio_or_product = left_over(lexicon.marked({"per"})).any(axis=0) & (
            leftovers.counts.sum(axis=0) == 1
        )
        remainder = np.not_equal(*left_over(lexicon.marked(REMAINDERS)))
        is_property = self._is_property[lexicon.node[left]]
        reading = read_differently(lexicon, left, right, is_property) | self._inverses(leftovers, is_property)
        found = (
            other_numbers,
            other_letters,
            other_codes,
            negated,
            opposite,
            ratio_or_product,
            remainder,
            reading,
        )
        return np.asarray(np.any(found, axis=0))

    def only_opposites(self, leftovers: Leftovers) -> Mask:
        """Mark the pairs of names that differ in one word each, and those two exclude each other.

        :param leftovers: Of the pairs of names.
        """
        contrast = leftovers.best_swap(self._aligner.contrasting(*leftovers.swapped_stems))
        return np.asarray(((leftovers.highest(contrast) > 0) & (leftovers.counts == 1)).all(axis=0))

    def other_senses(self, leftovers: Leftovers) -> Mask:
        """Mark the pairs of names that are equal up to their last brackets, which have nothing in common.

        :param leftovers: Of the pairs of names.
        """
        found = np.zeros(len(leftovers), dtype=bool)
        suspect = np.flatnonzero(
            self._ends_in_bracket[leftovers.names].all(axis=0) & leftovers.counts.all(axis=0)
        )
        bracketed = Leftovers(self._lexicon, leftovers.names[:, suspect])
        likeness = bracketed.highest(self._aligner.likeness(bracketed)).max(axis=0)
        for pair in suspect[likeness < _SYNONYMOUS].tolist():
            first, second = (
                _LAST_BRACKET.fullmatch(self._lexicon.text[name]) for name in leftovers.names[:, pair]
            )
            if first and second and first[1].casefold() == second[1].casefold():
                found[pair] = is_code(first[2]) == is_code(second[2])
        return found

    def _inverses(self, leftovers: Leftovers, is_property: Mask) -> Mask:
        texts, found = self._lexicon.text, np.zeros(len(leftovers), dtype=bool)
        found[is_property] = [
            are_inverses(texts[a], texts[b]) for a, b in leftovers.names.T[is_property].tolist()
        ]
        return found


def _symbols(lexicon: Lexicon) -> Mask:
    """The stems that are nearly always written in capitals, such as a gene's."""
    written = Counter(
        _CAPITALS.findall("\n".join(text for text in lexicon.text if " " not in text or not text.isupper()))
    )
    uses = np.bincount(lexicon.bag, minlength=lexicon.bags.shape[0]) @ lexicon.bags
    capitals = np.array([written[word.upper()] for word in lexicon.stem_text])
    return np.asarray((capitals >= _MOSTLY * uses) & (capitals > 0) & ~lexicon.is_enumerator)
