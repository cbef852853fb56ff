"""Choosing a threshold on held-out samples."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from matcher.core.arrays import Floats, Mask

THRESHOLDS = np.arange(51) / 50


@dataclass(frozen=True)
class Validation:
    """The best threshold for some samples, and their scores at it."""

    threshold: float
    precision: float
    recall: float
    f1: float
    accuracy: float


def validate(scores: Floats, positive: Mask) -> Validation:
    """Find the threshold with the best F1; of several the highest, as candidates are harder than samples.

    :param scores: Of each sample.
    :param positive: Which samples are mappings.
    """
    f1 = f1_scores(scores, positive, THRESHOLDS)
    best = np.flatnonzero(f1 == f1.max())[-1]
    accepted = scores >= THRESHOLDS[best]
    right = (accepted & positive).sum()
    return Validation(
        threshold=float(THRESHOLDS[best]),
        precision=float(right / max(1, accepted.sum())),
        recall=float(right / positive.sum()),
        f1=float(f1[best]),
        accuracy=float((accepted == positive).mean()),
    )


def f1_scores(scores: Floats, positive: Mask, thresholds: NDArray[np.floating]) -> NDArray[np.floating]:
    """Give the F1 at each threshold. A score equal to a threshold passes it.

    :param scores: Of each sample.
    :param positive: Which samples are mappings.
    :param thresholds: Those to try.
    """
    found, right = (
        len(each) - np.searchsorted(np.sort(each), thresholds) for each in (scores, scores[positive])
    )
    f1: NDArray[np.floating] = 2 * right / (found + positive.sum())
    return f1
