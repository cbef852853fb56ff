import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import matcher
from melt_descriptor.packaging.seals_bridge import compile_bridge
from melt_descriptor.relay import PipedOracle
from melt_descriptor.urls import local_file
from tests.support import write_turtle

ODD = "http://example.org/s#é+%201"


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_the_bridge_puts_rivals_to_the_oracle_as_one_request(tmp_path):
    compile_bridge(classes := tmp_path / "classes")
    subprocess.run(
        ["javac", "-cp", classes, "-d", classes, *Path(__file__).parent.glob("*.java")], check=True
    )
    (tmp_path / "twinmap").mkdir()
    (tmp_path / "twinmap" / "twinmap.sh").write_text(f'exec "{sys.executable}" -m matcher "$@" --questions 5')
    source = write_turtle(tmp_path / "s.ttl", f'<{ODD}> a owl:Class ; rdfs:label "bank" .')
    target = write_turtle(
        tmp_path / "t.ttl", "".join(f':{name} a owl:Class ; rdfs:label "bank" .' for name in "abc")
    )
    matcher.Alignment().write(nothing := tmp_path / "input.rdf")
    java = "java", f"-Djava.io.tmpdir={tmp_path}", "-cp", classes, "Caller", "twinmap.seals.Bridge"
    files = (path.as_uri() for path in (source, target, nothing))
    done = subprocess.run([*java, *files], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert re.findall(r"request of (\d)", done.stderr) == ["3"]
    assert "Oracle: 1 question; 1 yes, 2 no; error rate 0" in done.stderr
    result = matcher.Alignment.read(local_file(done.stdout.strip()))
    assert [cell[:2] for cell in result] == [(ODD, "http://example.org/t#b")]


def test_a_closed_pipe_is_no_denial(monkeypatch):
    with open(os.devnull) as closed, pytest.raises(matcher.TwinmapError, match="no line came"):
        monkeypatch.setattr("sys.stdin", closed)
        PipedOracle()("a:1", "b:1")
