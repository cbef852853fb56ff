"""Small tasks, and ways to watch processes, for the tests of the bases and of the bridge."""

import os
import shlex
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_server

from matcher.ontology.loading import load
from matcher.task.task import Task
from tests.bases import stand_in
from tests.support import write_turtle

needs_aml = pytest.mark.skipif(not os.environ.get("AML_HOME"), reason="needs an AML release in AML_HOME")

ORGANS = ("heart", "left lung", "kidney", "mitral valve", "crème gland")


def classes(prefix, labels):
    lines = [f':{prefix}{n} a owl:Class ; rdfs:label "{label}" .' for n, label in enumerate(labels)]
    lines += [f":{prefix}{n} rdfs:subClassOf :{prefix}0 ." for n in range(1, len(labels))]
    return "\n".join(lines)


def task_of(folder, source, target):
    return Task(
        load(write_turtle(folder / "left.ttl", source)), load(write_turtle(folder / "right.ttl", target))
    )


def organ_task(folder):
    """The entities are numbered differently on the two sides, so a swap would show."""
    source = classes("a", ["organ", *ORGANS, "tail"])
    return task_of(folder, source, classes("b", ["organ", "wisdom tooth", "thumb", *reversed(ORGANS)]))


def labels(pairs, task):
    both = zip(pairs.source, pairs.target, strict=True)
    return {(task.source.label(source), task.target.label(target)) for source, target in both}


ORGAN_MAPPINGS = {(label, label) for label in ("organ", *ORGANS)}


def command(*extra):
    program = shlex.join([sys.executable, "-I", "-S", stand_in.__file__])
    return f"{program} ${{source}} ${{target}} {shlex.join(map(str, extra))}"


def match_upload(request):
    return Response(stand_in.align(request.files["source"], request.files["target"]))


@contextmanager
def serving(handler=match_upload):
    server = make_server("127.0.0.1", 0, Request.application(handler), threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        server.server_close()


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def jvms(scratch, parent=None):
    """The running JVMs whose workspace is in `scratch`."""
    found = []
    for child in psutil.Process(parent).children():
        try:
            words = child.cmdline()
        except psutil.NoSuchProcess:
            continue
        if "py4j.GatewayServer" in words and any(str(scratch) in word for word in words):
            found.append(child)
    return found


def scratch_folder(tmp_path, monkeypatch):
    """Send temporary files, ours and our children's, to an empty folder with an awkward name."""
    folder = Path(tmp_path, "scratch é %20")
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder
