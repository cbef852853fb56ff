"""Applying a trained network to a task's candidates."""

import numpy as np

from matcher.core.pairs import Pairs
from matcher.core.torch_threads import torch_threads
from matcher.paper.paths import Inputs
from matcher.paper.seeds import Case, candidates_of
from matcher.paper.training import Trained, predict
from matcher.task.seeds import between_classes
from matcher.task.stages import Scored
from matcher.task.task import Task


def predicted(
    case: Case, trained: Trained, inputs: Inputs, threshold: float, notes: tuple[str, ...] = ()
) -> Scored:
    """Score a task's candidates.

    The network judges classes alone, so the base's other mappings are lifted to the threshold.

    :param case: The task, with its seeds.
    :param trained: The network.
    :param inputs: How classes become a network's input.
    :param threshold: The least score of a mapping.
    :param notes: For the summary.
    """
    classes = judged(case.task, candidates_of(case), trained, inputs)
    others = case.mappings.where(~between_classes(case.task, case.mappings))
    pairs = Pairs.union(classes, others.with_score(others.score.clip(threshold, 1)))
    note = f"the network is {trained.name}, with a validation F1 of {trained.validation.f1:.3f}"
    return Scored(pairs, threshold, case.seeds.with_score(pairs.score_of(case.seeds)), notes=(note, *notes))


def judged(task: Task, pairs: Pairs, trained: Trained, inputs: Inputs) -> Pairs:
    """Give pairs of classes the network's scores.

    :param task: The two ontologies and the settings.
    :param pairs: Any pairs of their classes.
    :param trained: The network.
    :param inputs: How classes become its input.
    """
    random = np.random.default_rng(task.settings.seed)
    sources, source_rows = np.unique(pairs.source, return_inverse=True)
    targets, target_rows = np.unique(pairs.target, return_inverse=True)
    paths = inputs.paths(task, 0, sources, random), inputs.paths(task, 1, targets, random)
    with torch_threads(1):
        return pairs.with_score(predict(trained.network, inputs, paths, (source_rows, target_rows)))
