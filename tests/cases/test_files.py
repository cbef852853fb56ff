"""Each folder has two small ontologies, and model-labelled pairs that must or must never be mapped."""

import shlex
from pathlib import Path

import pytest

from matcher import Alignment
from matcher.cli import main

FOLDERS = sorted((Path(__file__).parent / "files").iterdir())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_expected_pairs_hold(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(folder)
    inputs = [path.name for side in ("source", "target") for path in folder.glob(side + ".*")]
    options = [word for path in folder.glob("options") for word in shlex.split(path.read_text())]
    assert main(["match", *inputs, "-o", str(tmp_path / "found.rdf"), *options]) == 0
    found = {
        (cell.source, cell.target) for cell in Alignment.read(tmp_path / "found.rdf") if cell.relation == "="
    }
    rows = [line.split("\t") for line in (folder / "expected.tsv").read_text(encoding="utf-8").splitlines()]
    assert [row for row in rows if (tuple(row[1:]) in found) != (row[0] == "must")] == []
