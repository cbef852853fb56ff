"""The threshold, by cross-validation over the seeds."""

from collections.abc import Iterable

import numpy as np

from matcher.constraints.subsumed import without_subsumed
from matcher.core.arrays import Floats, Mask
from matcher.core.pairs import Pairs
from matcher.paper.paths import Inputs
from matcher.paper.prediction import judged
from matcher.paper.samples import Split
from matcher.paper.seeds import Case, candidates_of
from matcher.paper.training import Trained, train
from matcher.paper.validation import f1_scores

ENOUGH_HELD_OUT = 300
"""No further network is trained once this many seeds have been held out."""
_THRESHOLDS = np.arange(201) / 200


def threshold_of(trained: Trained, inputs: Inputs, cases: list[Case], splits: Iterable[Split]) -> float:
    """Find the score that best tells held-out seeds from the other candidates of their classes.

    The paper's random negatives are far easier and fewer than false candidates; a seed's rivals are not.

    :param trained: The network that the threshold is for.
    :param inputs: How classes become its input.
    :param cases: The tasks that share it, with their seeds.
    :param splits: The folds. It was trained on the first; networks like it are trained on the others.
    """
    settings = cases[0].task.settings
    if settings.paper.threshold_search == "samples":
        return trained.validation.threshold
    others = [candidates_of(case).without(case.seeds) for case in cases]
    scores, positive = [], []
    for fold, split in enumerate(splits):
        if fold:
            [trained] = train([trained.name], inputs, split, settings.paper.epochs, settings.seed)
        for case, held, candidates in zip(cases, split.held_seeds, others, strict=True):
            contest = _contest(case, held, candidates, trained, inputs)
            scores.append(contest.score)
            positive.append(contest.within(held))
        if sum(map(np.count_nonzero, positive)) >= ENOUGH_HELD_OUT:
            break
    return steady_threshold(np.concatenate(scores), np.concatenate(positive))


def steady_threshold(scores: Floats, positive: Mask) -> float:
    """Give the median of the thresholds whose F1 is within a standard error of the best.

    F1 is flat near its peak, so the peak itself moves with every sample.

    :param scores: Of each sample.
    :param positive: Which samples are mappings.

    >>> steady_threshold(np.array([0.9, 0.8, 0.4]), np.array([True, True, False]))
    0.605
    """
    f1 = f1_scores(scores, positive, _THRESHOLDS)
    standard_error = np.sqrt(f1.max() * (1 - f1.max()) / positive.sum())
    good = _THRESHOLDS[f1 >= f1.max() - standard_error]
    return float(good[len(good) // 2])


def _contest(case: Case, held: Pairs, others: Pairs, trained: Trained, inputs: Inputs) -> Pairs:
    """The held-out seeds, and those of their rivals that no filter stops but the threshold."""
    rivals = others.where(np.isin(others.source, held.source) | np.isin(others.target, held.target))
    rivals = rivals.where(~case.constraints.violated(rivals))
    scored = judged(case.task, Pairs.union(held, rivals), trained, inputs)
    return scored.where(scored.within(held) | scored.within(without_subsumed(case.task, scored)))
