"""Any program that speaks MELT's command-line protocol."""

import codecs
import os
import re
import shlex
import shutil
from pathlib import Path

from java_bridge.errors import BridgeError
from java_bridge.workspace import last_line
from matcher.bases.answers import result_of_document
from matcher.bases.outside import OutsideBase, write_copies
from matcher.core.files import local_path
from matcher.errors import BaseMatcherError, InputError
from matcher.task.stages import BaseResult
from matcher.task.task import Task

_VARIABLE = re.compile(r"\$\{([^}]*)\}")
_OPTIONAL = re.compile(r"\$\[([^\]]*)\]")
_SIDES = ("source", "target")


class CommandBase(OutsideBase):
    """A program that is given two file URLs, and prints an alignment or its URL.

    :param template: Its command line, with `${source}` and `${target}`.
    :param timeout: Seconds for each task.
    """

    def __init__(self, template: str, timeout: float) -> None:
        self._words = _split(template)
        program = _fill(self._words[0], {})
        # The arguments stay out of the name, which reaches reports: they may hold a secret.
        super().__init__(Path(program).name, timeout)
        if not shutil.which(program):
            raise BaseMatcherError(
                f"base command: {program} is not a program that can be run; check its path"
            )

    def _match(self, task: Task) -> BaseResult:
        with self._new_workspace() as workspace, workspace.deadline(self._timeout):
            folder = workspace.folder
            urls = dict(zip(_SIDES, map(_melt_url, write_copies(task, folder)), strict=True))
            output, errors = folder / "stdout.log", folder / "stderr.log"
            process = workspace.start(
                [_fill(word, urls) for word in self._words],
                output=output,
                errors=errors,
                environment={"TMPDIR": str(folder)},
            )
            if status := workspace.wait(process):
                raise BridgeError(f"ended with status {status} ({last_line(errors)})")
            document = _document(output, errors)
        return result_of_document(self.name, document, task)


def _split(template: str) -> list[str]:
    """Split before filling in, so that no value can become two arguments."""
    kept = _OPTIONAL.sub(lambda part: "" if _unset(part[1]) else part[1], template)
    try:
        words = shlex.split(kept.replace("\\", "\\\\") if os.name == "nt" else kept)
    except ValueError as error:
        raise InputError(f"base command: its quotes do not pair up ({error})") from error
    if not set(_SIDES) <= {name for word in words[1:] for name in _VARIABLE.findall(word)}:
        raise InputError(
            "base command: it must pass ${source} and ${target} to a program; "
            "put it in single quotes, or your shell removes them"
        )
    if unset := _unset(kept):
        raise InputError(
            f"base command: ${{{unset[0]}}} has no value; set it, or make it optional with $[...]"
        )
    return words


def _unset(text: str) -> list[str]:
    return [name for name in _VARIABLE.findall(text) if name not in _SIDES and name not in os.environ]


def _fill(word: str, urls: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda found: urls.get(found[1]) or os.environ.get(found[1], ""), word)


def _melt_url(path: Path) -> str:
    """MELT writes one slash, and wrappers rely on it."""
    return path.as_uri().replace("file:///", "file:/", 1)


def _document(output: Path, errors: Path) -> bytes:
    """The output is the alignment itself, or its last line says where the alignment is."""
    printed = output.read_bytes().removeprefix(codecs.BOM_UTF8).strip()
    if not printed:
        raise BridgeError(f"printed no alignment and no file URL ({last_line(errors)})")
    if printed.startswith(b"<") and printed.endswith(b">"):
        return printed
    place = os.fsdecode(printed.splitlines()[-1].strip())
    path = local_path(place)
    if not os.path.isfile(path):
        raise BridgeError(f"printed {place[:200]!r} last; it must end with its alignment's file URL")
    return path.read_bytes()
