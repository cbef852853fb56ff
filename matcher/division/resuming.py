"""Finished subtasks on disk, so that an interrupted run need not repeat them.

A run has a private folder, named by a hash of its content and its base. Each subtask's file holds entity
numbers and scores, and none of the ontologies' text.
"""

import hashlib
import logging
import os
import shlex
import shutil
import time
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from java_bridge.cache import cache_folder
from matcher.core.files import replacing
from matcher.core.pairs import Pairs
from matcher.division.subtasks import Subtask
from matcher.errors import InputError
from matcher.settings.match import Settings
from matcher.task.stages import BaseResult
from matcher.task.task import Task

FORMAT = 1
_FORMAT_SINCE = "0.1.0"
_KEPT_SECONDS = 7 * 24 * 3600
_KEY_LENGTH = 32
_SETS = ("anchors", "candidates", "mappings")
_COLUMNS = ("source", "target", "score")
_PROGRAM_SUFFIXES = (".jar", ".py", ".sh")

log = logging.getLogger(__name__)


class Journal:
    """One base's finished subtasks.

    :param task: The two ontologies and the settings.
    :param position: The base's among the task's bases: two commands can have one name.
    :param name: The base's.
    """

    def __init__(self, task: Task, position: int, name: str) -> None:
        self._name = name
        self._folder = journals_folder() / _run_key(task, f"{position} {name}")
        self._numbering = _numbering(task)
        self._warned = False
        _remove_abandoned(self._folder.parent)

    def recall(self, subtask: Subtask) -> BaseResult | None:
        """Give a subtask's stored answer; None if it is unfinished, or its file is damaged or of another
        format.

        :param subtask: One of the task's.
        """
        with (
            suppress(OSError, EOFError, KeyError, ValueError, BadZipFile),
            self._path(subtask).open("rb") as file,
            np.load(file) as stored,
        ):
            # The first release stored no numbering.
            if stored["format"] == FORMAT and stored.get("numbering", self._numbering) == self._numbering:
                sets = [Pairs(*(stored[f"{name}_{column}"] for column in _COLUMNS)) for name in _SETS]
                return BaseResult(self._name, sets[0], sets[1], sets[2], tuple(stored["notes"].tolist()))
        return None

    def record(self, subtask: Subtask, result: BaseResult) -> None:
        """Store a subtask's answer. A failure to write is only a warning.

        :param subtask: One of the task's.
        :param result: The base's answer.
        """
        arrays = {f"{name}_{col}": getattr(getattr(result, name), col) for name in _SETS for col in _COLUMNS}
        try:
            for folder in (self._folder.parent, self._folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(self._path(subtask)) as file:
                notes = np.array(result.notes, dtype=str)
                np.savez(file, format=FORMAT, numbering=self._numbering, notes=notes, **arrays)
        except (OSError, InputError):
            if not self._warned:
                log.warning(
                    "cannot write in %s, so this run cannot be resumed; set TWINMAP_CACHE",
                    self._folder.parent,
                )
            self._warned = True

    def remove(self) -> None:
        """Delete the stored answers, once the whole run has ended well."""
        shutil.rmtree(self._folder, ignore_errors=True)

    def _path(self, subtask: Subtask) -> Path:
        sides = (subtask.source.entities.tobytes(), subtask.target.entities.tobytes())
        return self._folder / f"{hashlib.sha256(b'|'.join(sides)).hexdigest()[:_KEY_LENGTH]}.npz"


def journals_folder() -> Path:
    """Give the folder that holds every unfinished run."""
    return cache_folder() / "unfinished"


def _numbering(task: Task) -> str:
    """Another release may find other entities in the same files, and so number them differently."""
    return hashlib.sha256(ascii((task.source.iris, task.target.iris)).encode()).hexdigest()[:_KEY_LENGTH]


def _run_key(task: Task, base: str) -> str:
    """All that a subtask's answer depends on. Workers, memory and deadlines may change between runs."""
    settings = task.settings
    commands = [[*map(os.path.expandvars, shlex.split(command))] for command in settings.base_commands]
    homes = (settings.logmap_home, settings.aml_home, *map(os.environ.get, ("LOGMAP_HOME", "AML_HOME")))
    reading = (settings.encoder, *map(list, (settings.label_properties, settings.synonym_properties)))
    chosen = (base, commands, [*map(_programs, commands)], list(settings.base_urls), homes, reading)
    digest = hashlib.sha256(ascii((FORMAT, _FORMAT_SINCE, chosen)).encode())
    for path in _java_files(settings):
        status = path.stat()
        digest.update(ascii((path.name, status.st_size, status.st_mtime_ns)).encode())
    for triples in (task.source.triples, task.target.triples):
        # Parsers name blank nodes at random, and the rows tell them apart anyway.
        terms = "\0".join("_:" if term.startswith("_:") else term for term in triples.terms)
        digest.update(hashlib.sha256(terms.encode(errors="surrogatepass")).digest())
        digest.update(hashlib.sha256(triples.rows.tobytes()).digest())
    return digest.hexdigest()[:_KEY_LENGTH]


def _java_files(settings: Settings) -> list[Path]:
    """The user's own releases of LogMap and AML, with their parameters and background knowledge."""
    from java_bridge.aml import aml_files
    from java_bridge.logmap_jars import logmap_files

    files = []
    if "logmap" in settings.bases:
        files += logmap_files(settings.logmap_home)
    if "aml" in settings.bases:
        files += aml_files(settings.aml_home)
    return files


def _programs(command: list[str]) -> list[int]:
    """When the programs that a command names were changed: a new version may answer differently."""
    paths = [shutil.which(word) or word * word.endswith(_PROGRAM_SUFFIXES) for word in command]
    return [os.stat(path).st_mtime_ns for path in paths if os.path.isfile(path)]


def _remove_abandoned(runs: Path) -> None:
    """Only folders named as ours are: TWINMAP_CACHE may be a place where the user keeps other things."""
    with suppress(OSError):
        for folder in runs.glob("[0-9a-f]" * _KEY_LENGTH):
            if time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
