"""No process or file outlives its owner, however the owner ends."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from java_bridge.errors import BridgeError
from java_bridge.logmap_jars import logmap_jar
from java_bridge.workspace import Workspace
from tests.bases.cases import is_gone, jvms, scratch_folder
from tests.support import eventually

BUSY = """
from java_bridge.logmap import logmap_jvm
jvm = logmap_jvm()
(jvm.workspace.folder / "source.rdf").write_text("private")
seven = jvm.java.java.math.BigInteger("7")
print(flush=True)
seven.pow(500_000_000)
"""
FORKED = """
import os, time
from java_bridge.workspace import Workspace
workspace = Workspace()
process = workspace.start(["sleep", "600"], output=workspace.folder / "log")
fork = os.fork()
if fork:
    print(process.pid, fork, flush=True)
time.sleep(600)
"""


def start(script):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    # A test runner in the background passes on that it ignores Ctrl-C.
    script = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{script}"
    return subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_busy_jvm_and_its_files_go_with_their_owner(how, tmp_path, monkeypatch):
    logmap_jar()
    scratch = scratch_folder(tmp_path, monkeypatch)
    with start(BUSY) as owner:
        try:
            owner.stdout.readline()
            (jvm,) = jvms(scratch, owner.pid)
            family = psutil.Process(owner.pid).children()
            idle = jvm.cpu_times().user
            eventually(lambda: jvm.cpu_times().user > idle + 0.2)
        finally:
            os.killpg(owner.pid, how)
    eventually(lambda: all(is_gone(process.pid) for process in family))
    assert not list(scratch.iterdir())


def test_a_surviving_fork_keeps_nothing_alive(tmp_path, monkeypatch):
    scratch = scratch_folder(tmp_path, monkeypatch)
    with start(FORKED) as owner:
        child, fork = map(int, owner.stdout.readline().split())
        owner.kill()
    try:
        eventually(lambda: is_gone(child) and not list(scratch.iterdir()))
    finally:
        os.kill(fork, signal.SIGKILL)


def test_a_forgotten_workspace_clears_itself():
    workspace = Workspace()
    folder = workspace.folder
    process = workspace.start(["sleep", "600"], output=folder / "log")
    del workspace
    assert is_gone(process.pid)
    assert not folder.exists()


def test_a_closed_workspace_starts_nothing():
    with Workspace() as workspace:
        pass
    with pytest.raises(BridgeError, match="was stopped"):
        workspace.start(["sleep", "600"], output=workspace.folder / "log")
