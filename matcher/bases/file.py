"""An alignment that any system made earlier."""

from matcher.alignment.reading import read_alignment
from matcher.alignment.resolving import resolve
from matcher.bases.answers import result_of
from matcher.bases.protocol import BaseResult
from matcher.settings import File
from matcher.task import Task


class FileBase:
    """The file is an input like any other, so its faults are `InputError`s, and come before the long work."""

    def __init__(self, path: File) -> None:
        self.name = str(path)
        self._alignment = read_alignment(path)

    def match(self, task: Task) -> BaseResult:
        resolved = resolve(self._alignment, task.source, task.target, name=self.name)
        notes = []
        if resolved.unknown:
            share = f"{resolved.unknown} of its {len(self._alignment)} mappings"
            notes.append(f"{self.name}: left out {share}, whose entities are not in the two ontologies")
        if not len(resolved.true):
            notes.append(f"{self.name}: it holds no equivalence")
        return result_of(self.name, resolved.true, tuple(notes))

    def close(self) -> None:
        """It holds no process."""
