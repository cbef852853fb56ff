"""The files that users name: where they are, and writing them so that none is lost."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from matcher.errors import InputError

_FILE_URL = re.compile(r"file:(?://(?:localhost)?(?=/)|//)?(.*)", re.IGNORECASE | re.DOTALL)


def local_path(given: str | os.PathLike[str]) -> Path:
    """Give the file that a user names.

    :param given: A path, which may start with `~`, or a `file:` URL.

    >>> local_path("file:/data/a%20b.owl").name
    'a b.owl'
    """
    if url := _FILE_URL.match(os.fspath(given)):
        from urllib.request import url2pathname  # It is slow to import.

        return Path(url2pathname(url[1]))
    return Path(os.path.expanduser(given))


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` once the block has ended without error.

    :param path: As for `local_path`. A pipe or a device is written directly.
    """
    path = local_path(path)
    try:
        if is_stream(path):  # It cannot be swapped.
            with path.open("wb") as file:
                yield file
            return
        final = path.resolve()
        draft = final.with_name(f".{secrets.token_hex(8)}.part")
        try:
            with draft.open("xb") as file:
                if final.exists():
                    shutil.copymode(final, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, final)
            _sync_folder(final.parent)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it ({error.strerror}); choose another path") from error


def _sync_folder(folder: Path) -> None:
    """So that the swap outlasts a power cut, on systems where a folder can be opened."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Tell whether a path is a pipe or a device.

    :param path: It need not exist.
    """
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a place where no file can be written, whatever its suffix.

    :param path: As for `local_path`.
    """
    path = local_path(path)
    final = os.path.realpath(path)
    folder = os.path.dirname(final)
    if os.path.isdir(final):
        fault = "it is a folder"
    elif not os.path.isdir(folder):
        fault = f"there is no folder {folder}"
    elif len(os.fsencode(os.path.basename(final))) > 255:
        fault = "its name is too long"
    elif not os.access(path if is_stream(path) else folder, os.W_OK):
        fault = "permission denied"
    elif os.path.isfile(final) and not os.access(final, os.W_OK):
        fault = "it is write-protected"  # Swapping in a draft would get round that.
    else:
        return
    raise InputError(f"{path}: cannot write it ({fault}); choose another path")


def check_not_input(output: str | os.PathLike[str], *inputs: str | os.PathLike[str]) -> None:
    """Refuse an output that would replace an input.

    :param output: As for `local_path`.
    :param inputs: Likewise. Those that name no file are passed over.
    """
    output = local_path(output)
    for given in (*inputs, *map(local_path, inputs)):
        if os.path.isfile(output) and os.path.isfile(given) and os.path.samefile(output, given):
            raise InputError(f"{output}: it is an input too, and would be lost; choose another output")
