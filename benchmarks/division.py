"""The division's coverage, size, cost and effect on LogMap, with the published method beside the default.

Usage: python benchmarks/division.py coverage|cost|logmap|kill DATA [TASK...]

DATA holds TRACK/TASK/source.*, target.* and reference.rdf.

coverage  coverage and size ratio at 5, 20 and 100 subtasks
cost      time and peak memory of `twinmap divide -n 100`
logmap    LogMap's time and scores on the whole task, and on the automatic number of subtasks
kill      whether the alignment is the same when a JVM is killed in mid-run
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

import matcher
from matcher.alignment.resolving import to_alignment
from matcher.bases.choice import open_bases
from matcher.division.planning import automatic_count
from matcher.division.running import run_bases
from matcher.task.task import open_task

METHODS = ("default", "paper")
COUNTS = (5, 20, 100)
TWINMAP = (sys.executable, "-m", "matcher")
ANATOMY, FMA_NCI, NCIT_DOID = "mouse-human", "fma-nci-small", "ncit-doid"


def sides(folder: Path) -> tuple[str, str]:
    return str(next(folder.glob("source.*"))), str(next(folder.glob("target.*")))


def coverage(folder: Path) -> None:
    source, target = map(matcher.load, sides(folder))
    reference = matcher.Alignment.read(folder / "reference.rdf")
    for method in METHODS:
        first = matcher.divide(source, target, method=method, subtasks=COUNTS[0])
        cells = (f"{each.coverage(reference):.3f}, {each.size_ratio:.3f}" for each in map(first.into, COUNTS))
        print(f"| {folder.name} | {method} | {' | '.join(cells)} |", flush=True)


def cost(folder: Path) -> None:
    for method in METHODS:
        with TemporaryDirectory() as track:
            command = [*TWINMAP, "divide", *sides(folder), "-n", "100", "--method", method, "-qo", track]
            started = time.perf_counter()
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{folder.name}: twinmap divide failed")
            wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
        memory = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
        print(f"| {folder.name} | {method} | {wall:.1f} s | {cpu:.1f} s | {memory:.2f} GB |", flush=True)


def logmap(folder: Path) -> None:
    """Each time runs from reading the files to LogMap's merged answer."""
    for label, method in (("whole", "base"), ("default", "base"), ("paper", "paper")):
        started = time.perf_counter()
        task = open_task(*sides(folder), matcher.Settings())
        count = 1 if label == "whole" else automatic_count(task)
        task.settings = matcher.Settings(bases=["logmap"], method=method, subtasks=count)
        [result] = run_bases(task, open_bases(task.settings))
        seconds = time.perf_counter() - started
        found = to_alignment(result.mappings, task.source, task.target)
        scores = matcher.evaluate(found, folder / "reference.rdf")
        cells = f"{scores.precision:.3f} | {scores.recall:.3f} | {scores.f1:.3f}"
        print(f"| {folder.name} | {label} | {count} | {seconds:.1f} s | {cells} |", flush=True)


def kill(folder: Path) -> None:
    command = [*TWINMAP, "match", *sides(folder), "--base", "logmap", "--method", "base", "--subtasks", "8"]
    calm = subprocess.run(command, capture_output=True, check=True).stdout
    with TemporaryDirectory() as scratch:
        output = Path(scratch, "alignment.rdf")
        with subprocess.Popen([*command, "-o", output], stderr=subprocess.PIPE, text=True) as process:
            assert process.stderr
            next(line for line in process.stderr if line.startswith("subtask 2 of"))
            next(each for each in psutil.Process(process.pid).children() if each.name() == "java").kill()
            notes = [line.strip() for line in process.stderr if line.startswith("Note")]
        same = output.read_bytes() == calm
    print(f"| {folder.name} | {'the same' if same else 'DIFFERENT'} | {'; '.join(notes)} |")


# Each measure, its columns, and its usual tasks.
MEASURES: dict[str, tuple[Callable[[Path], None], str, tuple[str, ...]]] = {
    "coverage": (coverage, "Method | 5 | 20 | 100", (ANATOMY, FMA_NCI, NCIT_DOID, "mondo-mesh")),
    "cost": (cost, "Method | Wall | CPU | Memory", (ANATOMY, "mesh-chebi")),
    "logmap": (logmap, "Division | Subtasks | Wall | P | R | F1", (NCIT_DOID, "mondo-mesh")),
    "kill": (kill, "Bytes | Summary", (ANATOMY,)),
}

if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in MEASURES:
        sys.exit(__doc__)
    measure, columns, usual = MEASURES[sys.argv[1]]
    print(f"| Task | {columns} |\n{'|---' * (columns.count('|') + 2)}|")
    for name in sys.argv[3:] or usual:
        measure(next(Path(sys.argv[2]).glob(f"*/{name}")))
