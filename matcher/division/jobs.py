"""A subtask as it travels to a worker, and the warm bases that run it there."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from matcher.bases.choice import open_bases
from matcher.bases.protocol import Base
from matcher.core.arrays import Ints
from matcher.core.pairs import Pairs
from matcher.division.subtasks import Subtask
from matcher.errors import BaseMatcherError
from matcher.ontology.model import Ontology
from matcher.ontology.modules.extraction import Module
from matcher.ontology.triples import Triples
from matcher.ontology.view import build_view
from matcher.settings.match import Settings
from matcher.task.stages import BaseResult
from matcher.task.task import Task


@dataclass(frozen=True, eq=False)
class Side:
    triples: Triples
    numbers: dict[str, int]
    """Each entity's number in the whole ontology."""

    def opened(self, name: str, settings: Settings) -> tuple[Ontology, Ints]:
        labels, synonyms = settings.label_properties, settings.synonym_properties
        ontology = build_view(self.triples, name, labels=labels, synonyms=synonyms)
        return ontology, np.array([self.numbers.get(iri, -1) for iri in ontology.iris], dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Job:
    """It holds all that a worker needs, so no disk has to be shared."""

    source: Side
    target: Side
    settings: Settings
    base: int
    """Its place among the bases that the settings name."""

    def run(self, base: Base) -> BaseResult:
        """The base's answer, in the whole task's numbering."""
        source, sources = self.source.opened("source", self.settings)
        target, targets = self.target.opened("target", self.settings)
        result = base.match(Task(source, target, self.settings))

        def whole(pairs: Pairs) -> Pairs:
            pairs = pairs.where((sources[pairs.source] >= 0) & (targets[pairs.target] >= 0))
            return Pairs.of(sources[pairs.source], targets[pairs.target], pairs.score)

        return transformed(result, whole)


def transformed(result: BaseResult, change: Callable[[Pairs], Pairs]) -> BaseResult:
    anchors, candidates, mappings = map(change, (result.anchors, result.candidates, result.mappings))
    return replace(result, anchors=anchors, candidates=candidates, mappings=mappings)


def job_of(subtask: Subtask, task: Task, base: int) -> Job:
    without_files = replace(
        task.settings, base_alignments=(), input_alignment=None, disjoint=None, background=()
    )
    return Job(_side(subtask.source, task.source), _side(subtask.target, task.target), without_files, base)


def _side(module: Module, ontology: Ontology) -> Side:
    return Side(module.triples(), {ontology.iris[entity]: entity for entity in module.entities.tolist()})


class BasePool:
    """One base, opened once for each job that runs at a time. Each keeps its JVM between jobs."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._all: list[Base] = []
        self._idle: list[Base] = []

    @property
    def busy(self) -> bool:
        return len(self._idle) < len(self._all)

    def run(self, job: Job) -> BaseResult:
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
