"""What the base hands the published method: seeds to learn from, and candidates to judge."""

from dataclasses import dataclass

import numpy as np

from matcher.constraints.checking import Constraints, constraints_of
from matcher.core.arrays import Ints
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.ontology.model import Kind, Ontology
from matcher.task.seeds import between_classes, offered_seeds
from matcher.task.stages import BaseResult
from matcher.task.task import Task

MOST_PAIRS = 2_000_000


@dataclass(frozen=True, eq=False)
class Case:
    """A task, with what its bases give the network to learn from."""

    task: Task
    base_results: list[BaseResult]
    seeds: Pairs
    rejected: Pairs
    """The would-be seeds that violate a constraint, and the user's false mappings."""
    constraints: Constraints

    @property
    def mappings(self) -> Pairs:
        """The final answers of all the bases."""
        return Pairs.union(*(base_result.mappings for base_result in self.base_results))


def case_of(task: Task, base_results: list[BaseResult]) -> Case:
    """Sort the bases' seeds by the constraints, and add the user's known mappings.

    :param task: The two ontologies and the settings.
    :param base_results: What each base answered.
    """
    offered = offered_seeds(task, base_results)
    true, false = (pairs.where(between_classes(task, pairs)) for pairs in (task.known.true, task.known.false))
    constraints = constraints_of(task, base_results)
    violating = offered.where(constraints.violated(offered))
    rejected = Pairs.union(violating, false).without(true)
    return Case(task, base_results, Pairs.union(offered.without(rejected), true), rejected, constraints)


def candidates_of(case: Case) -> Pairs:
    """Give the pairs of classes for the network to judge.

    Our own search stands in for the over-estimation where no base gives more than its answer.

    :param case: The task, with its seeds.
    """
    task = case.task
    if task.settings.paper.candidates == "all":
        sources, targets = np.meshgrid(live_classes(task.source), live_classes(task.target), indexing="ij")
        return Pairs.union(Pairs.of(sources.ravel(), targets.ravel()), case.seeds)
    found = Pairs.union(case.seeds, *(base_result.candidates for base_result in case.base_results))
    if all(len(base_result.candidates) <= len(base_result.mappings) for base_result in case.base_results):
        found = Pairs.union(found, task.candidates)
    return found.where(between_classes(task, found))


def check_candidates(task: Task) -> None:
    """Refuse `--candidates all` for a task of over `MOST_PAIRS` pairs.

    :param task: The two ontologies and the settings.
    """
    count = len(live_classes(task.source)) * len(live_classes(task.target))
    if task.settings.paper.candidates == "all" and count > MOST_PAIRS:
        raise InputError(
            f"candidates: {task.source.name} and {task.target.name} have {count:,} pairs of classes, and"
            f" `all` takes at most {MOST_PAIRS:,}; choose `base`"
        )


def live_classes(ontology: Ontology) -> Ints:
    """Give the classes that are not retired.

    :param ontology: Any ontology.
    """
    return np.flatnonzero(ontology.having(Kind.CLASS) & ~ontology.deprecated)
