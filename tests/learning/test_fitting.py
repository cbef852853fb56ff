from dataclasses import replace

import numpy as np
import pytest

from matcher.core.arrays import sigmoid
from matcher.learning.fitting import Example, fit_weights
from matcher.learning.model import all_features, log_odds
from matcher.learning.weights import FITTED, shipped_weights, with_priors
from matcher.task.known import KnownMappings
from tests.learning.stored_evidence import generated_evidence


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    evidence, true = generated_evidence(tmp_path_factory.mktemp("task"))
    return Example(evidence, evidence.pairs.within(true), np.ones(len(evidence.pairs), dtype=bool))


def log_loss(example, weights):
    chance = sigmoid(log_odds(all_features(example.evidence, weights, KnownMappings()), weights))
    return -np.log(np.where(example.true, chance, 1 - chance) + 1e-9).sum()


def test_fitting_mends_spoiled_weights_and_leaves_the_others(example):
    spoiled = {**shipped_weights(), "constant": 3.0, "all_names": -2.0}
    fitted = fit_weights([example], spoiled, ["constant", "all_names"])
    assert log_loss(example, fitted) <= log_loss(example, shipped_weights()) < log_loss(example, spoiled)
    assert {key for key in fitted if fitted[key] != spoiled[key]} == {"constant", "all_names"}


def test_pairs_that_are_not_judged_teach_nothing(example):
    judged = np.arange(len(example.true)) % 2 == 0
    honest = replace(example, judged=judged)
    misleading = replace(honest, true=np.where(judged, example.true, ~example.true))
    first, second = (fit_weights([each], shipped_weights(), ["constant"], 1) for each in (honest, misleading))
    assert first == second


def test_a_weight_without_a_feature_or_the_reverse_is_an_error():
    complete = dict.fromkeys(FITTED, 0.0)
    with pytest.raises(ValueError, match=r"no source declares.*astrology"):
        with_priors({**complete, "astrology": 1.0})
    del complete["constant"]
    with pytest.raises(ValueError, match=r"no weight.*constant"):
        with_priors(complete)
