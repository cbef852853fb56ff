"""Fitting the weights to tasks whose right answers are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from matcher.core.arrays import Mask
from matcher.learning.evidence import Evidence
from matcher.learning.model import all_features, log_odds
from matcher.learning.weights import Weights
from matcher.task.known import KnownMappings

_RIDGE = 2e-4  # against examples whose true pairs weigh 1 in all
_HOPELESS = -7.0  # log-odds
_STANDS_FOR = 10  # Hopeless pairs hardly move the fit, so every tenth stands for ten.
_UNPENALISED = 1e3  # A column this much larger needs so small a weight that the ridge ignores it.
_STIFFNESS = 1e3


@dataclass(frozen=True, eq=False)
class Example:
    """A task to learn from."""

    evidence: Evidence
    true: Mask
    """Which of its candidates are right."""
    judged: Mask
    """Which of them are known to be right or wrong."""
    importance: float = 1.0
    """How much each of its pairs counts."""


def fit_weights(examples: Sequence[Example], start: Weights, keys: Sequence[str], rounds: int = 3) -> Weights:
    """Fit some weights by logistic regression, with the others held as they are.

    :param examples: The tasks.
    :param start: A weight for every feature.
    :param keys: The features whose weights are fitted.
    :param rounds: How often to fit. Some features depend on the weights, and change in between.
    """
    weights = dict(start)
    for _ in range(rounds):
        tables = [_table(example, weights, keys) for example in examples]
        fitted = _regress(*map(np.concatenate, zip(*tables, strict=True)))
        weights |= zip(keys, fitted.round(2).tolist(), strict=True)
    return weights


def _table(example: Example, weights: Weights, keys: Sequence[str]) -> list[np.ndarray]:
    """For the pairs in use: the free features, what the others add up to, the labels and their importance."""
    features = all_features(example.evidence, weights, KnownMappings())
    odds = log_odds(features, weights)
    hopeless = (odds < _HOPELESS) & ~example.true
    used = example.judged & (~hopeless | (np.arange(len(odds)) % _STANDS_FOR == 0))
    free = np.column_stack([features.get(key, np.zeros_like(odds))[used] for key in keys]).astype(float)
    held = odds[used] - free @ [weights[key] for key in keys]
    return [free, held, example.true[used], np.where(hopeless, _STANDS_FOR, 1)[used] * example.importance]


def _regress(free: np.ndarray, held: np.ndarray, labels: Mask, importance: np.ndarray) -> np.ndarray:
    """Minimise the weighted log-loss of sigmoid(free @ w + held), plus RIDGE / 2 * |w|².

    scikit-learn takes no offset, so `held` is one more column, whose weight is pinned to 1 by two heavy
    rows: both have 1 in that column alone, and they are true and false in the ratio e : 1.
    """
    scale = np.append(np.where((free == 1).all(axis=0), _UNPENALISED, 1), 1)  # The constant has no ridge.
    pins = np.zeros((2, len(scale)))
    pins[:, -1] = 1
    model = LogisticRegression(C=1 / _RIDGE, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    model.fit(
        np.vstack([np.column_stack([free, held]) * scale, pins]),
        np.append(labels, [True, False]),
        np.append(importance / importance[labels].sum(), [_STIFFNESS * np.exp(1), _STIFFNESS]),
    )
    fitted: np.ndarray = (model.coef_[0] * scale)[:-1]
    return fitted
