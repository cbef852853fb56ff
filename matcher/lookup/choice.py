"""Choosing one of several candidates, or none, with a few global weights."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, group_best, group_max, group_sum, sigmoid

Features = Mapping[str, Floats | Mask]
"""By a feature's key, its value for each candidate."""
Weights = Mapping[str, float]

LEAD = "lead"
"""The feature that the trust has besides the others: the logarithm of the favourite's share."""


class ChoiceModel(NamedTuple):
    """A multinomial logistic model ranks the candidates, and a logistic one says how sure the first is."""

    ranking: Weights
    trust: Weights

    def shares(self, askers: Ints, features: Features) -> Floats:
        """Give each candidate's probability if one of them is right.

        :param askers: Whose candidate each one is, sorted.
        :param features: Those of each candidate.
        """
        size, score = askers.max(initial=-1) + 1, weighted_sum(features, self.ranking)
        odds = np.exp(score - group_max(askers, score, size, -np.inf)[askers])
        return np.asarray(odds / group_sum(askers, odds, size)[askers], dtype=np.float32)

    def probabilities(self, askers: Ints, features: Features) -> Floats:
        """Give each candidate's probability. Those of one asker add up to less than 1.

        :param askers: Whose candidate each one is, sorted.
        :param features: Those of each candidate.
        """
        shares = self.shares(askers, features)
        first, own = favourites(askers, shares, features)
        any_right = np.minimum(sigmoid(weighted_sum(own, self.trust)) / shares[first], 1)
        return np.asarray(shares * any_right[np.searchsorted(askers[first], askers)], dtype=np.float32)


def favourites(askers: Ints, shares: Floats, features: Features) -> tuple[Ints, Features]:
    """Give the place of each asker's first candidate, and the features by which it is trusted.

    :param askers: Whose candidate each one is, sorted.
    :param shares: What the ranking gives each.
    :param features: Those of each candidate.
    """
    first = group_best(askers, shares)
    return first, {key: values[first] for key, values in features.items()} | {LEAD: np.log(shares[first])}


def weighted_sum(features: Features, weights: Weights) -> Floats:
    """Add up the features.

    :param features: At least one.
    :param weights: A weight for each.
    """
    return np.asarray(sum(np.float32(weights[key]) * values for key, values in features.items()), np.float32)


@cache
def read_model(path: Path) -> ChoiceModel:
    """Read a model's weights.

    :param path: A JSON object with those of the ranking and of the trust.
    """
    return ChoiceModel(**json.loads(path.read_bytes()))
