"""The threshold, from a task's own confidences."""

import numpy as np

from matcher.core.arrays import Floats

_FOUND = 0.75
"""The share of a reference's mappings that the confidences are taken to account for."""
_LOWEST = 0.25


def calibrated_threshold(confidences: Floats) -> float:
    """Give half the best expected F1: a mapping raises the expected F1 just when it is likelier than that.

    The expected F1 of the n likeliest pairs is 2 * (their sum) / (n + the sum of all / FOUND).

    :param confidences: Every candidate's.
    """
    right = np.cumsum(np.sort(confidences)[::-1], dtype=np.float64)
    if not len(right):
        return _LOWEST
    expected_f1 = 2 * right / (np.arange(1, len(right) + 1) + right[-1] / _FOUND + 1e-9)
    return round(max(_LOWEST, float(expected_f1.max()) / 2), 2)
