"""The model's few global weights, which are the same for every task."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from matcher.features.table import FEATURES

Weights = Mapping[str, float]
"""By its key, the weight of every feature."""

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FITTED = tuple(key for key, feature in FEATURES.items() if feature.prior is None)
"""The keys of the features whose weights are in the file."""


def with_priors(fitted: Weights) -> Weights:
    """Complete the fitted weights with those that the sources declare.

    :param fitted: A weight for each feature that has no prior, and for no other.
    :raises ValueError: If a weight has no feature, or a feature no weight.
    """
    if unknown := sorted(fitted.keys() - set(FITTED)):
        raise ValueError(f"no source declares a fitted feature for these weights: {', '.join(unknown)}")
    if missing := [key for key in FITTED if key not in fitted]:
        raise ValueError(f"these features have no weight, so fit them or give a prior: {', '.join(missing)}")
    return {key: fitted[key] if feature.prior is None else feature.prior for key, feature in FEATURES.items()}


@cache
def shipped_weights() -> Weights:
    """The weights that every match starts from."""
    return with_priors(json.loads(WEIGHTS_FILE.read_bytes()))


def save_weights(weights: Weights) -> None:
    """Make these the shipped weights.

    :param weights: Only the fitted ones are written.
    """
    WEIGHTS_FILE.write_text(json.dumps({key: weights[key] for key in FITTED}, indent=2) + "\n")
