"""The stages in order."""

import logging
import time
from dataclasses import replace
from typing import Any

from matcher.bases.choice import open_bases
from matcher.bases.protocol import BaseResult
from matcher.constraints.checking import read_constraints
from matcher.decision import Decision, Scored
from matcher.ontology.loading import Source
from matcher.pairs import Pairs
from matcher.proposing import run_bases
from matcher.result import MatchResult, build_result
from matcher.selection.selecting import select
from matcher.settings import Settings
from matcher.task import Task, open_task

log = logging.getLogger(__name__)


def match(source: Source, target: Source, settings: Settings | None = None, **options: Any) -> MatchResult:
    """Align two ontologies. Each keyword overrides that field of `settings`."""
    started = time.perf_counter()
    settings = replace(settings or Settings(), **options)
    bases = open_bases(settings)
    task = open_task(source, target, settings)
    _check(task)
    proposals = run_bases(task, bases)
    scored = _score(task, proposals)
    decision = Decision(task, proposals, scored, select(task, scored))
    return build_result(decision, seconds=time.perf_counter() - started)


def _check(task: Task) -> None:
    """Read the user's other files now, so that a fault in one does not come after the long work."""
    read_constraints(task)
    if task.settings.method == "paper":
        from matcher.learning.paper.scoring import check_paper

        check_paper([task])


def _score(task: Task, proposals: list[BaseResult]) -> Scored:
    if task.settings.method == "base":
        return Scored(Pairs.union(*(proposal.mappings for proposal in proposals)), threshold=0.0)
    if task.settings.method == "paper":
        from matcher.learning.paper.scoring import score_as_published

        return score_as_published(task, proposals)
    from matcher.learning.scoring import score

    return score(task, proposals)
