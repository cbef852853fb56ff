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
    """The files that are being received.

    :param folder: Where they are written.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[tuple[str, bytes], _File] = {}

    def add(self, queue: str, body: bytes) -> None:
        """Take in one chunk, in any order. An empty chunk ends its file.

        :param queue: The one that the file arrives on.
        :param body: The file's name, the chunk's number and its bytes.
        """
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
        """Give a file's path, once all of it has arrived.

        :param queue: The one that the file arrives on.
        :param name: What its sender calls it.
        """
        file = self._files.get((queue, name))
        return file.path if file and file.whole else None
