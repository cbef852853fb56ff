"""`--method base`: the bases' own mappings, with their own confidences."""

from matcher.core.pairs import Pairs
from matcher.task.stages import BaseResult, FixedScores, Scored, Scorer, Scoring


class BaseScoring(Scoring):
    """It learns nothing."""

    def prepare(self, base_results: list[list[BaseResult]]) -> list[Scorer]:
        """Pool each task's mappings.

        :param base_results: For each task, what each of its bases answered.
        """
        pooled = (Pairs.union(*(result.mappings for result in results)) for results in base_results)
        return [FixedScores(Scored(mappings, threshold=0.0)) for mappings in pooled]
