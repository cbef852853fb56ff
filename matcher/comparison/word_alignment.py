"""What is left of two names once the words that they share, or nearly share, are paired off."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist
from scipy import sparse

from matcher.comparison.leftovers import Leftovers, Words
from matcher.core.arrays import Floats, Ints, Mask, locate, pack, paired_dot
from matcher.lexicon.english.relations import contrasts, synonyms, variants
from matcher.lexicon.index import Lexicon
from matcher.ontology.model import NameKind

_UNRELATED_COSINE, _SYNONYM_COSINE = 0.15, 0.9
_UNRELATED_LETTERS = 0.6  # share
_MOST_GUESSED = 0.95  # Only a known synonym stands in fully.
_ACRONYM = 0.9
_IMPLIED_DISCOUNT = 0.5


class WordOverlap(NamedTuple):
    """Each field has a row for each side and a column for each pair of names."""

    mass: Floats
    """The weight of the name's stems."""
    unmatched: Floats
    """The weight of those that have no counterpart."""
    implied: Floats
    """The part of that which the other entity's synonyms or parents supply."""
    abbreviated: Floats
    """1 if one name has an acronym where the other has its words."""
    numbering: Floats
    """1 if a number or letter has no counterpart."""

    @property
    def unexplained(self) -> Floats:
        """The unmatched weight, with the implied part at a discount."""
        return self.unmatched - np.float32(_IMPLIED_DISCOUNT) * self.implied

    @property
    def share_explained(self) -> Floats:
        """The share of both names' weight that is not unexplained."""
        share: Floats = 1 - self.unexplained.sum(axis=0) / self.mass.sum(axis=0)
        return share


class WordAligner:
    """Knows how well one of a task's stems stands in for another."""

    def __init__(self, lexicon: Lexicon, meanings: Floats, above: sparse.csr_array) -> None:
        self._lexicon = lexicon
        self._meanings = meanings
        self._words = np.array(lexicon.stem_text, dtype=object)
        self._initials = np.array([ord(word[0]) for word in lexicon.stem_text])
        self._lengths = np.fromiter(map(len, lexicon.stem_text), dtype=np.int64)
        self._mass = lexicon.bags @ lexicon.weight
        self._contrasts = lexicon.pair_keys(contrasts(lexicon.stem_number))
        self._synonyms = np.setdiff1d(
            lexicon.pair_keys([*synonyms(), *variants(lexicon.stem_number)]), self._contrasts
        )
        in_labels = lexicon.words_in(lexicon.forms[lexicon.kind[lexicon.forms] == NameKind.LABEL])
        self._in_context = np.sort(pack(*(lexicon.node_words + above @ in_labels).nonzero()))

    def overlap(self, leftovers: Leftovers) -> WordOverlap:
        """Weigh what is left of some pairs of names.

        :param leftovers: Their words that the other name lacks.
        """
        lexicon, acronym = self._lexicon, self.acronyms(leftovers)
        missing = 1 - np.maximum(self.likeness(leftovers), _ACRONYM * acronym[leftovers.pair])
        cost = lexicon.weight[leftovers.stem] * missing
        return WordOverlap(
            mass=self._mass[lexicon.bag[leftovers.names]],
            unmatched=leftovers.total(cost),
            implied=leftovers.total(cost * self.implied(leftovers)),
            abbreviated=np.tile(acronym, (2, 1)).astype(np.float32),
            numbering=leftovers.highest(lexicon.is_enumerator[leftovers.stem] * missing),
        )

    def implied(self, leftovers: Leftovers) -> Mask:
        """Mark the leftovers that the other entity has in a synonym, or in a parent's label.

        :param leftovers: Of any pairs of names.
        """
        return locate(self._in_context, pack(leftovers.other_node, leftovers.stem)) >= 0

    def likeness(self, leftovers: Leftovers) -> Floats:
        """Give how well the other name's best leftover stands in for each, from 0 to 1.

        :param leftovers: Of any pairs of names.
        """
        lexicon, (first, second) = self._lexicon, leftovers.swapped_stems
        cosine = paired_dot(self._meanings, first, second)
        meaning = (cosine - _UNRELATED_COSINE) / (_SYNONYM_COSINE - _UNRELATED_COSINE)
        letters = cpdist(self._words[first], self._words[second], scorer=Indel.normalized_similarity)
        spelling = (letters - _UNRELATED_LETTERS) / (1 - _UNRELATED_LETTERS)
        alike = np.clip(np.maximum(meaning, spelling), 0, _MOST_GUESSED)
        alike = np.where(lexicon.root[first] == lexicon.root[second], (1 + alike) / 2, alike)
        alike[lexicon.is_enumerator[first] & lexicon.is_enumerator[second]] = 0
        alike[lexicon.is_number[first] | lexicon.is_number[second] | self.contrasting(first, second)] = 0
        alike[self.synonymous(first, second)] = 1
        return leftovers.best_swap(alike)

    def contrasting(self, first: Ints, second: Ints) -> Mask:
        """Mark the pairs of stems that exclude each other.

        :param first: One stem of each pair.
        :param second: The other.
        """
        return locate(self._contrasts, pack(first, second)) >= 0

    def synonymous(self, first: Ints, second: Ints) -> Mask:
        """Mark the pairs of stems that are listed synonyms, a noun and its adjective, or one misspelled.

        :param first: One stem of each pair.
        :param second: The other.
        """
        return locate(self._synonyms, pack(first, second)) >= 0

    def acronyms(self, leftovers: Leftovers) -> Mask:
        """Mark the pairs where one name's only leftover is made of the first letters of the other's.

        :param leftovers: Of any pairs of names.
        """
        left, right = leftovers.sides
        spelled = (
            self._abbreviates(left, right, len(leftovers)),
            self._abbreviates(right, left, len(leftovers)),
        )
        # A whole name such as `ram` is a word, unless it is written as a code.
        lexicon, names = self._lexicon, leftovers.names
        is_word = (np.diff(lexicon.bags.indptr)[lexicon.bag[names]] == 1) & ~lexicon.is_code[names]
        return np.asarray((np.array(spelled) & ~is_word).any(axis=0))

    def _abbreviates(self, short: Words, long: Words, size: int) -> Mask:
        lone = np.bincount(short.pair, minlength=size)[short.pair] == 1
        pairs, stems = short.pair[lone], short.stem[lone]
        starts, ends = np.searchsorted(long.pair, [pairs, pairs + 1])
        fitting = (ends - starts > 1) & (ends - starts == self._lengths[stems])
        spelled = np.zeros(size, dtype=bool)
        columns = (each[fitting].tolist() for each in (pairs, self._words[stems], starts, ends))
        for pair, word, start, end in zip(*columns, strict=True):
            spelled[pair] = sorted(map(ord, word)) == sorted(self._initials[long.stem[start:end]].tolist())
        return spelled
