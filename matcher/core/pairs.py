"""Scored sets of (source entity, target entity), as arrays."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from matcher.core.arrays import Floats, Ints, Mask, locate


@dataclass(frozen=True, eq=False)
class Pairs:
    """Distinct pairs, sorted by source and then target. Build them with `Pairs.of`."""

    source: Ints
    target: Ints
    score: Floats

    @staticmethod
    def of(source: ArrayLike = (), target: ArrayLike = (), score: ArrayLike = 1.0) -> Pairs:
        """Sort the pairs; a repeated pair keeps its highest score."""
        sources, targets = np.asarray(source, dtype=np.int64), np.asarray(target, dtype=np.int64)
        scores = np.broadcast_to(np.asarray(score, dtype=np.float32), sources.shape)
        keys = sources << 32 | targets
        order = np.lexsort((-scores, keys))
        first = order[np.diff(keys[order], prepend=-1) != 0]
        return Pairs(sources[first], targets[first], scores[first])

    @staticmethod
    def union(*parts: Pairs) -> Pairs:
        if not parts:
            return Pairs.of()
        columns = zip(*((part.source, part.target, part.score) for part in parts), strict=True)
        return Pairs.of(*(np.concatenate(column) for column in columns))

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def keys(self) -> Ints:
        return self.source << 32 | self.target

    def where(self, keep: Mask) -> Pairs:
        return Pairs(self.source[keep], self.target[keep], self.score[keep])

    def with_score(self, score: ArrayLike) -> Pairs:
        scores = np.broadcast_to(np.asarray(score, dtype=np.float32), self.source.shape)
        return Pairs(self.source, self.target, scores)

    def swapped(self) -> Pairs:
        return Pairs.of(self.target, self.source, self.score)

    def find(self, other: Pairs) -> Ints:
        """The position here of each pair of `other`, or -1."""
        return locate(self.keys, other.keys)

    def within(self, other: Pairs) -> Mask:
        """Which of these pairs `other` holds too."""
        return other.find(self) >= 0

    def without(self, other: Pairs) -> Pairs:
        return self.where(~self.within(other))

    def score_of(self, other: Pairs) -> Floats:
        """The score here of each pair of `other`, or 0."""
        return np.append(self.score, np.float32(0))[self.find(other)]
