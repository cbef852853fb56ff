"""A subtask as it travels to a worker, and the warm bases that run it there."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from matcher.bases.choice import open_bases
from matcher.bases.protocol import Base
from matcher.core.pairs import Pairs
from matcher.division.subtasks import Subtask
from matcher.errors import BaseMatcherError
from matcher.ontology.excerpt import Excerpt
from matcher.ontology.model import Ontology
from matcher.ontology.modules.extraction import Module
from matcher.settings.match import Settings
from matcher.task.stages import BaseResult
from matcher.task.task import Task


@dataclass(frozen=True, eq=False)
class Job:
    """It holds all that a worker needs, so no disk has to be shared."""

    source: Excerpt
    target: Excerpt
    settings: Settings
    base: int
    """Its place among the bases that the settings name."""

    def run(self, base: Base) -> BaseResult:
        """Give a base's answer, in the whole task's numbering.

        :param base: An open one.
        """
        source, target = self.source.opened("source"), self.target.opened("target")
        result = base.match(Task(source, target, self.settings))

        def whole(pairs: Pairs) -> Pairs:
            sources, targets = self.source.entities, self.target.entities
            return Pairs.of(sources[pairs.source], targets[pairs.target], pairs.score)

        return transformed(result, whole)


def transformed(result: BaseResult, change: Callable[[Pairs], Pairs]) -> BaseResult:
    """Give a base's result with its three sets changed alike.

    :param result: The original.
    :param change: Applied to the anchors, the candidates and the mappings.
    """
    anchors, candidates, mappings = map(change, (result.anchors, result.candidates, result.mappings))
    return replace(result, anchors=anchors, candidates=candidates, mappings=mappings)


def job_of(subtask: Subtask, task: Task, base: int) -> Job:
    """Pack a subtask for a worker, without the settings that name files.

    :param subtask: Its two modules.
    :param task: The two ontologies and the settings.
    :param base: The base's place among those that the settings name.
    """
    without_files = replace(
        task.settings, base_alignments=(), input_alignment=None, disjoint=None, background=()
    )
    without_files = replace(
        without_files, oracle=None, oracle_reference=None, oracle_url=None, oracle_model=None
    )
    return Job(_side(subtask.source, task.source), _side(subtask.target, task.target), without_files, base)


def _side(module: Module, ontology: Ontology) -> Excerpt:
    return Excerpt.of(ontology, module.entities, module.triples())


class BasePool:
    """One base, opened once for each job that runs at a time. Each keeps its JVM between jobs."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._all: list[Base] = []
        self._idle: list[Base] = []

    @property
    def busy(self) -> bool:
        """Whether some job is running."""
        return len(self._idle) < len(self._all)

    def run(self, job: Job) -> BaseResult:
        """Run a job on an idle base, or on a new one.

        :param job: A subtask.
        """
        with self._lock:
            if not self._idle:
                self._all.append(open_bases(job.settings)[job.base])
                self._idle.append(self._all[-1])
            base = self._idle.pop()
        try:
            return job.run(base)
        except MemoryError as error:
            raise BaseMatcherError(f"base {base.name} ran out of memory; lower --workers") from error
        finally:
            self._idle.append(base)

    def close(self) -> None:
        """End the bases' processes, which fails the jobs that are running. Safe to repeat."""
        for base in list(self._all):
            base.close()
