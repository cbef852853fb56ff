"""Where jobs run. Here: on this machine, where each worker drives an outside base's own process."""

from typing import Protocol

from matcher.core.machine import free_memory, usable_cores
from matcher.division.jobs import BasePool, Job
from matcher.task.stages import BaseResult

# Rounded up from LogMap's peak memory.
_BYTES_PER_WORKER = 400_000_000
_BYTES_PER_ENTITY = 40_000


class Workers(Protocol):
    """Somewhere to run jobs."""

    @property
    def count(self) -> int:
        """How many jobs to run at once."""

    def run(self, job: Job) -> BaseResult:
        """Wait for the answer, or raise `BaseMatcherError`. It is called from `count` threads.

        :param job: A subtask.
        """

    def close(self) -> None:
        """Fail the jobs that are running, and end the base's processes. Safe to repeat."""


class LocalWorkers(BasePool):
    """Workers on this machine.

    :param count: How many; by default, as many as its cores and free memory allow.
    :param largest_subtask: Its number of entities, which decides how much memory a worker needs.
    """

    def __init__(self, count: int | None, largest_subtask: int) -> None:
        super().__init__()
        needed = _BYTES_PER_WORKER + _BYTES_PER_ENTITY * largest_subtask
        self.count = count or max(1, min(usable_cores(), free_memory() // needed))
