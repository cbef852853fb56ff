"""How much of the machine this process may use. A container may have less than its host."""

import os
from contextlib import suppress
from pathlib import Path

_CONTAINER = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """Count the cores that this process may keep busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, (_CONTAINER / "cpu.max").read_text().split())
        return min(cores, -(-quota // period))
    return cores


def free_memory() -> int:
    """Count the bytes that this process and its children may still take."""
    import psutil

    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        return min(free, int((_CONTAINER / "memory.max").read_text()) - psutil.Process().memory_info().rss)
    return free
