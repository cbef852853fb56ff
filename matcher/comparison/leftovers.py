"""The words that one name has and the other lacks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, group_max, join, locate, pack, unpack
from matcher.lexicon.index import Lexicon

_MOST_WORD_PAIRS = 36


class Words(NamedTuple):
    """Stems, each with the pair of names that it is left over from."""

    pair: Ints
    stem: Ints


@dataclass(frozen=True, eq=False)
class Leftovers:
    """For some pairs of names, the stems of each that the other lacks.

    A *leftover* is one such stem; the left names' come first. A *swap* is a left and a right leftover of
    one pair, which may stand for each other.
    """

    lexicon: Lexicon
    names: Ints
    """The left names (row 0) and the right names (row 1)."""

    def __len__(self) -> int:
        return len(self.names[0])

    @cached_property
    def sides(self) -> tuple[Words, Words]:
        """The left names' leftovers, and the right names'."""
        lexicon = self.lexicon
        left, right = (Words(*lexicon.stems_of(lexicon.bag[names])) for names in self.names)
        # `non-stop` and `nonstop` have other stems, and nothing is left over.
        other_letters = np.not_equal(*lexicon.spelling[self.names])
        place = locate(pack(*right), pack(*left))
        lacking_left, lacking_right = (place < 0) & other_letters[left.pair], other_letters[right.pair]
        lacking_right[place[place >= 0]] = False
        return (
            Words(left.pair[lacking_left], left.stem[lacking_left]),
            Words(right.pair[lacking_right], right.stem[lacking_right]),
        )

    @cached_property
    def pair(self) -> Ints:
        """Each leftover's pair."""
        return np.concatenate([side.pair for side in self.sides])

    @cached_property
    def stem(self) -> Ints:
        """Each leftover's stem."""
        return np.concatenate([side.stem for side in self.sides])

    @cached_property
    def side(self) -> Ints:
        """Each leftover's side."""
        return np.repeat([0, 1], [len(side.pair) for side in self.sides])

    @cached_property
    def other_node(self) -> Ints:
        """For each leftover, the node whose name lacks it."""
        return self.lexicon.node[self.names[1 - self.side, self.pair]]

    @cached_property
    def is_head(self) -> Mask:
        """The leftovers that say what kind of thing their name is."""
        return np.asarray(self.lexicon.head[self.names[self.side, self.pair]] == self.stem)

    @cached_property
    def counts(self) -> Floats:
        """How many leftovers each side (row) of each pair (column) has."""
        return self.total(np.ones(len(self.pair)))

    @cached_property
    def swaps(self) -> Ints:
        """The left leftover (row 0) and the right leftover (row 1) of each swap."""
        first, second = join(self.sides[0].pair, self.sides[1].pair, _MOST_WORD_PAIRS)
        return np.array([first, second + len(self.sides[0].pair)])

    @cached_property
    def _distinct(self) -> tuple[Ints, Ints]:
        return np.unique(pack(*self.stem[self.swaps]), return_inverse=True)

    @property
    def swapped_stems(self) -> tuple[Ints, Ints]:
        """Each two stems that some swap has, once."""
        return unpack(self._distinct[0])

    def best_swap(self, values: Floats | Mask) -> Floats:
        """Give each leftover the highest value among its swaps, or 0.

        :param values: One for each of `swapped_stems`.
        """
        by_swap = values.astype(np.float32)[self._distinct[1]]
        return group_max(self.swaps.ravel(), np.tile(by_swap, 2), len(self.pair))

    def total(self, values: np.ndarray) -> Floats:
        """Add up a value of the leftovers, for each side (row) of each pair (column).

        :param values: One for each leftover.
        """
        sums = np.bincount(self.side * len(self) + self.pair, values, 2 * len(self))
        return sums.astype(np.float32).reshape(2, -1)

    def highest(self, values: np.ndarray) -> Floats:
        """Give the highest value of the leftovers, or 0, for each side (row) of each pair (column).

        :param values: One for each leftover.
        """
        return group_max(self.side * len(self) + self.pair, values, 2 * len(self)).reshape(2, -1)
