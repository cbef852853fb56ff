"""Choosing a threshold on held-out samples."""

from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Floats, Mask

THRESHOLDS = np.arange(51) / 50


@dataclass(frozen=True)
class Validation:
    threshold: float
    precision: float
    recall: float
    f1: float
    accuracy: float


def validate(scores: Floats, positive: Mask) -> Validation:
    """The threshold with the best F1; of several the highest, as candidates are harder than these samples."""
    accepted = scores >= THRESHOLDS[:, None]
    right, found, expected = (accepted & positive).sum(axis=1), accepted.sum(axis=1), positive.sum()
    f1 = 2 * right / (found + expected)
    best = np.flatnonzero(f1 == f1.max())[-1]
    return Validation(
        threshold=float(THRESHOLDS[best]),
        precision=float(right[best] / max(1, found[best])),
        recall=float(right[best] / expected),
        f1=float(f1[best]),
        accuracy=float((accepted[best] == positive).mean()),
    )
