import json

import pytest

import matcher
from java_bridge.logmap import logmap_jvm
from matcher.division import resuming
from tests.division.cases import command, write_task


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    return write_task(tmp_path_factory.mktemp("task"))


@pytest.fixture(scope="module")
def jvm():
    with logmap_jvm() as started:
        yield started


@pytest.fixture(autouse=True)
def journals(tmp_path, monkeypatch):
    """Where resume state goes. LogMap's jars stay in the real cache."""
    monkeypatch.setattr(resuming, "journals_folder", lambda: tmp_path / "unfinished")
    return tmp_path / "unfinished"


@pytest.fixture
def run(files, tmp_path):
    """Match the generated task in four parts, with the moody matcher under the given orders."""

    def match(orders=None, **options):
        (tmp_path / "orders").write_text(json.dumps(orders or {}))
        defaults = {"base_commands": [command(tmp_path)], "method": "base", "subtasks": 4, "workers": 1}
        return matcher.match(*files, **defaults | options)

    return match
