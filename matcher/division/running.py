"""Running a task's bases, on the whole or on subtasks, and what happens when one fails."""

import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial

from matcher.bases.builtin import BuiltinBase
from matcher.bases.file import FileBase
from matcher.bases.outside import OutsideBase
from matcher.bases.protocol import Base
from matcher.division.execution import DividedRun
from matcher.division.planning import Plan
from matcher.errors import BaseMatcherError
from matcher.task.stages import BaseResult
from matcher.task.task import Task

log = logging.getLogger(__name__)


def run_bases(task: Task, bases: list[Base]) -> list[BaseResult]:
    """Run and close the bases. Our own candidate search overlaps the outside ones that run undivided.

    :param task: The two ontologies and the settings.
    :param bases: What `open_bases` gave.
    """
    plan, journals = Plan(task), []
    programs = [base for base in bases if not isinstance(base, FileBase)]
    outside = [base for base in bases if not isinstance(base, BuiltinBase) and not plan.may_divide(base)]
    with ThreadPoolExecutor(1) as pool:
        try:
            running = {base: pool.submit(_whole, base, plan) for base in outside}
            if task.settings.preset.weighs_evidence:
                task.candidates  # noqa: B018
            results = []
            for base in bases:
                if plan.may_divide(base) and plan.subtasks:
                    run = DividedRun(plan.divider, programs.index(base), base.name, partial(_stand_in, task))
                    results.append(replace(run.match(plan.subtasks), built_in=isinstance(base, BuiltinBase)))
                    journals.append(run.journal)
                else:
                    results.append(running[base].result() if base in running else _whole(base, plan))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for base in bases:
                base.close()
    for journal in journals:
        journal.remove()
    return results


def _whole(base: Base, plan: Plan) -> BaseResult:
    if not isinstance(base, BuiltinBase):
        log.info("running %s", base.name)
    try:
        result = base.match(plan.task)
    except BaseMatcherError as error:
        result = _stand_in(plan.task, error)
        # The cause is only logged: it quotes the base, which may print secrets, and notes reach reports.
        note = f"{base.name} failed, so the built-in base took its place"
        return replace(result, notes=(note,))
    return replace(result, notes=(*plan.notes_on_whole(base), *result.notes))


def _stand_in(task: Task, failure: BaseMatcherError) -> BaseResult:
    if task.settings.on_base_failure == "stop":
        raise failure
    log.warning("going on with the built-in base: %s", failure)
    return BuiltinBase().match(task)


def run_shared_bases(tasks: list[Task], bases: list[list[Base]]) -> list[list[BaseResult]]:
    """Run each task's bases, but let the first task's outside ones serve all, so that a JVM starts once.

    :param tasks: Tasks whose settings name the same bases.
    :param bases: Each task's own.
    """
    with ExitStack() as stack:
        shared: dict[int, Base] = {
            place: _KeptOpen(base.name, stack.enter_context(closing(base)))
            for place, base in enumerate(bases[0])
            if isinstance(base, OutsideBase)
        }
        return [
            run_bases(task, [shared.get(place, base) for place, base in enumerate(own)])
            for task, own in zip(tasks, bases, strict=True)
        ]


@dataclass(frozen=True)
class _KeptOpen:
    name: str
    base: Base

    def match(self, task: Task) -> BaseResult:
        return self.base.match(task)

    def close(self) -> None:
        if sys.exception():  # An interrupt must not wait for the match to end.
            self.base.close()
