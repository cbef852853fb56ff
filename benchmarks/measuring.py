"""Timing a whole process, with all its children."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

TWINMAP = Path(sys.executable).with_name("twinmap")


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s {self.cpu:7.1f} CPU s {self.gigabytes:5.2f} GB"


def measure(command: Sequence[object]) -> Cost:
    """Memory is the largest sum of resident sizes. It and CPU time are sampled every 0.2 s."""
    start, peak, cpu = time.perf_counter(), 0, {}
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while True:
        resident = 0
        with suppress(psutil.Error):
            for member in (process, *process.children(recursive=True)):
                resident += member.memory_info().rss
                cpu[member.pid] = sum(member.cpu_times()[:2])
        peak = max(peak, resident)
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.2):
                raise SystemExit(f"failed: {' '.join(map(str, command))}")
            return Cost(time.perf_counter() - start, sum(cpu.values()), peak / 2**30)
