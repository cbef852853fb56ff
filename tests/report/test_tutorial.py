"""The tutorial's and the manual's own commands, with a review in the browser between them."""

import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from matcher import Alignment, BaseMatcherError
from tests.report.driving import on_show, open_list, press
from tests.review.running import Server
from tests.support import EXAMPLES, ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


def shell(folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {"cwd": folder, "env": os.environ | {"PATH": path}}


def run(commands, folder):
    done = subprocess.run(
        ["sh", "-e", "-c", "".join(commands)], capture_output=True, text=True, **shell(folder)
    )
    assert done.returncode == 0, done.stderr


def pair_up(page, label, partner):
    open_list(page, "Unmapped in source")
    page.locator("#rows").get_by_text(label, exact=True).first.click()
    press(page, f"f {' '.join(partner)} Enter")


def test_the_tutorial_works_from_start_to_end(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    first, review, *later = blocks("tutorial.md", "sh")
    run([first], tmp_path)
    with closing(Server(["sh", "-c", f"exec {review.strip()} --port 0"], **shell(tmp_path))) as server:
        run(later[:1], tmp_path)  # Nothing is decided yet.
        page.goto(server.address)
        pair_up(page, "cor anglais", "english")
        assert on_show(page) == ["cor anglais", "English horns"]
        press(page, "a")
        pair_up(page, "recorder", "recorders")
        assert "“recorder” unsatisfiable" in page.inner_text(".conflict")
        press(page, "x")
        open_list(page, "Mappings")
        page.fill("#low", "0.9")
        page.click("#decide-all")
        page.get_by_role("button", name="Accept all").click()
        page.get_by_text("saved in decisions.sssom.tsv").wait_for()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    run(later, tmp_path)

    accepted = {cell[:2] for cell in Alignment.read(tmp_path / "decisions.sssom.tsv") if cell.joins_entities}
    published = Alignment.read(tmp_path / "museum-shop.sssom.tsv")
    assert len(accepted) > 2
    assert accepted <= {cell[:2] for cell in published if cell.justification == "ManualMappingCuration"}
    assert "cor anglais" in (tmp_path / "gaps.tsv").read_text()
    assert "equivalentClass" in (tmp_path / "museum-shop.owl").read_text()
    placed = {
        (cell.source_label, cell.relation, cell.target_label)
        for name in ("placed", "inventory")
        for cell in Alignment.read(tmp_path / f"{name}.sssom.tsv")
    }
    assert {
        ("serpent", "<", "Brass"),
        ("guitar", ">", "Bass guitars"),
        ("Violins (old)", "=", "violin"),
    } <= placed
    assert len((tmp_path / "outdated.tsv").read_text().splitlines()) == 1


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
