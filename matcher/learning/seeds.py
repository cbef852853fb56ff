"""The mappings to learn from."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from matcher.arrays import Ints
from matcher.bases.builtin import BuiltinBase
from matcher.bases.protocol import BaseResult
from matcher.constraints.checking import constraints_of
from matcher.pairs import Pairs
from matcher.rivalry import one_to_one
from matcher.task import Task


def choose_seeds(task: Task, proposals: list[BaseResult]) -> Pairs:
    """The user's true mappings, and the anchors that contradict nothing known, one for each entity."""
    anchors = Pairs.union(BuiltinBase().match(task).anchors, *(proposal.anchors for proposal in proposals))
    true = task.known.true.with_score(1)
    settled = np.isin(anchors.source, true.source) | np.isin(anchors.target, true.target)
    anchors = anchors.where(~settled & ~constraints_of(task, anchors).violated(anchors)).without(
        task.known.false
    )
    return Pairs.union(one_to_one(anchors), true)


def clusters(task: Task, seeds: Pairs) -> Ints:
    """A number for each node, shared by the nodes that seeds join."""
    size = len(task.kinds)
    joins = sparse.csr_array(
        (np.ones(len(seeds)), (seeds.source, seeds.target + len(task.source))), (size, size)
    )
    return np.asarray(connected_components(joins, directed=False)[1], dtype=np.int64)
