"""The model for records: a logistic one, applied in rounds, each of which learns from the last."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matcher.core.arrays import Floats, group_max, sigmoid
from matcher.core.assignment import rivalry_costs, rivals
from matcher.core.pairs import Pairs
from matcher.instances.evidence import RecordEvidence
from matcher.instances.expectation import decoys, expectation_features
from matcher.instances.likelihood import attribute_features
from matcher.instances.neighbours import neighbour_features
from matcher.instances.types import type_features
from matcher.instances.weights import FEATURES

COMPETITION = "competing candidates"
ROUNDS = 5
_LEAST_MATCH = 0.2  # probability
_TIE, _GUESS = 0.3, -1.4  # log-odds: the lead that ends a tie, and the most that a tied pair keeps
_CEILING = 10  # log-odds, above which `rivalry_costs` would see a tie


@dataclass(frozen=True, eq=False)
class Weighing:
    """The outcome of one round."""

    candidates: Pairs
    features: dict[str, Floats]
    added: dict[str, Floats]
    """By its heading, what each kind of evidence adds to each candidate's log-odds."""
    believed: Pairs
    """The probabilities for the next round. A record that has two equal candidates still has a partner."""

    @cached_property
    def log_odds(self) -> Floats:
        """Those of each candidate."""
        return np.asarray(sum(self.added.values()), dtype=np.float32)

    @cached_property
    def pairs(self) -> Pairs:
        """The candidates with their probabilities."""
        return self.candidates.with_score(sigmoid(self.log_odds))


def weigh(
    evidence: RecordEvidence,
    weights: Mapping[str, float],
    believed: Pairs,
    outside: Mapping[str, Floats],
    rounds: int = ROUNDS,
) -> Weighing:
    """Give each candidate a probability.

    :param evidence: The candidates.
    :param weights: One for each feature.
    :param believed: The probabilities to start from. Pairs that are no candidates stay as they are.
    :param outside: By a heading, more log-odds for each candidate, such as those of a curator's verdicts.
    :param rounds: At least 1.
    """
    pairs = evidence.pairs
    for _ in range(rounds):
        features = _features(evidence, believed)
        added = {
            heading: np.asarray(sum(np.float32(weights[key]) * features[key] for key in keys))
            for heading, keys in FEATURES.items()
        } | dict(outside)
        alone = pairs.with_score(sum(added.values()))
        left = alone.with_score(alone.score - _competition(alone))
        added[COMPETITION] = left.score - _guessing(left) - alone.score
        weighing = Weighing(pairs, features, added, left.with_score(sigmoid(left.score)))
        believed = Pairs.union(weighing.believed, believed.without(pairs))
    return weighing


def best_matches(pairs: Pairs) -> Pairs:
    """Keep the pairs that are plausible, and likelier than all their rivals.

    :param pairs: Scored by their probabilities.
    """
    pairs = pairs.where(pairs.score > _LEAST_MATCH)
    return pairs.where(pairs.score > np.maximum(*rivals(pairs)))


def _features(evidence: RecordEvidence, believed: Pairs) -> dict[str, Floats]:
    probability = believed.score_of(evidence.pairs)
    decoy = decoys(evidence, probability)
    features = {
        "constant": np.ones_like(probability),
        **evidence.features,
        **expectation_features(evidence, probability, decoy),
        **attribute_features(evidence.values, evidence.numbers, evidence.attributes, (probability, decoy)),
        **type_features(evidence.types, evidence.nodes, probability),
        **neighbour_features(evidence.links, best_matches(believed), evidence.nodes, (probability, decoy)),
    }
    return {key: np.asarray(values, dtype=np.float32) for key, values in features.items()}


def _competition(pairs: Pairs) -> Floats:
    """What its rivals take from each pair's log-odds. Very high ones are lowered together first."""
    bests = [
        group_max(side, pairs.score, side.max(initial=0) + 1)[side] for side in (pairs.source, pairs.target)
    ]
    excess = np.maximum(np.maximum(*bests) - _CEILING, 0)
    costs: Floats = rivalry_costs(pairs.with_score(pairs.score - excess)).sum(axis=0) + excess
    return costs


def _guessing(pairs: Pairs) -> Floats:
    """What a tie takes from each pair's log-odds. To map either of two equal rivals would be a guess."""
    tied = np.clip(1 - np.abs(pairs.score - np.maximum(*rivals(pairs, -np.inf))) / _TIE, 0, 1)
    return np.asarray(tied * np.maximum(pairs.score - _GUESS, 0), dtype=np.float32)
