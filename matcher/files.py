"""Writing a file so that a failed run leaves the earlier one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from matcher.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` once the block has ended without error."""
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be swapped.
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
            os.replace(draft, final)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it ({error.strerror}); choose another path") from error


def check_not_input(output: str | os.PathLike[str], *inputs: str | os.PathLike[str]) -> None:
    for given in inputs:
        if os.path.isfile(output) and os.path.isfile(given) and os.path.samefile(output, given):
            raise InputError(f"{output}: it is an input too, and would be lost; choose another output")
