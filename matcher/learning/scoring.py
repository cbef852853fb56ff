from matcher.bases.protocol import BaseResult
from matcher.decision import Scored
from matcher.pairs import Pairs
from matcher.task import Task


def score(task: Task, proposals: list[BaseResult]) -> Scored:
    pairs = Pairs.union(task.candidates, *(proposal.mappings for proposal in proposals))
    return Scored(pairs, 0.85, proposals[0].anchors, {"similar names": 8 * (pairs.score - 0.85)})
