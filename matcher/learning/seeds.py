"""The mappings to learn from."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from matcher.bases.builtin import BuiltinBase
from matcher.constraints.checking import constraints_of
from matcher.core.arrays import Ints
from matcher.core.assignment import one_to_one
from matcher.core.pairs import Pairs
from matcher.task.stages import BaseResult
from matcher.task.task import Task


def choose_seeds(task: Task, base_results: list[BaseResult]) -> Pairs:
    """The user's true mappings, and the anchors that contradict nothing known, one for each entity."""
    anchors = Pairs.union(
        BuiltinBase().match(task).anchors, *(base_result.anchors for base_result in base_results)
    )
    true = task.known.true.with_score(1)
    settled = anchors.touching(true) | task.known.denies(anchors)
    anchors = anchors.where(~settled & ~constraints_of(task, base_results).violated(anchors))
    return Pairs.union(one_to_one(anchors), true)


def clusters(task: Task, seeds: Pairs) -> Ints:
    """A number for each node, shared by the nodes that seeds join."""
    size = len(task.kinds)
    joins = sparse.csr_array(
        (np.ones(len(seeds)), (seeds.source, seeds.target + len(task.source))), (size, size)
    )
    return np.asarray(connected_components(joins, directed=False)[1], dtype=np.int64)
