"""An alignment that any system made earlier."""

from collections.abc import Sequence
from pathlib import PurePath

from matcher.alignment.alignment import read_alignment
from matcher.alignment.resolving import resolve
from matcher.bases.answers import result_of
from matcher.settings.match import File
from matcher.task.stages import BaseResult
from matcher.task.task import Task


class FileBase:
    """A base whose answer is a file.

    The file is an input like any other, so its faults are `InputError`s, and come before the long work.

    :param path: An alignment in any format.
    :param number: Added to its name, to tell it from a namesake.
    """

    def __init__(self, path: File, number: int | None = None) -> None:
        self._path = str(path)
        # The folders stay out of the name, which reaches reports.
        self.name = PurePath(path).name + (f" ({number})" if number else "")
        self._alignment = read_alignment(path)

    def match(self, task: Task) -> BaseResult:
        """Find the file's equivalences in the task, and note those that are not in it.

        :param task: The two ontologies and the settings.
        """
        resolved = resolve(self._alignment, task.source, task.target, name=self._path)
        notes = []
        if resolved.unknown:
            share = f"{resolved.unknown} of its {len(self._alignment)} mappings"
            notes.append(f"{self.name}: left out {share}, whose entities are not in the two ontologies")
        if not len(resolved.true):
            notes.append(f"{self.name}: it holds no equivalence")
        return result_of(self.name, resolved.true, tuple(notes))

    def close(self) -> None:
        """It holds no process."""


def file_bases(paths: Sequence[File]) -> list[FileBase]:
    """Make a base of each file.

    If their names do not tell the files apart, they are numbered in the order given.

    :param paths: Alignments in any format.
    """
    alike = len({PurePath(path).name for path in paths}) < len(paths)
    return [FileBase(path, number if alike else None) for number, path in enumerate(paths, start=1)]
