"""`twinmap match` as a real process."""

import os
import subprocess
import sys

import pytest

import matcher
from tests.support import EXAMPLES, needs_shared, task_files

SOURCE, TARGET = EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl"


def twinmap(*arguments, **environment):
    command = [sys.executable, "-m", "matcher", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def test_stdout_has_the_alignment_of_the_api_and_stderr_the_summary():
    done = twinmap("match", SOURCE, TARGET)
    assert done.stdout == matcher.match(SOURCE, TARGET).to_bytes()
    assert b"mappings" in done.stderr


@needs_shared
def test_a_trained_run_gives_the_same_bytes_each_time():
    source, target, _ = task_files("obo-curated/hba-mba")
    first, second = (twinmap("match", source, target, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert first == second != b""


@pytest.mark.parametrize("content", [None, b"", b"<!DOCTYPE html><html></html>", TARGET.read_bytes()[:900]])
def test_bad_input_is_one_line_and_leaves_the_output_whole(tmp_path, content):
    bad, output = tmp_path / "bad.owl", tmp_path / "out.rdf"
    output.write_text("earlier")
    if content is not None:
        bad.write_bytes(content)
    done = twinmap("match", SOURCE, bad, "-o", output, "-q")
    assert done.returncode == 1
    assert done.stderr.count(b"\n") == 1
    assert b"bad.owl" in done.stderr
    assert output.read_text() == "earlier"


@pytest.mark.parametrize(
    "option", ["--threshold=2", "--entities=things", "--workers=0", "--seed=-1", "--subtasks=x"]
)
def test_a_bad_option_is_one_line(option):
    done = twinmap("match", SOURCE, TARGET, option)
    assert done.returncode != 0
    assert done.stderr.count(b"\n") == 1


def test_an_input_is_never_overwritten(tmp_path):
    target = tmp_path / "target.owl"
    target.write_bytes(TARGET.read_bytes())
    assert twinmap("match", SOURCE, target, "-o", target).returncode == 1
    assert target.read_bytes() == TARGET.read_bytes()


def test_a_curators_decisions_are_never_overwritten(tmp_path):
    decisions = tmp_path / "decisions.sssom.tsv"
    decisions.write_bytes(kept := (EXAMPLES / "reference.sssom.tsv").read_bytes())
    for command in (("match", SOURCE, TARGET, "--input-alignment"), ("subsumptions", SOURCE, TARGET)):
        assert twinmap(*command, decisions, "-o", decisions).returncode == 1
    assert decisions.read_bytes() == kept


def test_importing_and_help_load_nothing_heavy():
    script = "import sys, matcher, matcher.cli; matcher.cli._parser(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "torch", "py4j", "flask", "lxml"} & set(modules)


def test_a_match_leaves_no_telemetry_identifier(tmp_path):
    from huggingface_hub.constants import HF_HOME

    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    environment |= {"HOME": str(tmp_path), "HF_HOME": HF_HOME, "CI": ""}
    subprocess.run([sys.executable, "-m", "matcher", "match", SOURCE, TARGET], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
