"""Timing whole processes, with all their children."""

import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

TWINMAP = Path(sys.executable).with_name("twinmap")
_SAMPLING = 0.2  # seconds


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s {self.cpu:7.1f} CPU s {self.gigabytes:5.2f} GB"


def measure(*commands: Sequence[object]) -> Cost:
    """Run the commands at once. CPU time and memory, the largest sum of resident sizes, are sampled."""
    start, peak, cpu = time.perf_counter(), 0, {}
    with ThreadPoolExecutor(len(commands)) as pool:
        running = [pool.submit(_run, command) for command in commands]
        while wait(running, _SAMPLING).not_done:
            resident = 0
            for member in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    resident += member.memory_info().rss
                    cpu[member.pid] = sum(member.cpu_times()[:2])
            peak = max(peak, resident)
    return Cost(max(each.result() for each in running) - start, sum(cpu.values()), peak / 2**30)


def _run(command: Sequence[object]) -> float:
    """The time at which it ends."""
    if subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=False).returncode:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return time.perf_counter()
