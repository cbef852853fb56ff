"""Matching a MELT local track: a folder that holds one folder for each test case."""

import logging
import time
from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from matcher.alignment.alignment import Alignment
from matcher.api.matching import match
from matcher.api.result import MatchResult, build_result
from matcher.core.files import local_path
from matcher.errors import InputError
from matcher.pipeline import Request, prepare_together
from matcher.settings.match import File, Settings
from matcher.task.disjoint import AUTO

log = logging.getLogger(__name__)


class TrackCase(NamedTuple):
    """One test case's files and settings."""

    name: str
    source: Path
    target: Path
    settings: Settings


def match_track(
    folder: File, settings: Settings | None = None, **options: Any
) -> Iterator[tuple[str, MatchResult]]:
    """Each test case's name and alignment. The published method trains one model for them all.

    Base alignments, the input alignment, the constraints and the oracle's reference are named relative to
    a test case's folder.

    :param folder: A MELT local track, with a folder for each test case.
    :param settings: As for `match`.
    :param options: Fields of `Settings`.
    """
    settings = replace(settings or Settings(), **options)
    cases = track_cases(local_path(folder), settings)
    return _together(cases) if settings.preset.trains_across_tasks else _in_turn(cases)


def track_cases(folder: Path, settings: Settings) -> list[TrackCase]:
    """List a track's test cases.

    :param folder: The track.
    :param settings: Its files are looked for in each test case's folder.
    """
    try:
        folders = sorted(each for each in folder.iterdir() if each.is_dir() and each.name[0] != ".")
    except OSError as error:
        raise InputError(f"{folder}: cannot read it ({error.strerror}); give a track's folder") from error
    folders = [each for each in folders if _files(each, "source") or _files(each, "target")]
    if not folders:
        raise InputError(f"{folder}: it has no test case; each needs a folder with source.rdf and target.rdf")
    for name in (*_input_files(settings), None if settings.disjoint == AUTO else settings.disjoint):
        if name is not None and not any((each / name).exists() for each in folders):
            raise InputError(f"{name}: no test case has it; name a file within the test cases' folders")
    return [_case(each, settings) for each in folders]


def _case(folder: Path, settings: Settings) -> TrackCase:
    def present(name: File | None) -> Path | None:
        return folder / name if name is not None and (folder / name).exists() else None

    reference = settings.oracle_reference
    own = replace(
        settings,
        base_alignments=[folder / name for name in settings.base_alignments],
        input_alignment=list(filter(None, map(present, _input_files(settings) or ["input.rdf"]))),
        disjoint=AUTO if settings.disjoint == AUTO else present(settings.disjoint),
        oracle_reference=folder / reference if isinstance(reference, str | PathLike) else reference,
    )
    return TrackCase(folder.name, _ontology(folder, "source"), _ontology(folder, "target"), own)


def _input_files(settings: Settings) -> list[File]:
    files = [each for each in settings.input_alignments if not isinstance(each, Alignment)]
    if len(files) < len(settings.input_alignments):
        raise InputError("input_alignment: a track has one for each test case; name a file in their folders")
    return files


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
    matches = prepare_together([Request(case.source, case.target, case.settings) for case in cases])
    seconds = (time.perf_counter() - started) / len(cases)
    for case, prepared in zip(cases, matches, strict=True):
        yield case.name, build_result(prepared.decide(), seconds=seconds)
