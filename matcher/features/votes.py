"""An outside base's mappings as evidence, weighted by how reliable the base looks on this task."""

from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, sigmoid
from matcher.core.pairs import Pairs
from matcher.features.competition import pressures
from matcher.features.names import Features


@dataclass(frozen=True, eq=False)
class Vote:
    cast: Mask
    """Which candidates are among one base's mappings."""
    kind: Ints
    """Each candidate's kind of entity: a base that maps no properties says nothing by leaving one out."""


def vote_features(pairs: Pairs, equal_name: Mask, votes: list[Vote]) -> Features:
    """`pairs` is scored by our own log-odds, against which each base is measured."""
    belief = sigmoid(pairs.score - pressures(pairs).sum(axis=0))
    each = [_features(pairs.score, belief, equal_name, vote) for vote in votes]
    # Bases make the same mistakes, so two are worth less than twice one.
    return {
        name: np.sum([one[name] for one in each], axis=0) / np.float32(len(each) ** 0.5) for name in each[0]
    }


def _features(odds: Floats, belief: Floats, equal_name: Mask, vote: Vote) -> Features:
    group = vote.kind * 2 + equal_name
    agreed = np.bincount(group, belief * vote.cast)[group]
    recall = agreed / (np.bincount(group, belief)[group] + 1)
    plausible = sigmoid(odds + 3)
    precision = (np.bincount(group, plausible * vote.cast)[group] + 1) / (
        np.bincount(group, vote.cast)[group] + 2
    )
    trust = vote.cast * precision**2
    silence = ~vote.cast * recall
    features = {
        "vote for an equal name": trust * equal_name,
        "vote": trust * ~equal_name,
        "vote against our doubt": trust * np.clip(-odds, 0, 6),
        "vote of a base that finds what we find": trust * ~equal_name * recall,
        "no vote": silence * ~equal_name,
    }
    return {name: values.astype(np.float32) for name, values in features.items()}
