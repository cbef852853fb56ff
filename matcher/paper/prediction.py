"""Applying a trained network to a task's candidates."""

import numpy as np

from matcher.constraints.checking import constraints_of
from matcher.core.pairs import Pairs
from matcher.paper.paths import Inputs
from matcher.paper.samples import Split
from matcher.paper.seeds import Case, between_classes, candidates_of
from matcher.paper.training import Trained, one_thread, predict
from matcher.paper.validation import validate
from matcher.task.stages import Scored
from matcher.task.task import Task


def predicted(
    case: Case, trained: Trained, inputs: Inputs, threshold: float, notes: tuple[str, ...] = ()
) -> Scored:
    """The network judges classes alone, so the base's other mappings are lifted to the threshold."""
    classes = _judged(case.task, candidates_of(case), trained, inputs)
    others = case.mappings.where(~between_classes(case.task, case.mappings))
    pairs = Pairs.union(classes, others.with_score(others.score.clip(threshold, 1)))
    note = f"the network is {trained.name}, with a validation F1 of {trained.validation.f1:.3f}"
    return Scored(pairs, threshold, case.seeds.with_score(pairs.score_of(case.seeds)), notes=(note, *notes))


def threshold_of(trained: Trained, inputs: Inputs, cases: list[Case], split: Split) -> float:
    """Random negatives are far easier and fewer than false candidates; a held-out seed's rivals are not."""
    if cases[0].task.settings.paper.threshold_search == "samples":
        return trained.validation.threshold
    scores, positive = [], []
    for case, held in zip(cases, split.held_seeds, strict=True):
        judged = _judged(case.task, Pairs.union(held, _rivals(case, held)), trained, inputs)
        scores.append(judged.score)
        positive.append(judged.within(held))
    return validate(np.concatenate(scores), np.concatenate(positive)).threshold


def _rivals(case: Case, held: Pairs) -> Pairs:
    """The candidates that share a class with a held-out seed, and that only the threshold can stop."""
    others = candidates_of(case).without(case.seeds)
    rivals = others.where(np.isin(others.source, held.source) | np.isin(others.target, held.target))
    return rivals.where(~constraints_of(case.task).violated(rivals))


def _judged(task: Task, pairs: Pairs, trained: Trained, inputs: Inputs) -> Pairs:
    random = np.random.default_rng(task.settings.seed)
    sources, source_rows = np.unique(pairs.source, return_inverse=True)
    targets, target_rows = np.unique(pairs.target, return_inverse=True)
    paths = inputs.paths(task, 0, sources, random), inputs.paths(task, 1, targets, random)
    with one_thread():
        return pairs.with_score(predict(trained.network, inputs, paths, (source_rows, target_rows)))
