"""Subtasks as a MELT local track: a folder for each, with source.rdf, target.rdf and reference.rdf."""

import os
import tempfile
from pathlib import Path

from matcher.alignment.alignment import Alignment
from matcher.alignment.resolving import to_alignment
from matcher.core.pairs import Pairs
from matcher.division.subtasks import Subtask
from matcher.errors import InputError
from matcher.ontology.writer import write_ontology, written_iri
from matcher.task.task import Task


def check_track_folder(folder: Path) -> None:
    """Refuse a folder that holds anything: MELT would take its subfolders for test cases.

    :param folder: A new or empty one.
    """
    try:
        first = min(os.listdir(folder), default=None)
    except FileNotFoundError:
        return
    except OSError as error:
        raise _unwritable(folder, error) from error
    if first is not None:
        raise InputError(f"{folder}: it is not empty (it holds {first}); name a new or empty folder")


def write_track(folder: Path, task: Task, subtasks: list[Subtask], reference: Alignment, true: Pairs) -> None:
    """Write a test case for each subtask. They appear only once all are written.

    :param folder: A new or empty one.
    :param task: The two ontologies and the settings.
    :param subtasks: In the order of their numbers.
    :param reference: The whole task's, which may be empty.
    :param true: Its equivalences.
    """
    check_track_folder(folder)
    names = [f"subtask-{number:0{len(str(len(subtasks)))}}" for number in range(1, len(subtasks) + 1)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as draft:
            for name, subtask in zip(names, subtasks, strict=True):
                case = Path(draft, name)
                case.mkdir()
                write_ontology(subtask.source.triples(), case / "source.rdf")
                write_ontology(subtask.target.triples(), case / "target.rdf")
                # Even an empty one: by default MELT skips a test case that has no reference.
                _covered(task, subtask, reference, true).write(case / "reference.rdf")
            for name in names:
                Path(draft, name).rename(folder / name)
    except OSError as error:
        raise _unwritable(folder, error) from error


def _covered(task: Task, subtask: Subtask, reference: Alignment, true: Pairs) -> Alignment:
    """The equivalences that can be found in the subtask, and the pairs that an evaluation must pass over."""
    sources = {task.source.iris[entity] for entity in subtask.source.entities.tolist()}
    targets = {task.target.iris[entity] for entity in subtask.target.entities.tolist()}
    cells = [*to_alignment(true.where(subtask.covers(true)), task.source, task.target)]
    for cell in reference:
        for source, target in ((cell.source, cell.target), (cell.target, cell.source)):
            if cell.relation == "?" and source in sources and target in targets:
                cells.append(cell._replace(source=source, target=target))
    written = (
        cell._replace(source=written_iri(cell.source), target=written_iri(cell.target)) for cell in cells
    )
    return Alignment(tuple(written), task.source.iri, task.target.iri)


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(f"{folder}: cannot write there ({error.strerror}); name a new or empty folder")
