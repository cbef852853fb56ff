"""Logistic regression on top of given log-odds, where a label may be uncertain."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from matcher.core.arrays import Floats

Doubles = NDArray[np.float64]

_MOST_STEPS = 60
_TOLERANCE = 1e-6


def fit_changes(
    dense: Doubles, traits: sparse.csr_array, log_odds: Floats, log_ratio: Floats
) -> tuple[Doubles, Doubles]:
    """Find the likeliest weights of the dense columns and of the traits, each with a standard normal prior.

    An observation with the ratio r has the likelihood 1 - p + r p. A verdict has a ratio near 0 or infinity,
    for which this is the usual regression.

    :param dense: A row for each observed pair. A column's scale says how much it may change the log-odds.
    :param traits: More columns, of which a row has few.
    :param log_odds: What the weights add to.
    :param log_ratio: The logarithm of each observation's ratio.
    """
    from scipy.optimize import minimize  # It is slow to import.

    width, ratio, by_trait = dense.shape[1], np.exp(log_ratio, dtype=np.float64), traits.T.tocsr()

    def cost(weights: Doubles) -> tuple[float, Doubles]:
        odds = np.exp(np.clip(log_odds + dense @ weights[:width] + traits @ weights[width:], -50, 50))
        slope = odds / (1 + odds) - odds * ratio / (1 + odds * ratio)
        loss = np.log((1 + odds) * np.maximum(ratio, 1) / (1 + odds * ratio)).sum()
        return loss + weights @ weights / 2, np.append(slope @ dense, by_trait @ slope) + weights

    options = {"maxiter": _MOST_STEPS, "ftol": _TOLERANCE}
    best = minimize(cost, np.zeros(width + traits.shape[1]), jac=True, method="L-BFGS-B", options=options).x
    return best[:width], best[width:]
