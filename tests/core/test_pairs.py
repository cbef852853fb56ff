import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matcher.core.arrays import join
from matcher.core.assignment import one_to_one, rivalry_costs, rivals
from matcher.core.pairs import Pairs
from matcher.learning.threshold import calibrated_threshold

entities = st.integers(0, 5)
rows = st.lists(st.tuples(entities, entities, st.sampled_from([0.25, 0.5, 0.75, 1.0])), max_size=20)


def pairs_of(listed):
    return Pairs.of(*zip(*listed, strict=True))


def as_dict(pairs):
    return {(s, t): p for s, t, p in zip(pairs.source, pairs.target, pairs.score, strict=True)}


@given(rows, rows)
def test_pairs_behave_as_a_dictionary_of_best_scores(first, second):
    left, right = pairs_of(first), pairs_of(second)
    assert as_dict(Pairs.union(left, right)) == {(s, t): p for s, t, p in sorted(first + second)}
    assert as_dict(left.without(right)).keys() == as_dict(left).keys() - as_dict(right).keys()
    assert left.score_of(right).tolist() == [as_dict(left).get(key, 0) for key in as_dict(right)]


@given(st.lists(entities), st.lists(entities))
def test_join_finds_every_equal_pair(left, right):
    found = join(np.array(left, dtype=int), np.array(right, dtype=int))
    expected = [(i, j) for i, a in enumerate(left) for j, b in enumerate(right) if a == b]
    assert list(zip(*found, strict=True)) == expected


@given(rows)
def test_a_rival_is_the_best_other_pair_of_an_entity(listed):
    scores = as_dict(pairs_of(listed))
    for side, found in enumerate(rivals(pairs_of(listed))):
        others = [[p for key, p in scores.items() if key != own and key[side] == own[side]] for own in scores]
        assert found.tolist() == [max(each, default=0) for each in others]


@given(rows)
def test_one_to_one_drops_a_pair_only_for_one_as_good(listed):
    pairs = pairs_of(listed)
    kept = as_dict(one_to_one(pairs))
    assert len({s for s, _ in kept}) == len({t for _, t in kept}) == len(kept)
    for (source, target), score in as_dict(pairs).items():
        assert any((s == source or t == target) and p >= score for (s, t), p in kept.items())


def test_a_rival_with_a_better_partner_elsewhere_does_not_press():
    contested = rivalry_costs(pairs_of([(0, 0, 3), (1, 0, 3)]))
    relieved = rivalry_costs(pairs_of([(0, 0, 3), (1, 0, 3), (1, 1, 11)]))
    assert contested[:, 0].sum() > 3
    assert relieved[:, 0].sum() == pytest.approx(0, abs=0.01)


def test_the_threshold_rises_with_the_confidence_of_the_task():
    sure, unsure = (np.array([high] * 50 + [0.1] * 20, dtype=np.float32) for high in (0.99, 0.6))
    assert 0.25 <= calibrated_threshold(unsure) < calibrated_threshold(sure) < 0.5
