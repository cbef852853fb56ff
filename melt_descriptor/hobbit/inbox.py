"""Files that arrive in numbered chunks. A file's name is only a key, and never part of a path."""

from dataclasses import dataclass, field
from pathlib import Path

from melt_descriptor.hobbit.messages import first_field


@dataclass
class _File:
    path: Path
    written: int = 0
    early: dict[int, bytes] = field(default_factory=dict)
    whole: bool = False


class Inbox:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[tuple[str, bytes], _File] = {}

    def add(self, queue: str, body: bytes) -> None:
        """An empty chunk ends its file."""
        name, rest = first_field(body)
        file = self._files.setdefault((queue, name), _File(self._folder / f"file-{len(self._files)}"))
        number = int.from_bytes(rest[:4])
        if file.whole or number < file.written:
            return
        file.early[number] = rest[4:]
        with file.path.open("ab") as output:
            while not file.whole and (chunk := file.early.pop(file.written, None)) is not None:
                output.write(chunk)
                file.written += 1
                file.whole = not chunk

    def whole(self, queue: str, name: bytes) -> Path | None:
        file = self._files.get((queue, name))
        return file.path if file and file.whole else None
