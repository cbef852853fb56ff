"""What every source of evidence must do."""

import numpy as np
import pytest

from matcher import Settings
from matcher.core.pairs import Pairs
from matcher.features.table import FEATURES, SOURCES
from matcher.learning.evidence import gather_evidence
from matcher.learning.model import all_features
from matcher.learning.weights import shipped_weights
from matcher.task.known import KnownMappings
from matcher.task.stages import BaseResult
from matcher.task.task import Task, open_task
from tests.generated import write_task

each_source = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.heading)


def measured(task, votes, answers):
    """The candidates and all their features, with a base and an oracle."""
    evidence = gather_evidence(task, [BaseResult("outside", Pairs.of(), votes, votes)])
    return evidence.pairs, all_features(evidence, shipped_weights(), KnownMappings(answers=answers))


@pytest.fixture(scope="module")
def both_ways(tmp_path_factory):
    task = open_task(*write_task(tmp_path_factory.mktemp("task"))[:2], Settings())
    votes, answers = task.candidates.where(task.candidates.score > 0.9), Pairs.of([3], [3], 2)
    swapped = Task(task.target, task.source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("matcher.learning.evidence._LEAST_TO_TRAIN", np.inf)  # Its samples go by the order.
        return measured(task, votes, answers), measured(swapped, votes.swapped(), answers.swapped())


def test_keys_and_headings_are_unique():
    assert len(FEATURES) == sum(len(source.features) for source in SOURCES)
    assert len({source.heading for source in SOURCES}) == len(SOURCES)


def test_no_feature_is_undeclared(both_ways):
    assert both_ways[0][1].keys() <= FEATURES.keys()


@each_source
def test_it_says_what_it_is_and_when_it_runs(source):
    assert source.features and all(feature.meaning for feature in source.features)
    assert source.measure or source.revise
    assert bool(source.revise) == bool(source.rounds)


@each_source
def test_each_feature_is_a_finite_number_for_each_candidate(source, both_ways):
    pairs, features = both_ways[0]
    for feature in (each for each in source.features if each.key in features):
        assert features[feature.key].shape == (len(pairs),)
        assert np.isfinite(features[feature.key]).all()


@each_source
def test_it_does_not_matter_which_ontology_comes_first(source, both_ways):
    (pairs, features), (swapped, swapped_features) = both_ways
    places = swapped.find(Pairs(pairs.target, pairs.source, pairs.score))
    common = places >= 0
    assert common.mean() > 0.9  # Ties among the candidates fall either way.
    for feature in (each for each in source.features if each.key in features):
        change = np.abs(features[feature.key][common] - swapped_features[feature.key][places[common]])
        assert np.quantile(change, 0.9) < 0.1, feature.key
