"""A base on subtasks: failures, resuming, and the cluster."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest
from distributed import LocalCluster

import matcher
from matcher import BaseMatcherError, InputError
from matcher.division import resuming
from tests.bases.cases import is_gone, jvms, scratch_folder
from tests.division.cases import ALL_MAPPINGS, LABELS, calls, command, labelled
from tests.support import eventually


def test_the_merged_answer_is_the_whole_one(run, tmp_path, journals):
    result = run(workers=2)
    assert labelled(result) == ALL_MAPPINGS
    assert calls(tmp_path) == ["done"] * 4
    assert "ran on 4 subtasks" in result.summary
    assert not list(journals.iterdir())


def test_method_base_is_undivided_unless_asked(run, tmp_path):
    assert labelled(run(subtasks="auto")) == ALL_MAPPINGS
    assert calls(tmp_path) == ["done"]


def test_each_base_gets_its_own_answer_and_a_file_is_never_divided(run, tmp_path):
    run().write(tmp_path / "earlier.rdf")
    bases = run(bases=["builtin"], base_alignments=[tmp_path / "earlier.rdf"]).run.bases
    assert [len(base.mappings) for base in bases] == [len(LABELS)] * 3
    assert ["4 subtasks" in "".join(base.notes) for base in bases] == [True, False, True]
    assert len(calls(tmp_path)) == 8


@pytest.mark.parametrize("method", ["default", "paper"])
def test_learning_follows_the_merge(run, method):
    result = run(method=method)
    assert len(result.run.bases[0].mappings) == len(LABELS)
    assert labelled(result) >= ALL_MAPPINGS


@pytest.mark.parametrize("how", ["crash", "hang"])
def test_a_subtask_that_fails_once_is_retried(run, tmp_path, how):
    result = run({"once_after": 1, "how": how}, base_timeout=4)
    assert labelled(result) == ALL_MAPPINGS
    assert "4 subtasks, 1 retried" in result.summary


def test_a_subtask_that_is_too_much_for_the_base_is_split(run, files):
    largest = max(source for source, _ in matcher.divide(*files, subtasks=2).sizes)
    result = run({"most_classes": largest - 1}, subtasks=2)
    assert labelled(result) == ALL_MAPPINGS
    assert "split after failing twice" in result.summary and "built-in" not in result.summary


def test_a_subtask_that_always_fails_stops_the_run_or_goes_to_the_built_in_base(run):
    with pytest.raises(BaseMatcherError, match=r"on a subtask of \d+ entities.*out of luck"):
        run({"poison": "skin duct"})
    result = run({"poison": "skin duct"}, on_base_failure="builtin")
    assert labelled(result) == ALL_MAPPINGS
    assert "of 4 subtasks, so the built-in base took its place" in result.summary


def test_an_undivided_base_that_fails_follows_the_same_setting(run):
    with pytest.raises(BaseMatcherError, match="out of luck"):
        run({"most_runs": 0}, subtasks=1)
    result = run({"most_runs": 0}, subtasks=1, on_base_failure="builtin")
    assert labelled(result) == ALL_MAPPINGS and "the built-in base took its place" in result.summary


@pytest.fixture
def unfinished(run, journals):
    """The files of a run that stopped after two subtasks."""
    with pytest.raises(BaseMatcherError):
        run({"most_runs": 2})
    return sorted(journals.glob("*/*"))


def test_resume_state_is_private_and_holds_no_text(unfinished, journals):
    assert len(unfinished) == 2
    assert [folder.stat().st_mode & 0o077 for folder in (journals, unfinished[0].parent)] == [0, 0]
    assert not any(word in file.read_bytes() for file in unfinished for word in (b"example.org", b"organ"))


def test_a_resumed_run_may_change_its_limits(unfinished, run, tmp_path, journals):
    result = run(workers=2, base_timeout=99)
    assert labelled(result) == ALL_MAPPINGS and calls(tmp_path).count("done") == 4
    assert "2 taken from an interrupted run" in result.summary
    assert not list(journals.iterdir())


def test_damaged_state_is_redone(unfinished, run, tmp_path):
    unfinished[0].write_bytes(unfinished[0].read_bytes()[:200])
    assert labelled(run()) == ALL_MAPPINGS and calls(tmp_path).count("done") == 5


@pytest.mark.parametrize("change", ["content", "command", "format"])
def test_state_is_not_used_after_a_change(unfinished, run, files, tmp_path, monkeypatch, change):
    if change == "content":
        edited = tmp_path / "left.ttl"
        edited.write_text(files[0].read_text().replace('"organ"', '"organs"'))
        result = matcher.match(
            edited,
            files[1],
            base_commands=[command(tmp_path)],
            method="base",
            subtasks=4,
            on_base_failure="builtin",
        )
    elif change == "command":
        result = run(base_commands=[command(tmp_path).replace("-B", "-B -u")])
    else:
        monkeypatch.setattr(resuming, "FORMAT", resuming.FORMAT + 1)
        result = run()
    assert "4 subtasks" in result.summary and "interrupted" not in result.summary


def test_abandoned_state_is_removed_after_a_week(unfinished, run, journals):
    os.utime(unfinished[0].parent, (0, time.time() - 8 * 24 * 3600))
    assert "interrupted" not in run().summary


def test_a_folder_of_the_users_in_the_cache_is_never_removed(run, journals):
    (own := journals / "thesis").mkdir(parents=True)
    os.utime(own, (0, 0))
    run()
    assert own.is_dir()


def test_a_cache_that_cannot_be_written_costs_only_the_resuming(run, journals, caplog):
    journals.write_text("in the way")
    assert labelled(run()) == ALL_MAPPINGS
    assert caplog.text.count("cannot be resumed") == 1


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_command_ends_its_base_and_resumes(run, files, tmp_path, sign):
    (tmp_path / "orders").write_text(json.dumps({"most_runs": 2, "how": "hang"}))
    options = ["--base-command", command(tmp_path), "--method", "base", "--subtasks", "4", "--workers", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "matcher", "match", *files, *options],
        env={**os.environ, "TWINMAP_CACHE": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        pid = tmp_path / "pid"
        eventually(lambda: process.poll() is not None or (pid.exists() and pid.read_text()))
        assert process.poll() is None
        process.send_signal(sign)
    assert eventually(lambda: is_gone(int(pid.read_text())))
    assert labelled(run()) == ALL_MAPPINGS
    assert calls(tmp_path) == ["done", "done", "failed", "done", "done"]


def test_logmap_keeps_its_jvm_and_survives_its_death(run, journals, tmp_path, monkeypatch):
    scratch = scratch_folder(tmp_path, monkeypatch)

    def watched(kill):
        seen, over = set(), threading.Event()

        def watch():
            while not over.wait(0.02):
                seen.update(jvms(scratch))
                if kill and len(seen) == 1 and list(journals.glob("*/*.npz")):
                    with suppress(psutil.NoSuchProcess):
                        next(iter(seen)).kill()

        threading.Thread(target=watch, daemon=True).start()
        try:
            return run(base_commands=[], bases=["logmap"], subtasks=3).to_bytes(), len(seen)
        finally:
            over.set()

    calm, troubled = watched(kill=False), watched(kill=True)
    assert calm[0] == troubled[0] and calm[0].count(b"<Cell") > 0.9 * len(LABELS)
    assert (calm[1], troubled[1]) == (1, 2) and not jvms(scratch)


@pytest.fixture(scope="module")
def scheduler():
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster:
        yield cluster.scheduler_address


def test_a_cluster_gives_the_same_bytes_even_if_a_worker_is_killed(run, scheduler, tmp_path):
    local = run().to_bytes()
    assert run(scheduler=scheduler, workers=None).to_bytes() == local
    orders = {"once_after": 9, "how": "kill the worker"}
    assert run(orders, scheduler=scheduler, workers=None).to_bytes() == local
    assert calls(tmp_path).count("failed") == 1


def test_logmap_runs_on_a_cluster_and_leaves_no_jvm(run, scheduler):
    result = run(base_commands=[], bases=["logmap"], subtasks=3, scheduler=scheduler)
    assert len(labelled(result) & ALL_MAPPINGS) > 0.9 * len(LABELS)
    assert "java" not in [child.name() for child in psutil.Process().children(recursive=True)]


def test_a_failure_on_the_cluster_is_the_bases_own(run, scheduler):
    with pytest.raises(BaseMatcherError, match="out of luck"):
        run({"most_runs": 0}, scheduler=scheduler)


def test_an_unused_cluster_is_mentioned(run, scheduler):
    assert "give --subtasks N to use the cluster" in run(scheduler=scheduler, subtasks="auto").summary


def test_a_scheduler_that_is_not_there_is_named(run, monkeypatch):
    monkeypatch.setattr("matcher.division.dask_workers._CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "carrier-pigeon://127.0.0.1"):
            with pytest.raises(InputError, match="no Dask scheduler answers"):
                run(scheduler=address)
