"""The base that needs no Java: equal names, then the nearest of the rest."""

import numpy as np

from matcher.core.assignment import one_to_one, rivals
from matcher.core.pairs import Pairs
from matcher.task.stages import BaseResult
from matcher.task.task import Task

_LEAST_ANCHOR = 0.55
_LEAST_MAPPING = 0.9


class BuiltinBase:
    """The default base, which works on the task's own candidates."""

    name = "builtin"

    def match(self, task: Task) -> BaseResult:
        """Give the unrivalled equal names as anchors, and the nearest names one to one as mappings.

        :param task: The two ontologies and the settings.
        """
        equal, candidates = task.shared_names.pairs, task.candidates
        anchors = equal.where((equal.score >= _LEAST_ANCHOR) & (equal.score > np.maximum(*rivals(equal))))
        scored = candidates.with_score(
            np.clip(0.95 * candidates.score + 0.05 * equal.score_of(candidates), 0, 1)
        )
        anchors = anchors.with_score(scored.score_of(anchors))
        mappings = one_to_one(Pairs.union(scored.where(scored.score >= 0.95 * _LEAST_MAPPING), anchors))
        return BaseResult(self.name, anchors.where(anchors.within(mappings)), scored, mappings, built_in=True)

    def close(self) -> None:
        """Do nothing: it holds no process."""
