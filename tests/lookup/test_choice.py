"""Choosing among candidates."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from matcher.lookup.choice import ChoiceModel


@given(st.lists(st.tuples(st.integers(0, 4), st.floats(-50, 50)), min_size=1))
def test_an_askers_probabilities_follow_its_scores_and_add_up_to_at_most_one(rows):
    askers, values = map(np.array, zip(*sorted(rows), strict=True))
    model = ChoiceModel({"x": 1.0}, {"x": 0.5, "lead": 1.0})
    probabilities = model.probabilities(askers, {"x": values.astype(np.float32)})
    assert np.bincount(askers, probabilities).max() <= 1.0001
    assert (np.diff(probabilities)[np.diff(askers) == 0] >= 0).all()
