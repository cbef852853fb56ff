"""The model that combines the evidence: a logistic one, applied in rounds."""

from collections.abc import Mapping

import numpy as np

from matcher.core.arrays import Floats
from matcher.features.source import Beliefs, Round
from matcher.features.table import SOURCES
from matcher.learning.evidence import Evidence
from matcher.learning.weights import Weights
from matcher.task.known import KnownMappings


def all_features(evidence: Evidence, weights: Weights, known: KnownMappings) -> dict[str, Floats]:
    """Add the features that depend on other mappings. Each round builds on the beliefs of the last.

    :param evidence: The candidates, with the features that depend on no other.
    :param weights: What turns features into beliefs.
    :param known: The verdicts and answers so far.
    """
    features = dict(evidence.features)
    odds = log_odds(features, weights)
    for step in Round:
        beliefs = Beliefs(evidence.task, evidence.pairs.with_score(odds), features, evidence.votes, known)
        revised = {
            key: np.asarray(values, dtype=np.float32)
            for source in SOURCES
            if source.revise and step in source.rounds
            for key, values in source.revise(beliefs).items()
        }
        for key, values in revised.items():
            odds = odds + np.float32(weights[key]) * (values - features.get(key, np.float32(0)))
        features = features | revised
    return features


def log_odds(features: Mapping[str, Floats], weights: Weights) -> Floats:
    """The weighted sum of the features.

    :param features: At least one.
    :param weights: A weight for each of them.
    """
    return np.asarray(sum(np.float32(weights[key]) * values for key, values in features.items()))


def contributions(features: Mapping[str, Floats], weights: Weights) -> dict[str, Floats]:
    """By its heading, what each source adds to each pair's log-odds. A silent source is left out.

    :param features: What `all_features` returned.
    :param weights: The weights that it was given.
    """
    by_source = {
        source.heading: {each.key: features[each.key] for each in source.features if each.key in features}
        for source in SOURCES
    }
    return {heading: log_odds(own, weights) for heading, own in by_source.items() if own}
