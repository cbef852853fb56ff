"""The model that combines the evidence: a logistic one, applied in rounds.

Its few weights are the same for every task. `benchmarks/fit_weights.py` writes them to `weights.json`.
"""

import json
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from matcher.core.arrays import Floats
from matcher.core.pairs import Pairs
from matcher.features.competition import above_equal_labels, competition_features
from matcher.features.names import Features
from matcher.features.structure import structure_features
from matcher.features.votes import Vote, vote_features
from matcher.task.graph import Graph

Weights = dict[str, dict[str, float]]
"""By the kind of evidence, as a curator sees it, each feature's weight."""

_ROUNDS = 2


@dataclass(frozen=True, eq=False)
class Evidence:
    pairs: Pairs
    features: Features
    """Those that do not depend on other mappings."""
    graph: Graph
    votes: list[Vote]

    @property
    def externally_supported(self) -> Pairs:
        support = [self.features["shared identifier"] > 0, *(vote.cast for vote in self.votes)]
        return self.pairs.where(np.any(support, axis=0))


def default_weights() -> Weights:
    weights: Weights = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return weights


def all_features(evidence: Evidence, weights: Weights) -> Features:
    """Add what the other mappings say. In each round, the confident predictions of the last are the seeds."""
    features = dict(evidence.features)
    equal_name = features["equal name"] > 0

    def current() -> Pairs:
        return evidence.pairs.with_score(log_odds(features, weights))

    # A link stands in for a shared name, so it cancels what the names say against the pair.
    linked = np.minimum(
        1, 2 * (features["shared identifier"] + features["mediated"]) + features["shared instances"]
    )
    features["link despite the names"] = linked * np.maximum(-current().score, 0)
    for _ in range(_ROUNDS):
        features |= structure_features(current(), equal_name, evidence.graph)
    if evidence.votes:
        features |= vote_features(current(), equal_name, evidence.votes)
        # A base that guesses from similar names does not know that a true pair would share a synonym here.
        features["vote despite synonyms"] = features["vote"] * features["no equal name despite synonyms"]
        features |= structure_features(current(), equal_name, evidence.graph)
    features["outranks an equal label"] = above_equal_labels(current(), features["equal name's strength"])
    features["outranks an equal label"] *= 1 - features["known true"]
    return features | competition_features(current(), equal_name)


def contributions(features: Features, weights: Weights) -> dict[str, Floats]:
    """What each kind of evidence adds to each pair's log-odds."""
    present = {
        kind: [np.float32(weight) * features[name] for name, weight in group.items() if name in features]
        for kind, group in weights.items()
    }
    return {kind: np.sum(terms, axis=0) for kind, terms in present.items() if terms}


def log_odds(features: Features, weights: Weights) -> Floats:
    total: Floats = np.sum(list(contributions(features, weights).values()), axis=0)
    return total
