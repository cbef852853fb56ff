"""The mappings to learn from."""

from matcher.bases.builtin import BuiltinBase
from matcher.constraints.checking import constraints_of
from matcher.core.assignment import one_to_one
from matcher.core.pairs import Pairs
from matcher.task.stages import BaseResult
from matcher.task.task import Task


def choose_seeds(task: Task, base_results: list[BaseResult]) -> Pairs:
    """The user's true mappings, and the anchors that contradict nothing known, one for each entity.

    :param task: Whose equal names are anchors too.
    :param base_results: What the bases answered.
    """
    anchors = Pairs.union(
        BuiltinBase().match(task).anchors, *(base_result.anchors for base_result in base_results)
    )
    true = task.known.true.with_score(1)
    settled = anchors.touching(true) | task.known.denies(anchors)
    anchors = anchors.where(~settled & ~constraints_of(task, base_results).violated(anchors))
    return Pairs.union(one_to_one(anchors), true)
