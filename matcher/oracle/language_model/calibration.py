"""How much a model's answers are worth on this task."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Mask, sigmoid
from matcher.learning.adapting.regression import fit_changes
from matcher.task.known import CERTAIN

_SUREST = 6.0  # log-odds, beyond which a model's own confidence tells no more
_SPREAD = 2.0  # of the fitted weights
_BETTER_THAN_CHANCE = 2.0  # standard errors
_MOST_WEIGHT, _MOST_WEIGHT_IF_EASY = 3.5, 1.4  # those of answers with error rates of 0.03 and 0.2
_LEEWAY = 0.2  # log-odds
_SHIFTS = np.linspace(-2 * _MOST_WEIGHT, 2 * _MOST_WEIGHT, 281, dtype=np.float32)


@dataclass(frozen=True)
class Calibration:
    """A line from the model's log-odds of a yes to what its answer adds to a pair's log-odds."""

    slope: float = 0.0
    offset: float = 0.0
    most: float = _MOST_WEIGHT

    @staticmethod
    def fit(replies: Floats, same: Mask, *, easy: bool) -> Calibration:
        """Fit the line, and flatten it as far as the model's lead over guessing could be luck.

        :param replies: The model's log-odds on pairs whose answers are known.
        :param same: Those answers.
        :param easy: Whether most of the true pairs had equal names.
        """
        replies = np.clip(replies, -_SUREST, _SUREST)
        if same.all() or not same.any():
            return Calibration()
        wins = np.sign(replies[same][:, None] - replies[~same])
        lead = wins.sum() / np.sqrt(wins.size * (len(same) + 1) / 3)  # Mann and Whitney's z
        if lead <= _BETTER_THAN_CHANCE:
            return Calibration()
        mean, deviation = replies.mean(), replies.std()
        columns = _SPREAD * np.column_stack([(replies - mean) / deviation, np.ones(len(same))])
        balance = np.full(len(same), np.log(same.sum() / (~same).sum()), dtype=np.float32)
        labels = np.where(same, CERTAIN, -CERTAIN)
        (slope, offset), _ = fit_changes(columns, sparse.csr_array((len(same), 0)), balance, labels)
        trust = _SPREAD * (1 - (_BETTER_THAN_CHANCE / lead) ** 2) * (slope > 0)
        return Calibration(
            float(trust * slope / deviation),
            float(trust * (offset - slope * mean / deviation)),
            _MOST_WEIGHT_IF_EASY if easy else _MOST_WEIGHT,
        )

    def weights(self, replies: Floats) -> Floats:
        """What each answer adds to its pair's log-odds.

        :param replies: The model's log-odds of a yes.
        """
        return np.clip(self.slope * np.clip(replies, -_SUREST, _SUREST) + self.offset, -self.most, self.most)


def recentred(weights: Floats, probability: Floats) -> Floats:
    """Shift the answers until they leave about as many pairs true as we expected.

    A model may pass the controls and yet say no to all that is really hard, which tells nothing.

    :param weights: What each answer would add to its pair's log-odds.
    :param probability: That of each pair before any answer.
    """
    before = np.log((probability + 1e-6) / (1 - probability + 1e-6))
    leeway = _LEEWAY + 2 / np.sqrt(len(before) + 1)
    expected = np.clip(
        sigmoid(before + weights).sum(), *(sigmoid(before + way).sum() for way in (-leeway, leeway))
    )
    misses = np.abs(sigmoid(before + weights + _SHIFTS[:, None]).sum(axis=1) - expected)
    return np.asarray(weights + _SHIFTS[np.argmin(misses)])
