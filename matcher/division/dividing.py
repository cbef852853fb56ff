"""`divide`: a task's subtasks, for the user to measure, plot and hand to any matcher."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from matcher.alignment.alignment import Alignment, named_alignment
from matcher.alignment.resolving import resolve
from matcher.core.files import local_path
from matcher.core.pairs import Pairs
from matcher.division.melt_track import write_track
from matcher.division.planning import asked_for, automatic_count
from matcher.division.subtasks import Divider, Subtask
from matcher.errors import InputError
from matcher.ontology.loading import Source
from matcher.settings.match import File, Settings
from matcher.task.task import Task, open_task

Reference = File | Alignment
_PLOTTED_COUNTS = (5, 20, 50, 100)


@dataclass(frozen=True, eq=False)
class Division:
    """A task's subtasks, as `divide` gives them."""

    _divider: Divider = field(repr=False)
    subtasks: list[Subtask] = field(repr=False)

    def __len__(self) -> int:
        return len(self.subtasks)

    @property
    def sizes(self) -> list[tuple[int, int]]:
        """The numbers of source and target entities in each subtask."""
        return [(len(each.source.entities), len(each.target.entities)) for each in self.subtasks]

    @property
    def size_ratio(self) -> float:
        """The pairs of entities in all the subtasks, as a share of those in the whole task."""
        task = self._divider.task
        return sum(source * target for source, target in self.sizes) / len(task.source) / len(task.target)

    def coverage(self, reference: Reference) -> float:
        """The share of the reference's equivalences whose two entities meet in some subtask.

        :param reference: An alignment, or its path.
        """
        true = _read(reference, self._divider.task)[1]
        return float(np.any([subtask.covers(true) for subtask in self.subtasks], axis=0).mean())

    def into(self, count: int) -> "Division":
        """Another division of the same task, without the work that the two share.

        :param count: The number of subtasks.
        """
        return Division(self._divider, self._divider.divide(count))

    def write(self, folder: File, reference: Reference | None = None) -> None:
        """Write a MELT local track into a new or empty folder.

        :param folder: Where to write.
        :param reference: An alignment or its path, of which each subtask gets its share.
        """
        task = self._divider.task
        known = (Alignment(), Pairs.of()) if reference is None else _read(reference, task)
        write_track(local_path(folder), task, self.subtasks, *known)

    def plot(self, path: File, reference: Reference | None = None) -> None:
        """Draw this division's measures beside those of other numbers of subtasks.

        :param path: A .png, .svg or .pdf file.
        :param reference: An alignment or its path, whose coverage is drawn too.
        """
        from matcher.division.plotting import Measures, draw

        others = (self.into(count) for count in _PLOTTED_COUNTS if count != len(self))
        measured = {
            len(each): Measures(
                each.sizes, each.size_ratio, None if reference is None else each.coverage(reference)
            )
            for each in (*others, self)
        }
        draw([measured[count] for count in sorted(measured)], local_path(path))


def divide(source: Source, target: Source, settings: Settings | None = None, **options: Any) -> Division:
    """Divide a task into subtasks, by `subtasks` or `max_subtask_size`.

    :param source: A path, a `file:` URL, an owlready2 ontology, or what `load` returned.
    :param target: The same, for the other ontology.
    :param settings: All choices in one object.
    :param options: Each overrides that field of `settings`.
    """
    settings = replace(settings or Settings(), **options)
    count, largest = asked_for(settings)
    task = open_task(source, target, settings)
    if count is None and largest is None:
        count = automatic_count(task)
    divider = Divider(task)
    if not len(divider.entries):
        raise InputError(
            f"{task.source.name} and {task.target.name} have no similar names, so there is nothing to "
            "divide by; if the names are in a property of your own, give it with --label-property"
        )
    return Division(divider, divider.divide(count, largest))


def _read(reference: Reference, task: Task) -> tuple[Alignment, Pairs]:
    alignment, name = named_alignment(reference, "the reference")
    true = resolve(alignment, task.source, task.target, name=name).true
    if not len(true):
        raise InputError(f"{name}: it holds no equivalence, so there is nothing to cover; give another")
    return alignment, true
