"""Candidates compete for an entity, against each other and against "no match"."""

import numpy as np

from matcher.core.arrays import Floats, Mask
from matcher.core.assignment import rivals
from matcher.core.pairs import Pairs
from matcher.features.names import Features

_SWEEPS = 6


def pressures(pairs: Pairs) -> Floats:
    """How much the rivals for its source, and for its target, take from each pair's log-odds.

    This is belief propagation for a one-to-one matching, so a rival that has a better partner elsewhere
    takes nothing.
    """
    odds = np.exp(np.clip(pairs.score.astype(np.float64), -12, 12))
    room = np.ones((2, len(pairs)))
    for _ in range(_SWEEPS):
        claims = odds * room[::-1]
        totals = [
            np.bincount(side, claim)[side]
            for side, claim in zip((pairs.source, pairs.target), claims, strict=True)
        ]
        room = 1 / (1 + np.maximum(totals - claims, 0))
    return -np.log(room).astype(np.float32)


def competition_features(pairs: Pairs, equal_name: Mask) -> Features:
    """`pairs` is scored by log-odds before competition."""
    pressure = pressures(pairs).max(axis=0)
    beaten = np.clip(np.array(rivals(pairs, -30.0)) - pairs.score, 0, 1)
    return {
        "rivals of an equal name": pressure * equal_name,
        "rivals": pressure * ~equal_name,
        "beaten on one side": beaten.max(axis=0),
        "beaten on both sides": beaten.min(axis=0),
    }


def above_equal_labels(pairs: Pairs, equality: Floats) -> Floats:
    """How far a pair without a shared name is from trailing, where both entities have a namesake."""
    namesakes = pairs.with_score(np.where(equality > 0.99, pairs.score, -np.inf))
    weaker = np.minimum(*rivals(namesakes, -np.inf))
    contested = np.isfinite(weaker) & (equality == 0)
    return np.where(contested, np.maximum(pairs.score - weaker + 2, 0), 0).astype(np.float32)
