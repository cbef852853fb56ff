"""From clusters of entries to subtasks: the modules of each cluster's entities."""

from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Ints, Mask, locate
from matcher.core.pairs import Pairs
from matcher.division.clusters import cluster, halves
from matcher.division.entries import Entries, candidate_entries
from matcher.division.lexical_index import lexical_entries
from matcher.errors import InputError
from matcher.ontology.modules.extraction import Module, Modules
from matcher.task.task import Task

_GROWTH = 2  # About how much context multiplies the entities by, over all subtasks.


@dataclass(frozen=True, eq=False)
class Subtask:
    """Some entries, and the two modules that hold their entities."""

    entries: Ints
    source: Module
    target: Module

    @property
    def size(self) -> int:
        """The number of entities on both sides."""
        return len(self.source.entities) + len(self.target.entities)

    def covers(self, pairs: Pairs) -> Mask:
        """Mark the pairs whose two entities are both in the subtask.

        :param pairs: Any pairs of the task's entities.
        """
        has_source = locate(self.source.entities, pairs.source) >= 0
        return has_source & (locate(self.target.entities, pairs.target) >= 0)


class Divider:
    """The maker of a task's subtasks.

    It does once what all divisions of a task share.

    :param task: The two ontologies and the settings.
    """

    def __init__(self, task: Task) -> None:
        self.task = task
        settings = task.settings
        published = settings.preset.divides_by_lexical_index
        self.entries: Entries = (
            lexical_entries(task.lexicon, settings.seed) if published else candidate_entries(task)
        )
        self._source, self._target = Modules(task.source), Modules(task.target)

    def divide(self, count: int | None, largest: int | None = None) -> list[Subtask]:
        """Give the subtasks, largest first.

        :param count: How many; by default, as many as `largest` calls for.
        :param largest: A subtask with more entities is split.
        """
        if count is None:
            count = _GROWTH * len(np.unique(self.entries.members.indices)) // largest + 1 if largest else 1
        subtasks = []
        for entries in cluster(self.entries.vectors, count, self.task.settings.seed):
            waiting = [self.subtask(entries)]
            while waiting:
                subtask = waiting.pop()
                if largest is None or subtask.size <= largest:
                    subtasks.append(subtask)
                elif len(subtask.entries) > 1:
                    waiting += self.split(subtask)
                else:
                    raise InputError(
                        f"max_subtask_size: {largest} is too small, since one entity with its candidates and "
                        f"their context makes {subtask.size}; raise it, or give a number of subtasks"
                    )
        return sorted(subtasks, key=lambda subtask: -subtask.size)

    def split(self, subtask: Subtask) -> list[Subtask]:
        """Give the two halves of a subtask.

        :param subtask: One with more than one entry.
        """
        return [*map(self.subtask, halves(self.entries.vectors, subtask.entries, self.task.settings.seed))]

    def is_meant_for(self, subtask: Subtask, pairs: Pairs) -> Mask:
        """Which pairs one of the subtask's entries holds. Other entities meet in it only by chance.

        :param subtask: One of this task's.
        :param pairs: Any pairs of the task's entities.
        """
        entries_of = self.entries.members[subtask.entries].T.tocsr()
        shared = entries_of[pairs.source].multiply(entries_of[pairs.target + len(self.task.source)])
        meant: Mask = shared.sum(axis=1) > 0
        return meant

    def subtask(self, entries: Ints) -> Subtask:
        """Extract the modules around some entries.

        :param entries: Their numbers.
        """
        nodes = np.unique(self.entries.members[entries].indices).astype(np.int64)
        offset = len(self.task.source)
        sources, targets = nodes[nodes < offset], nodes[nodes >= offset] - offset
        return Subtask(entries, self._source.extract(sources), self._target.extract(targets))
