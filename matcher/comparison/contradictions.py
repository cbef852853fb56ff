"""Names that look alike and mean different things, which vectors put close together."""

import numpy as np

from matcher.comparison.word_alignment import UnmatchedWords, unmatched_words
from matcher.core.arrays import Ints, Mask, join, locate
from matcher.lexicon import words
from matcher.lexicon.index import Lexicon

_NEGATIONS = ("non", "not", "no", "without")
_OPPOSITE_WORDS = (
    "left right, upper lower, top bottom, front back, inner outer, internal external, north south, east west,"
    " high low, large small, long short, hot cold, early late, start end, before after, positive negative,"
    " minimum maximum, min max, major minor, input output, import export, increased decreased, male female"
)
_OPPOSITE_PREFIXES = [("", prefix) for prefix in ("non", "un", "in", "im", "ir", "dis", "anti")]
_OPPOSITE_PREFIXES += [("hyper", "hypo"), ("pre", "post"), ("intra", "extra"), ("micro", "macro")]
_SHORTEST_BASE = 5
_MOST_WORD_PAIRS = 16


class Contradictions:
    def __init__(self, lexicon: Lexicon, is_property: Mask) -> None:
        self._lexicon = lexicon
        self._is_property = is_property
        stem = {word: number for number, word in enumerate(lexicon.stem_text)}
        opposites = [tuple(pair.split()) for pair in _OPPOSITE_WORDS.split(",")]
        opposites += [
            (word, other + word[len(prefix) :])
            for other, prefix in _OPPOSITE_PREFIXES
            for word in lexicon.stem_text
            if word.startswith(prefix) and len(word) >= len(prefix) + _SHORTEST_BASE
        ]
        known = [
            (stem[first], stem[second]) for first, second in opposites if first in stem and second in stem
        ]
        self._opposites = np.unique([a << 32 | b for pair in known for a, b in (pair, pair[::-1])])
        self._negations = [stem[word] for word in _NEGATIONS if word in stem]

    def between(self, left: Ints, right: Ints) -> Mask:
        """For each pair of names: other numbers, a negation, opposite words, or the other direction."""
        lexicon, size = self._lexicon, len(left)
        sides = unmatched_words(lexicon, left, right), unmatched_words(lexicon, right, left)
        numbered = [self._any(side, lexicon.is_number[side.stem], size) for side in sides]
        negated = [self._any(side, np.isin(side.stem, self._negations), size) for side in sides]
        # `non-stop` against `nonstop` leaves a word over on each side, and negates nothing.
        bare = [np.bincount(side.pair, minlength=size) == 0 for side in sides]
        found = numbered[0] & numbered[1] | negated[0] & bare[1] | negated[1] & bare[0]
        first, second = join(sides[0].pair, sides[1].pair, _MOST_WORD_PAIRS)
        opposed = locate(self._opposites, sides[0].stem[first] << 32 | sides[1].stem[second]) >= 0
        found[sides[0].pair[first[opposed]]] = True

        texts = lexicon.text
        shuffled = (lexicon.bag[left] == lexicon.bag[right]) & (
            lexicon.spelling[left] != lexicon.spelling[right]
        )
        for pair in np.flatnonzero(shuffled).tolist():
            found[pair] |= words.order_matters(texts[left[pair]], texts[right[pair]])
        for pair in np.flatnonzero(self._is_property[lexicon.node[left]]).tolist():
            found[pair] |= words.are_inverses(texts[left[pair]], texts[right[pair]])
        return np.asarray(found)

    @staticmethod
    def _any(side: UnmatchedWords, chosen: Mask, size: int) -> Mask:
        return np.bincount(side.pair[chosen], minlength=size) > 0
