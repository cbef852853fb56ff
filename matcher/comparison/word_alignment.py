"""What is left of two names once the words that they share, or nearly share, are paired off."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist
from scipy import sparse

from matcher.core.arrays import Floats, Ints, Mask, group_max, group_sum, join, locate, paired_dot
from matcher.lexicon.index import Lexicon
from matcher.ontology.model import NameKind
from matcher.task.graph import Graph

_MOST_WORD_PAIRS = 36


class UnmatchedWords(NamedTuple):
    """The stems of one side's names that the other side's lack."""

    pair: Ints
    stem: Ints


def unmatched_words(lexicon: Lexicon, names: Ints, others: Ints) -> UnmatchedWords:
    pair, stem = lexicon.stems_of(lexicon.bag[names])
    other_pair, other_stem = lexicon.stems_of(lexicon.bag[others])
    lacking = locate(other_pair << 32 | other_stem, pair << 32 | stem) < 0
    lacking &= (lexicon.spelling[names] != lexicon.spelling[others])[pair]
    return UnmatchedWords(pair[lacking], stem[lacking])


class WordOverlap(NamedTuple):
    """Each field has a row for each side and a column for each pair of names."""

    mass: Floats
    """The weight of the name's stems."""
    unmatched: Floats
    """The weight of those that have no counterpart."""
    implied: Floats
    """The part of that which the other entity's synonyms or parents supply."""
    unexplained: Floats
    """The unmatched weight, with the implied part at half."""
    abbreviated: Floats
    """1 if one name has an acronym where the other has its words."""
    numbering: Floats
    """1 if a number or letter has no counterpart."""

    def share_explained(self) -> Floats:
        share: Floats = 1 - self.unexplained.sum(axis=0) / self.mass.sum(axis=0)
        return share


class WordAligner:
    def __init__(self, lexicon: Lexicon, meanings: Floats, graph: Graph) -> None:
        self._lexicon = lexicon
        self._meanings = meanings
        self._words = np.array(lexicon.stem_text, dtype=object)
        self._initials = np.array([ord(word[0]) for word in lexicon.stem_text])
        self._is_letter = np.array([len(word) == 1 and word.isalpha() for word in lexicon.stem_text])
        self._mass = lexicon.bags @ lexicon.weight
        labels = lexicon.forms[lexicon.kind[lexicon.forms] == NameKind.LABEL]
        shape = lexicon.size, lexicon.bags.shape[0]
        labelled = sparse.csr_array(
            (np.ones(len(labels)), (lexicon.node[labels], lexicon.bag[labels])), shape
        )
        nodes, stems = (lexicon.node_words + graph.above @ (labelled @ lexicon.bags)).nonzero()
        self._in_context = np.sort(nodes.astype(np.int64) << 32 | stems)

    def compare(self, left: Ints, right: Ints) -> WordOverlap:
        """Compare these names, pair by pair."""
        sides = unmatched_words(self._lexicon, left, right), unmatched_words(self._lexicon, right, left)
        first, second = join(sides[0].pair, sides[1].pair, _MOST_WORD_PAIRS)
        similarity = self._similarity(sides[0].stem[first], sides[1].stem[second])
        acronym = self._abbreviates(*sides, len(left)) | self._abbreviates(*sides[::-1], len(left))
        rows = []
        for side, member, names, others in zip(
            sides, (first, second), (left, right), (right, left), strict=True
        ):
            best = np.maximum(group_max(member, similarity, len(side.stem)), 0.9 * acronym[side.pair])
            rows.append(self._remainder(side, 1 - best, acronym, names, others))
        return WordOverlap(*np.array(rows, dtype=np.float32).swapaxes(0, 1))

    def _remainder(
        self, side: UnmatchedWords, missing: Floats, acronym: Mask, names: Ints, others: Ints
    ) -> list[Floats]:
        lexicon, size = self._lexicon, len(names)
        cost = lexicon.weight[side.stem] * missing
        implied = locate(self._in_context, lexicon.node[others[side.pair]] << 32 | side.stem) >= 0
        return [
            self._mass[lexicon.bag[names]],
            group_sum(side.pair, cost, size),
            group_sum(side.pair, cost * implied, size),
            group_sum(side.pair, cost * (1 - 0.5 * implied), size),
            acronym.astype(np.float32),
            group_max(side.pair, lexicon.is_enumerator[side.stem] * missing, size),
        ]

    def _similarity(self, first: Ints, second: Ints) -> Floats:
        """How well one stem stands in for another, from 0 to 1."""
        lexicon = self._lexicon
        keys, inverse = np.unique(first << 32 | second, return_inverse=True)
        first, second = keys >> 32, keys & 0xFFFFFFFF
        meaning = (paired_dot(self._meanings, first, second) - 0.15) / 0.75
        letters = cpdist(self._words[first], self._words[second], scorer=Indel.normalized_similarity)
        alike = np.clip(np.maximum(meaning, (letters - 0.6) / 0.4), 0, 0.95)
        alike = np.where(lexicon.root[first] == lexicon.root[second], (1 + alike) / 2, alike)
        one_letter = self._is_letter[first] != self._is_letter[second]
        alike[one_letter & (self._initials[first] == self._initials[second])] = 0.7  # T1 is thoracic 1.
        alike[lexicon.is_enumerator[first] & lexicon.is_enumerator[second]] = 0
        alike[lexicon.is_number[first] | lexicon.is_number[second]] = 0
        return np.asarray(alike[inverse], dtype=np.float32)

    def _abbreviates(self, short: UnmatchedWords, long: UnmatchedWords, size: int) -> Mask:
        """Whether one side's only leftover is made of the first letters of the other side's."""
        lone = np.bincount(short.pair, minlength=size)[short.pair] == 1
        pairs, words = short.pair[lone], self._words[short.stem[lone]]
        starts, ends = np.searchsorted(long.pair, [pairs, pairs + 1])
        fitting = (ends - starts > 1) & (ends - starts == np.array([len(word) for word in words], dtype=int))
        spelled = np.zeros(size, dtype=bool)
        for pair, word, start, end in zip(
            *(each[fitting] for each in (pairs, words, starts, ends)), strict=True
        ):
            spelled[pair] = sorted(map(ord, word)) == sorted(self._initials[long.stem[start:end]])
        return spelled
