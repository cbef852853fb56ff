"""The filters between scores and output, in order."""

from collections.abc import Callable
from functools import partial

import numpy as np

from matcher.decision import Scored, Selection
from matcher.ontology.model import Kind
from matcher.pairs import Pairs
from matcher.selection.cardinality import one_to_one
from matcher.task import Task

_KINDS = {
    "classes": Kind.CLASS,
    "properties": Kind.PROPERTY,
    "object-properties": Kind.OBJECT_PROPERTY,
    "data-properties": Kind.DATA_PROPERTY,
    "individuals": Kind.INDIVIDUAL,
}


def select(task: Task, scored: Scored) -> Selection:
    threshold = scored.threshold if task.settings.threshold is None else task.settings.threshold
    mappings = scored.pairs.where(scored.pairs.score >= threshold)
    filters: dict[str, Callable[[Pairs], Pairs]] = {
        "not a kind of entity that was asked for": partial(_asked_for, task)
    }
    if task.settings.method == "default":
        filters["a better mapping has one of its entities"] = one_to_one
    rejected = {}
    for reason, keep in filters.items():
        kept = keep(mappings)
        rejected[reason], mappings = mappings.without(kept), kept
    return Selection(mappings, rejected)


def _asked_for(task: Task, pairs: Pairs) -> Pairs:
    wanted = np.bitwise_or.reduce([int(_KINDS[name]) for name in task.settings.entities])
    return pairs.where(task.source.kinds[pairs.source] & task.target.kinds[pairs.target] & wanted != 0)
