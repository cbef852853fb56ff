"""Running one base on all the subtasks: each is tried twice, then split, and none is dropped in silence."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from dataclasses import dataclass, field, replace

from matcher.division.dask_workers import DaskWorkers
from matcher.division.jobs import job_of, transformed
from matcher.division.merging import Answer, merge
from matcher.division.resuming import Journal
from matcher.division.subtasks import Divider, Subtask
from matcher.division.workers import LocalWorkers, Workers
from matcher.errors import BaseMatcherError
from matcher.task.stages import BaseResult

_ATTEMPTS = 2

log = logging.getLogger(__name__)

StandIn = Callable[[BaseMatcherError], BaseResult]
"""From a base's failure to another answer for the whole task. It raises the failure to stop the run."""


@dataclass
class _Outcome:
    answers: list[Answer] = field(default_factory=list)
    resumed: bool = False
    retried: bool = False
    split: bool = False
    failed: bool = False


class DividedRun:
    """One base's run over the subtasks of a task.

    :param divider: It splits a subtask that fails.
    :param base: Its place among the bases that the settings name, not counting alignment files.
    :param name: The base's.
    :param stand_in: It answers where the base fails for good.
    """

    def __init__(self, divider: Divider, base: int, name: str, stand_in: StandIn) -> None:
        self._divider, self._base, self._name, self._stand_in = divider, base, name, stand_in
        self.journal = Journal(divider.task, base, name)
        self._stopped = threading.Event()

    def match(self, subtasks: list[Subtask]) -> BaseResult:
        """Run the base, and give its merged answer with notes on how the run went.

        :param subtasks: Largest first.
        """
        workers = self._workers(subtasks)
        log.info("running %s on %d subtasks, up to %d at once", self._name, len(subtasks), workers.count)
        outcomes = self._settle_all(subtasks, workers)
        merged = merge(self._name, self._divider, [answer for each in outcomes for answer in each.answers])
        return replace(merged, notes=(*_notes(self._name, outcomes), *merged.notes))

    def _workers(self, subtasks: list[Subtask]) -> Workers:
        settings = self._divider.task.settings
        if settings.scheduler:
            return DaskWorkers(self._name, settings)
        return LocalWorkers(settings.workers, max(subtask.size for subtask in subtasks))

    def _settle_all(self, subtasks: list[Subtask], workers: Workers) -> list[_Outcome]:
        futures = []
        with ThreadPoolExecutor(workers.count) as pool:
            try:
                futures += [pool.submit(self._settle, subtask, workers) for subtask in subtasks]
                for done, future in enumerate(as_completed(futures), start=1):
                    future.result()
                    log.info("subtask %d of %d done", done, len(subtasks))
                return [future.result() for future in futures]
            finally:
                self._stopped.set()
                running = [future for future in futures if not future.cancel()]
                while wait(running, timeout=0.05).not_done:  # A job may be just starting its process.
                    workers.close()
                workers.close()

    def _settle(self, subtask: Subtask, workers: Workers) -> _Outcome:
        outcome = _Outcome()
        failure = self._try(subtask, workers, outcome)
        if failure and len(subtask.entries) > 1:
            log.warning("splitting a subtask of %d entities: %s", subtask.size, failure)
            outcome.split = True
            for half in self._divider.split(subtask):
                if failure := self._try(half, workers, outcome):
                    self._give_up(half, failure, outcome)
        elif failure:
            self._give_up(subtask, failure, outcome)
        return outcome

    def _try(self, subtask: Subtask, workers: Workers, outcome: _Outcome) -> BaseMatcherError | None:
        """Add the subtask's answer to the outcome, or return why there is none."""
        if result := self.journal.recall(subtask):
            outcome.resumed = True
            outcome.answers.append(Answer(subtask, result))
            return None
        job, failure = job_of(subtask, self._divider.task, self._base), None
        for _ in range(_ATTEMPTS):
            if failure:
                log.warning("retrying a subtask: %s", failure)
                outcome.retried = True
            try:
                result = workers.run(job)
            except BaseMatcherError as error:
                if self._stopped.is_set():
                    raise
                failure = error
            else:
                self.journal.record(subtask, result)
                outcome.answers.append(Answer(subtask, result))
                return None
        return failure

    def _give_up(self, subtask: Subtask, failure: BaseMatcherError, outcome: _Outcome) -> None:
        whole = self._stand_in(BaseMatcherError(f"on a subtask of {subtask.size} entities, {failure}"))
        part = transformed(whole, lambda pairs: pairs.where(subtask.covers(pairs)))
        outcome.failed = True
        outcome.answers.append(Answer(subtask, part))


def _notes(name: str, outcomes: list[_Outcome]) -> list[str]:
    counts = {
        "taken from an interrupted run": sum(outcome.resumed for outcome in outcomes),
        "retried": sum(outcome.retried for outcome in outcomes),
        "split after failing twice": sum(outcome.split for outcome in outcomes),
    }
    events = "".join(f", {count} {event}" for event, count in counts.items() if count)
    notes = [f"{name} ran on {len(outcomes)} subtasks{events}"]
    if failures := sum(outcome.failed for outcome in outcomes):
        notes.append(
            f"{name} failed on {failures} of {len(outcomes)} subtasks, "
            f"so the built-in base took its place there"
        )
    return notes
