import json
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from matcher.core.pairs import Pairs
from matcher.division.resuming import Journal
from matcher.settings.match import Settings
from matcher.task.stages import BaseResult
from matcher.task.task import open_task

STORED = Path(__file__).with_name("stored")
"""What commit b2e02ea left of a run of LogMap on the generated task, in two subtasks."""
PARTS = json.loads((STORED / "unfinished-1.json").read_text())


def subtask(part):
    sides = {side: SimpleNamespace(entities=np.array(part[side])) for side in ("source", "target")}
    return SimpleNamespace(**sides)


@pytest.fixture(autouse=True)
def no_homes(monkeypatch):
    for name in ("LOGMAP_HOME", "AML_HOME"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("part", PARTS)
def test_state_of_version_1_is_resumed(files, journals, part):
    [run] = (STORED / "unfinished-1").iterdir()
    shutil.copytree(run, journals / run.name).touch()
    task = open_task(*files, Settings(bases=["logmap"]))
    found = Journal(task, 0, "logmap").recall(subtask(part)).mappings
    assert len(found) == part["mappings"] > 0
    assert [*map(task.source.label, found.source)] == [*map(task.target.label, found.target)]


def test_changed_logmap_parameters_end_the_state(files, tmp_path):
    zipfile.ZipFile(tmp_path / "logmap.jar", "w").close()
    (tmp_path / "parameters.txt").write_text("bad_score_scope|0.0")
    task, pairs = open_task(*files, Settings(bases=["logmap"], logmap_home=tmp_path)), Pairs.of([1], [1])
    Journal(task, 0, "logmap").record(subtask(PARTS[0]), BaseResult("logmap", pairs, pairs, pairs))
    assert Journal(task, 0, "logmap").recall(subtask(PARTS[0]))
    (tmp_path / "parameters.txt").write_text("bad_score_scope|0.25")
    assert not Journal(task, 0, "logmap").recall(subtask(PARTS[0]))
