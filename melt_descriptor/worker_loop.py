"""The program of a worker process: jobs on stdin, and on stdout an alignment or an error for each."""

import ctypes
import gc
import logging
import os
import pickle
import queue
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

import matcher
from melt_descriptor.job import Job, run_job

_TOY = "".join(
    f'<urn:{{side}}:{name}> <http://www.w3.org/2000/01/rdf-schema#label> "part of the {name}" ;'
    " a <http://www.w3.org/2002/07/owl#Class> .\n"
    for name in ("one", "two", "three", "{side}")
)

log = logging.getLogger("melt_descriptor.worker_loop")


def kill_group(leader: int) -> None:
    """Kill a process and its group, if they are still there.

    :param leader: The process's identifier.
    """
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def main() -> None:
    """Warm up, and then answer the jobs that arrive on stdin."""
    requests, replies = _private_pipes()
    settings, folder, level = pickle.load(requests)
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs, folder), daemon=True).start()
    reply = _attempt(partial(_warm_up, settings))
    gc.freeze()  # The libraries' objects would make each later collection slow.
    for package in ("matcher", "java_bridge", "melt_descriptor"):
        logging.getLogger(package).setLevel(level)
    while True:
        _give_back_memory()
        with suppress(BrokenPipeError):
            pickle.dump(reply, replies)
            replies.flush()
        del reply
        reply = _attempt(partial(_match, jobs.get(), settings))


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Whatever a library or a child process prints or reads must stay clear of the messages."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return pipes


def _listen(requests: BinaryIO, jobs: queue.SimpleQueue[Job], folder: Path) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(requests))
    # The parent was killed, and so could not clear up.
    shutil.rmtree(folder, ignore_errors=True)
    kill_group(os.getpid())


def _warm_up(settings: matcher.Settings) -> bytes:
    """A toy match loads the libraries and the model. Only a faulty installation is reason to stop."""
    matcher.check_installation(settings)
    with tempfile.TemporaryDirectory() as folder:
        job = Job(Path(folder, "source"), Path(folder, "target"))
        for path in job.source, job.target:
            path.write_text(_TOY.format(side=path.name))
        _attempt(partial(_match, job, matcher.Settings(encoder=settings.encoder, imports="none")))
    return b""


def _match(job: Job, settings: matcher.Settings) -> bytes:
    result = run_job(job, settings)
    return job.render(result) if job.render else result.to_bytes()


def _attempt(work: Callable[[], bytes]) -> bytes | matcher.TwinmapError:
    """An error is made anew, because its traceback holds the whole task."""
    try:
        return work()
    except matcher.InputError as error:
        return matcher.InputError(str(error))
    except matcher.TwinmapError as error:
        return matcher.TwinmapError(str(error))
    except Exception as error:
        log.exception("the match failed")
        return matcher.TwinmapError(f"the match failed with {type(error).__name__}; the log has the details")


def _give_back_memory() -> None:
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc keeps freed pages until it is asked for them.


if __name__ == "__main__":
    main()
