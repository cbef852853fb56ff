"""Which pairs are worth a question."""

import numpy as np

from matcher.core.arrays import Floats
from matcher.core.pairs import Pairs
from matcher.task.stages import Run


def worth_asking(run: Run, error: float = 0.0) -> Pairs:
    """Score each open pair by what its answer is expected to gain, and leave out those that gain nothing.

    :param run: The latest decision. A pair that has a verdict or an answer there is not open.
    :param error: The share of answers that are wrong.
    """
    known, pairs = run.known, run.scored.pairs
    pairs = pairs.where(~(pairs.within(known.true) | known.denies(pairs) | pairs.within(known.answers)))
    gain = expected_gain(pairs.score, run.selection.threshold, error)
    return pairs.with_score(gain).where(gain > 0)


def expected_gain(probability: Floats, threshold: float, error: float) -> Floats:
    """The value of an answer, where a right mapping gains 1 - threshold and a wrong one loses the threshold.

    >>> expected_gain(np.array([0.5, 0.99]), 0.5, 0.1).round(2).tolist()
    [0.2, 0.0]

    :param probability: That each pair is right.
    :param threshold: The least probability of a mapping.
    :param error: The share of answers that are wrong.
    """
    right, wrong = probability * (1 - threshold), (1 - probability) * threshold
    after_yes = np.maximum(right * (1 - error) - wrong * error, 0)
    after_no = np.maximum(right * error - wrong * (1 - error), 0)
    return np.asarray(np.maximum(after_yes + after_no - np.maximum(right - wrong, 0), 0))
