"""Matching a MELT local track: a folder that holds one folder for each test case."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from matcher.api.matching import match
from matcher.api.result import MatchResult, build_result
from matcher.bases.choice import open_bases
from matcher.bases.outside import OutsideBase
from matcher.bases.protocol import Base
from matcher.constraints.checking import AUTO, read_constraints
from matcher.division.running import run_bases
from matcher.errors import InputError
from matcher.paper.scoring import check_paper, score_together
from matcher.selection.selecting import select
from matcher.settings.match import File, Settings
from matcher.task.stages import BaseResult, Run
from matcher.task.task import Task, open_task

log = logging.getLogger(__name__)


class TrackCase(NamedTuple):
    name: str
    source: Path
    target: Path
    settings: Settings


def match_track(
    folder: File, settings: Settings | None = None, **options: Any
) -> Iterator[tuple[str, MatchResult]]:
    """Each test case's name and alignment. The published method trains one model for them all.

    Base alignments, the input alignment and the constraints are named relative to a test case's folder.
    """
    settings = replace(settings or Settings(), **options)
    cases = track_cases(Path(folder), settings)
    return _together(cases) if settings.method == "paper" else _in_turn(cases)


def track_cases(folder: Path, settings: Settings) -> list[TrackCase]:
    try:
        folders = sorted(each for each in folder.iterdir() if each.is_dir() and each.name[0] != ".")
    except OSError as error:
        raise InputError(f"{folder}: cannot read it ({error.strerror}); give a track's folder") from error
    folders = [each for each in folders if _files(each, "source") or _files(each, "target")]
    if not folders:
        raise InputError(f"{folder}: it has no test case; each needs a folder with source.rdf and target.rdf")
    for name in (settings.input_alignment, None if settings.disjoint == AUTO else settings.disjoint):
        if name is not None and not any((each / name).exists() for each in folders):
            raise InputError(f"{name}: no test case has it; name a file within the test cases' folders")
    return [_case(each, settings) for each in folders]


def _case(folder: Path, settings: Settings) -> TrackCase:
    def present(name: File | None) -> Path | None:
        return folder / name if name is not None and (folder / name).exists() else None

    own = replace(
        settings,
        base_alignments=[folder / name for name in settings.base_alignments],
        input_alignment=present(settings.input_alignment or "input.rdf"),
        disjoint=AUTO if settings.disjoint == AUTO else present(settings.disjoint),
    )
    return TrackCase(folder.name, _ontology(folder, "source"), _ontology(folder, "target"), own)


def _files(folder: Path, side: str) -> list[Path]:
    return sorted(each for each in folder.glob("*.*") if each.name.lower().startswith(side + "."))


def _ontology(folder: Path, side: str) -> Path:
    found = _files(folder, side)
    found = [each for each in found if each.name == side + ".rdf"] or found
    if len(found) != 1:
        has = " and ".join(each.name for each in found) or f"no {side} ontology"
        raise InputError(f"{folder}: it has {has}; a test case needs one, such as {side}.rdf")
    return found[0]


def _in_turn(cases: list[TrackCase]) -> Iterator[tuple[str, MatchResult]]:
    for case in cases:
        log.info("test case %s", case.name)
        yield case.name, match(case.source, case.target, case.settings)


def _together(cases: list[TrackCase]) -> Iterator[tuple[str, MatchResult]]:
    started = time.perf_counter()
    bases = [open_bases(case.settings) for case in cases]
    tasks = [open_task(case.source, case.target, case.settings) for case in cases]
    for task in tasks:
        read_constraints(task)
    check_paper(tasks)
    base_results = run_shared_bases(tasks, bases)
    scores = score_together(tasks, base_results)
    seconds = (time.perf_counter() - started) / len(cases)
    for case, task, offered, scored in zip(cases, tasks, base_results, scores, strict=True):
        yield case.name, build_result(Run(task, offered, scored, select(task, scored)), seconds=seconds)


def run_shared_bases(tasks: list[Task], bases: list[list[Base]]) -> list[list[BaseResult]]:
    """Run each task's bases, but let the first task's outside ones serve all, so that a JVM starts once."""
    with ExitStack() as stack:
        shared: dict[int, Base] = {
            place: _KeptOpen(base.name, stack.enter_context(closing(base)))
            for place, base in enumerate(bases[0])
            if isinstance(base, OutsideBase)
        }
        return [
            run_bases(task, [shared.get(place, base) for place, base in enumerate(own)])
            for task, own in zip(tasks, bases, strict=True)
        ]


@dataclass(frozen=True)
class _KeptOpen:
    name: str
    base: Base

    def match(self, task: Task) -> BaseResult:
        return self.base.match(task)

    def close(self) -> None:
        if sys.exception():  # An interrupt must not wait for the match to end.
            self.base.close()
