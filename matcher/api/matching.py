"""The stages in order."""

import logging
import time
from dataclasses import replace
from typing import Any

from matcher.api.result import MatchResult, build_result
from matcher.bases.choice import open_bases
from matcher.constraints.checking import read_constraints
from matcher.core.pairs import Pairs
from matcher.division.running import run_bases
from matcher.ontology.loading import Source
from matcher.selection.selecting import select
from matcher.settings.match import Settings
from matcher.task.stages import BaseResult, Run, Scored
from matcher.task.task import Task, open_task

log = logging.getLogger(__name__)


def match(source: Source, target: Source, settings: Settings | None = None, **options: Any) -> MatchResult:
    """Align two ontologies. Each keyword overrides that field of `settings`."""
    started = time.perf_counter()
    settings = replace(settings or Settings(), **options)
    bases = open_bases(settings)
    task = open_task(source, target, settings)
    _check(task)
    base_results = run_bases(task, bases)
    scored = _score(task, base_results)
    run = Run(task, base_results, scored, select(task, scored))
    return build_result(run, seconds=time.perf_counter() - started)


def _check(task: Task) -> None:
    """Read the user's other files now, so that a fault in one does not come after the long work."""
    read_constraints(task)
    if task.settings.method == "paper":
        from matcher.paper.scoring import check_paper

        check_paper([task])


def _score(task: Task, base_results: list[BaseResult]) -> Scored:
    if task.settings.method == "base":
        return Scored(Pairs.union(*(base_result.mappings for base_result in base_results)), threshold=0.0)
    if task.settings.method == "paper":
        from matcher.paper.scoring import score_as_published

        return score_as_published(task, base_results)
    from matcher.learning.scoring import score

    return score(task, base_results)
