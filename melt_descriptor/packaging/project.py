"""What goes into a package, and running the tools that build it."""

import logging
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import matcher

VERSION = metadata.version("twinmap")
SUMMARY = metadata.metadata("twinmap")["Summary"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Contents:
    """The clone to pack, PyTorch's CPU index if torch goes in too, and an AML release if that does."""

    project: Path | None = None
    torch_index: str = ""
    aml: Path | None = None

    @contextmanager
    def staged(self) -> Iterator[Path]:
        """A copy of what the clone's .dockerignore lets in, so that no environment or data gets packed."""
        clone = self._clone()
        if self.aml:
            matcher.check_installation(matcher.Settings(bases=["aml"], aml_home=self.aml))
        lines = (clone / ".dockerignore").read_text(encoding="utf-8").splitlines()
        origins = {line[1:]: clone / line[1:] for line in lines if line.startswith("!")}
        origins |= {"aml": self.aml} if self.aml else {}
        with TemporaryDirectory(prefix="twinmap-source-") as folder:
            for name, origin in origins.items():
                if origin.is_dir():
                    shutil.copytree(origin, Path(folder, name), ignore=shutil.ignore_patterns("__pycache__"))
                elif origin.exists():
                    shutil.copy(origin, folder)
            yield Path(folder)

    def _clone(self) -> Path:
        places = [self.project] if self.project else [Path(__file__).parents[2], Path.cwd()]
        for place in places:
            if (place / ".dockerignore").is_file() and (place / "melt_descriptor").is_dir():
                return place
        raise matcher.InputError(f"{places[-1]}: not a clone of twinmap; name one with --project")


def find_tool(*names: str, way_out: str) -> str:
    """Give the path of the first of some programs that is installed.

    :param names: The programs, the preferred one first.
    :param way_out: What the error advises if there is none.
    """
    for name in names:
        if found := shutil.which(name):
            return found
    raise matcher.TwinmapError(f"{names[0]}: it is not on the PATH; {way_out}")


def run_tool(purpose: str, *command: str | Path) -> None:
    """Run a program. Its own output is progress, and so goes to stderr.

    :param purpose: What the log and an error call this step.
    :param command: The program and its arguments.
    """
    log.info(purpose)
    try:
        status = subprocess.run(command, stdout=sys.__stderr__, check=False).returncode
    except OSError as error:
        raise matcher.TwinmapError(f"{purpose} failed: cannot run {command[0]} ({error.strerror})") from error
    if status:
        raise matcher.TwinmapError(f"{purpose} failed with status {status}; the lines above say why")
