"""Scored sets of (source entity, target entity), as arrays."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from matcher.core.arrays import Floats, Ints, Mask, locate, pack


@dataclass(frozen=True, eq=False)
class Pairs:
    """Distinct pairs, sorted by source and then target. Build them with `Pairs.of`.

    >>> pairs = Pairs.of([2, 1, 2], [5, 7, 5], [0.25, 1.0, 0.5])
    >>> pairs.source.tolist(), pairs.score.tolist()
    ([1, 2], [1.0, 0.5])
    """

    source: Ints
    target: Ints
    score: Floats

    @staticmethod
    def of(source: ArrayLike = (), target: ArrayLike = (), score: ArrayLike = 1.0) -> Pairs:
        """Sort pairs; a repeated pair keeps its highest score.

        :param source: Entities of the source.
        :param target: As many entities of the target.
        :param score: One for each pair, or one for all.
        """
        sources, targets = np.asarray(source, dtype=np.int64), np.asarray(target, dtype=np.int64)
        scores = np.broadcast_to(np.asarray(score, dtype=np.float32), sources.shape)
        keys = pack(sources, targets)
        order = np.argsort(keys)
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        first = order[starts]
        return Pairs(sources[first], targets[first], np.fmax.reduceat(scores[order], starts))

    @staticmethod
    def union(*parts: Pairs) -> Pairs:
        """All the pairs, each with its highest score.

        :param parts: Any number of sets.
        """
        if not parts:
            return Pairs.of()
        columns = zip(*((part.source, part.target, part.score) for part in parts), strict=True)
        return Pairs.of(*(np.concatenate(column) for column in columns))

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def keys(self) -> Ints:
        """One number for each pair, ascending."""
        return pack(self.source, self.target)

    def where(self, keep: Mask) -> Pairs:
        """Some of the pairs.

        :param keep: Which.
        """
        return Pairs(self.source[keep], self.target[keep], self.score[keep])

    def with_score(self, score: ArrayLike) -> Pairs:
        """The same pairs with other scores.

        :param score: One for each pair, or one for all.
        """
        scores = np.broadcast_to(np.asarray(score, dtype=np.float32), self.source.shape)
        return Pairs(self.source, self.target, scores)

    def swapped(self) -> Pairs:
        """The pairs with their targets as sources."""
        return Pairs.of(self.target, self.source, self.score)

    def find(self, other: Pairs) -> Ints:
        """The position here of each of some other pairs, or -1.

        :param other: The pairs to look for.
        """
        return locate(self.keys, other.keys)

    def within(self, other: Pairs) -> Mask:
        """Which of these pairs another set holds too.

        :param other: The set to look in.
        """
        return other.find(self) >= 0

    def without(self, other: Pairs) -> Pairs:
        """The pairs that another set lacks.

        :param other: The pairs to leave out.
        """
        return self.where(~self.within(other))

    def touching(self, other: Pairs) -> Mask:
        """Which of these pairs share their source or their target with a pair of another set.

        :param other: The set to look in.
        """
        return np.isin(self.source, other.source) | np.isin(self.target, other.target)

    def score_of(self, other: Pairs) -> Floats:
        """The score here of each of some other pairs, or 0.

        :param other: The pairs to look for.
        """
        return np.append(self.score, np.float32(0))[self.find(other)]
