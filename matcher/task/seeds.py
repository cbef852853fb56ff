"""The pairs of classes that the bases offer to learn from."""

from collections.abc import Sequence

from matcher.core.arrays import Mask
from matcher.core.pairs import Pairs
from matcher.ontology.model import Kind
from matcher.task.stages import BaseResult
from matcher.task.task import Task


def offered_seeds(task: Task, base_results: Sequence[BaseResult]) -> Pairs:
    """Give the bases' anchors between classes or, under `--seeds mappings`, all their class mappings.

    :param task: The two ontologies and the settings.
    :param base_results: What each base answered.
    """
    from_anchors = task.settings.paper.seeds == "anchors"
    offered = Pairs.union(*(each.anchors if from_anchors else each.mappings for each in base_results))
    return offered.where(between_classes(task, offered))


def between_classes(task: Task, pairs: Pairs) -> Mask:
    """Mark the pairs of two classes.

    :param task: The two ontologies.
    :param pairs: Any pairs of their entities.
    """
    return task.source.having(Kind.CLASS)[pairs.source] & task.target.having(Kind.CLASS)[pairs.target]
