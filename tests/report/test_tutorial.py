"""The tutorial's and the manual's own commands, with a review in the browser between them."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from matcher import Alignment, BaseMatcherError
from tests.report.test_page import download, press
from tests.support import EXAMPLES, ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


def run(commands, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = ["sh", "-e", "-c", "".join(commands)]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_the_tutorial_works_from_start_to_end(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    first, *later = blocks("tutorial.md", "sh")
    run([first], tmp_path)
    page.goto((tmp_path / "report.html").as_uri())
    press(page, "r")
    page.get_by_role("button", name="Near misses").click()
    press(page, "End a")
    decisions = download(page, tmp_path).rename(tmp_path / "decisions.sssom.tsv")
    run(later, tmp_path)

    published = {cell[:2]: cell.justification for cell in Alignment.read(tmp_path / "museum-shop.sssom.tsv")}
    outcomes = sorted((cell.relation, published.get(cell[:2])) for cell in Alignment.read(decisions))
    assert outcomes == [("!=", None), ("=", "ManualMappingCuration"), ("=", "ManualMappingCuration")]
    assert "cor anglais" in (tmp_path / "gaps.tsv").read_text()
    assert "equivalentClass" in (tmp_path / "museum-shop.owl").read_text()


def test_the_manual_explains_a_pair(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    (code,) = blocks("review.md", "python")
    exec(code, {})
    assert capsys.readouterr().out.startswith("recorder = Recorders")


def test_the_demo_prints_three_good_scores(capsys):
    try:
        runpy.run_path(str(EXAMPLES / "demo.py"))["main"]()
    except BaseMatcherError as error:
        if "needs Java" not in str(error):
            raise
        pytest.skip(str(error))
    scores = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()[1:]]
    assert len(scores) == 3
    assert min(scores) > 0.8
