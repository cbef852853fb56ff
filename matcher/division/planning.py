"""Whether a base runs on subtasks, and on how many. Only the input, the base and the settings decide."""

from functools import cached_property

from matcher.bases.file import FileBase
from matcher.bases.protocol import Base
from matcher.division.subtasks import Divider, Subtask
from matcher.settings.match import Settings
from matcher.task.task import Task

# Left to itself, twinmap divides where the base's savings outweigh the wait for the candidate search.
_GAINING_BASES = ("logmap",)
_LEAST_LIVE_ENTITIES = 8_000  # On each side.
_ENTITIES_PER_SUBTASK = 5_000
_MOST_GROWTH = 2.0
_MOST_SHARE = 0.5


class Plan:
    """How one task is divided, for all its bases.

    :param task: The two ontologies and the settings.
    """

    def __init__(self, task: Task) -> None:
        self.task = task
        settings = task.settings
        self._count, self._largest = asked_for(settings)
        self._asked = self._count is not None or self._largest is not None
        self._size = len(task.source) + len(task.target)

    def may_divide(self, base: Base) -> bool:
        """Tell whether a base is to run on subtasks, if there are any.

        It answers at once, so that an undivided base can start before the candidate search.

        :param base: One of the task's.
        """
        if isinstance(base, FileBase):
            return False
        if self._asked:
            return (self._count or 1) > 1 or self._size > (self._largest or self._size)
        task = self.task
        gains = base.name in _GAINING_BASES and base.name in task.settings.bases
        live = min(int((~side.deprecated).sum()) for side in (task.source, task.target))
        return gains and task.settings.preset.weighs_evidence and live >= _LEAST_LIVE_ENTITIES

    def notes_on_whole(self, base: Base) -> list[str]:
        """What a user who counted on subtasks must hear about a base that ran without them.

        :param base: One of the task's.
        """
        if self._asked and self.may_divide(base):
            return [f"{base.name} ran undivided: the ontologies have no similar names to divide by"]
        if self.task.settings.scheduler and not isinstance(base, FileBase):
            return [f"{base.name} ran undivided, on this machine; give --subtasks N to use the cluster"]
        return []

    @cached_property
    def divider(self) -> Divider:
        """What makes and splits the subtasks."""
        return Divider(self.task)

    @cached_property
    def subtasks(self) -> list[Subtask]:
        """None at all where there is nothing to divide, or where unasked division would not pay."""
        if self._asked:
            return self.divider.divide(self._count, self._largest)
        subtasks = self.divider.divide(automatic_count(self.task))
        sizes = [subtask.size for subtask in subtasks]
        pays = sum(sizes) <= _MOST_GROWTH * self._size and max(sizes, default=0) <= _MOST_SHARE * self._size
        return subtasks if pays else []


def asked_for(settings: Settings) -> tuple[int | None, int | None]:
    """The number of subtasks and their largest size, as far as the user chose them.

    :param settings: The user's choices.
    """
    return None if settings.subtasks == "auto" else settings.subtasks, settings.max_subtask_size


def automatic_count(task: Task) -> int:
    """Give the number of subtasks that suits a task's size.

    :param task: The two ontologies and the settings.
    """
    return max(2, round((len(task.source) + len(task.target)) / _ENTITIES_PER_SUBTASK))
