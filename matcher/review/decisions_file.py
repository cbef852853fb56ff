"""The SSSOM file that holds a review's decisions, and that others may edit at any time."""

import hashlib
import os
import re
import threading
import uuid
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from os import PathLike
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_cache_path

from matcher.alignment.alignment import Alignment, read_alignment
from matcher.alignment.correspondence import Correspondence
from matcher.core.files import check_writable, is_stream, local_path, replacing
from matcher.errors import InputError

_SSSOM_TITLE = re.compile(rb"subject[ _]?id", re.IGNORECASE)
_VERSION_DIGITS = 16
_MOST_ATTEMPTS = 5


class _EditedMeanwhileError(Exception):
    """The file is no longer the one that a change was worked out from."""


class Snapshot(NamedTuple):
    """The file at one moment."""

    version: str
    """Equal for equal content."""
    alignment: Alignment
    text: str
    """The alignment as we would write it, which is the form that the page reads."""
    edit: str
    """The last version that another program wrote."""


class DecisionsFile:
    """Each call looks at the file anew, so that it is the one truth for all tabs, servers and editors."""

    def __init__(self, path: str | PathLike[str]) -> None:
        """Refuse a file that cannot be kept as SSSOM.

        :param path: It need not exist yet.
        """
        self.path, self.name = local_path(path), str(path)
        if self.path.suffix.lower() != ".tsv" or is_stream(self.path):
            raise InputError(f"{path}: the decisions are an SSSOM table; end its name in .sssom.tsv")
        check_writable(self.path)
        self._thread_lock = threading.RLock()
        self._last: Snapshot | None = None
        self.read()

    def read(self) -> Snapshot:
        """Give what the file holds now. One that is missing or empty holds no decisions."""
        with self._thread_lock:
            content = self._content()
            if self._last is None or self._last.version != _version(content):
                alignment = self._parse(content)
                version, text = _version(content), alignment.to_bytes("sssom.tsv").decode()
                self._last = Snapshot(version, alignment, text, edit=version)
            return self._last

    def create(self) -> None:
        """Write a table without rows, unless there is a file."""
        if not self.path.exists():
            self.change((), (), {})

    def change(
        self, drop: Collection[tuple[str, str]], put: Sequence[Correspondence], prefixes: Mapping[str, str]
    ) -> Snapshot:
        """Replace some rows, and return once that is on the disk. A failure leaves the file as it was.

        :param drop: The subject and object of the rows to remove.
        :param put: The new rows. One for a dropped subject and object takes that place, and the rest go last.
        :param prefixes: For namespaces that have none in the file.
        """
        with self._thread_lock, self._process_lock():
            for _ in range(_MOST_ATTEMPTS):
                before = self.read()
                old = before.alignment
                spare = {prefix: space for prefix, space in prefixes.items() if prefix not in old.prefixes}
                rows = _replaced(old.correspondences, drop, put)
                with suppress(_EditedMeanwhileError):
                    return self._write(
                        replace(old, correspondences=rows, prefixes={**old.prefixes, **spare}), before
                    )
        raise InputError(f"{self.name}: another program keeps changing it")

    def _write(self, alignment: Alignment, before: Snapshot) -> Snapshot:
        """An editor takes no lock, so the last step before the swap is a look at what it would replace."""
        content = alignment.to_bytes("sssom.tsv")
        try:
            with replacing(self.path) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
                if _version(self._content()) != before.version:
                    raise _EditedMeanwhileError
        except InputError as error:
            # Its advice is to choose another path, which a running review cannot.
            raise InputError(str(error).removesuffix("; choose another path")) from error
        self._last = Snapshot(_version(content), alignment, content.decode(), before.edit)
        return self._last

    def _content(self) -> bytes:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise InputError(f"{self.name}: cannot read it ({error.strerror})") from error

    def _parse(self, content: bytes) -> Alignment:
        if not content.strip():
            return Alignment(metadata={"mapping_set_id": uuid.uuid4().urn})
        alignment = read_alignment(self.path, name=self.name)
        if not _SSSOM_TITLE.search(content.replace(b"\0", b"")):  # UTF-16 pads its letters with zeros.
            raise InputError(
                f"{self.name}: it is not SSSOM; give it as --input-alignment, and name a new file"
            )
        return alignment

    @contextmanager
    def _process_lock(self) -> Iterator[None]:
        """Against a second server on the same file. A cache that takes no lock must not stop a save."""
        name = _version(bytes(self.path.resolve()))
        with ExitStack() as stack:
            with suppress(OSError):
                stack.enter_context(FileLock(user_cache_path("twinmap") / "locks" / f"{name}.lock"))
            yield


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_VERSION_DIGITS]


def _replaced(
    rows: Sequence[Correspondence], drop: Collection[tuple[str, str]], put: Sequence[Correspondence]
) -> tuple[Correspondence, ...]:
    waiting: dict[tuple[str, str], list[Correspondence]] = {}
    for row in put:
        waiting.setdefault(row[:2], []).append(row)
    gone = {*drop, *waiting}
    kept = [new for row in rows for new in (waiting.pop(row[:2], []) if row[:2] in gone else [row])]
    return (*kept, *(row for own in waiting.values() for row in own))
