import os
import shlex
import subprocess
import sys

import pytest

from matcher.cli import main

PAIR = ["examples/museum.ttl", "examples/shop.owl"]
EVALUATE = ["evaluate", "examples/reference.sssom.tsv", "examples/reference.sssom.tsv"]


@pytest.mark.parametrize("option", ["--disjoint", "-o", "--encoder", "--report", "--model"])
def test_a_second_value_never_replaces_the_first(option, capsys):
    with pytest.raises(SystemExit):
        main(["match", *PAIR, option, "one", option, "two"])
    assert f"{option} takes one value" in capsys.readouterr().err


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")
def test_a_full_stdout_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "matcher", *EVALUATE], stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"No space left" in done.stderr


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr("matcher.cli.evaluate.run", lambda _: bytearray(1 << 62))
    assert main(EVALUATE) == 1
    assert capsys.readouterr().err.startswith("twinmap: out of memory")


def test_what_a_failed_base_printed_stays_out_of_the_report(tmp_path, caplog):
    command = shlex.join([sys.executable, "-c", "exit('key=hunter2')"]) + " ${source} ${target}"
    options = ["--base-command", command, "--on-base-failure", "builtin", "--method", "base"]
    assert main(["match", *PAIR, *options, "-o", os.devnull, "--report", str(tmp_path / "page.html")]) == 0
    [cause] = [record.message for record in caplog.records if "hunter2" in record.message]
    assert cause.startswith("going on with the built-in base")
    assert "hunter2" not in (tmp_path / "page.html").read_text()
