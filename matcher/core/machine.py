"""How much of the machine this process may use. A container or a job may have less than its host."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

_CONTROL_GROUPS = Path("/sys/fs/cgroup")
_MEMBERSHIPS = Path("/proc/self/cgroup")


def usable_cores() -> int:
    """Count the cores that this process may keep busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *_core_quotas()])


def free_memory() -> int:
    """Count the bytes that this process and its children may still take."""
    import psutil

    limits = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    taken = psutil.Process().memory_info().rss
    return min([psutil.virtual_memory().available, *(limit - taken for (limit,) in limits)])


@cache
def _core_quotas() -> list[int]:
    limits = [*_limits("", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return [-(-quota // period) for quota, period in limits if quota > 0]


def _limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files, for each control group that holds this process and sets a limit.

    Version 2 of control groups has one tree, with no controller's name. Version 1 has a tree for each.
    """
    for group in _groups(controller):
        folder = _CONTROL_GROUPS / controller / group.relative_to("/")
        with suppress(OSError, ValueError):  # No limit is written as "max".
            yield [int(word) for file in files for word in (folder / file).read_text().split()]


def _groups(controller: str) -> list[PurePosixPath]:
    with suppress(OSError):
        for line in _MEMBERSHIPS.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controller in controllers.split(","):
                return [PurePosixPath(path), *PurePosixPath(path).parents]
    return []
