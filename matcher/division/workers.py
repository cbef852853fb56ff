"""Where jobs run. Here: on this machine, where each worker drives an outside base's own process."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import psutil

from matcher.division.jobs import BasePool, Job
from matcher.task.stages import BaseResult

# Rounded up from LogMap's peak memory.
_BYTES_PER_WORKER = 400_000_000
_BYTES_PER_ENTITY = 40_000
_CONTAINER = Path("/sys/fs/cgroup")


class Workers(Protocol):
    @property
    def count(self) -> int:
        """How many jobs to run at once."""

    def run(self, job: Job) -> BaseResult:
        """Wait for the answer, or raise `BaseMatcherError`. It is called from `count` threads."""

    def close(self) -> None:
        """Fail the jobs that are running, and end the base's processes. Safe to repeat."""


class LocalWorkers(BasePool):
    def __init__(self, count: int | None, largest_subtask: int) -> None:
        super().__init__()
        needed = _BYTES_PER_WORKER + _BYTES_PER_ENTITY * largest_subtask
        self.count = count or max(1, min(_cores(), _free_memory() // needed))


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # A container may have less than its host.
        quota, period = map(int, (_CONTAINER / "cpu.max").read_text().split())
        return min(cores, -(-quota // period))
    return cores


def _free_memory() -> int:
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        return min(free, int((_CONTAINER / "memory.max").read_text()) - psutil.Process().memory_info().rss)
    return free
