"""A warm process that matches one job at a time, and that can be killed and replaced."""

from __future__ import annotations

import logging
import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from matcher import Settings, TwinmapError
from melt_descriptor.job import Job
from melt_descriptor.worker_loop import kill_group

MAX_IDLE_BYTES = 2 << 30
"""Both models and their libraries fit. A process that keeps more after a match is replaced."""
POLL_SECONDS = 0.1

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ticket:
    """A job's place in the queue."""

    answer: Future[bytes]
    """Alignment RDF."""
    unwanted: threading.Event

    def cancel(self) -> None:
        """Withdraw the job, or stop it if it is running."""
        self.unwanted.set()
        self.answer.cancel()


class Worker:
    """The process that matches for a service.

    Jobs run in the order of their arrival. `folder` goes when the worker does, even after a kill.

    :param settings: The operator's choices.
    """

    def __init__(self, settings: Settings) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="twinmap-jobs-"))
        self._settings = settings
        self._closing = threading.Event()
        self._line = ThreadPoolExecutor(1)
        self._process = _Process(settings, self.folder)
        self.started = self._line.submit(self._process.warm_up, self._closing)
        """It fails if the settings name something that is not installed."""

    def __enter__(self) -> Worker:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._line.shutdown(cancel_futures=True)
        self._process.end()
        shutil.rmtree(self.folder, ignore_errors=True)

    def submit(self, job: Job) -> Ticket:
        """Queue a job.

        :param job: Its files must stay until it has ended.
        """
        unwanted = threading.Event()
        return Ticket(self._line.submit(self._run, job, unwanted), unwanted)

    def _run(self, job: Job, unwanted: threading.Event) -> bytes:
        if not self._process.fit:
            self._replace()
        try:
            self._process.warm_up(self._closing)
            if unwanted.is_set():
                raise CancelledError
            return self._process.match(job, unwanted, self._closing)
        finally:
            if not self._process.fit and not self._closing.is_set():
                self._replace()

    def _replace(self) -> None:
        log.info("starting a new worker process")
        self._process.end()
        self._process = _Process(self._settings, self.folder)


class _Process:
    def __init__(self, settings: Settings, folder: Path) -> None:
        self._scratch = tempfile.mkdtemp(prefix="worker-", dir=folder)
        self._warm = False
        self._replies: queue.SimpleQueue[bytes | TwinmapError] = queue.SimpleQueue()
        # Its own session keeps Ctrl-C for us, who end it in good order.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "melt_descriptor.worker_loop"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "TMPDIR": self._scratch},
            start_new_session=True,
        )
        threading.Thread(target=self._read, daemon=True).start()
        self._send((settings, folder, log.getEffectiveLevel()))

    @property
    def fit(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            if self._child.poll() is None:
                memory = psutil.Process(self._child.pid).memory_info()
                # Mapped files, such as a model's weights, are the system's to take back.
                return memory.rss - getattr(memory, "shared", 0) <= MAX_IDLE_BYTES
        return False

    def warm_up(self, stop: threading.Event) -> None:
        if not self._warm:
            try:
                self._receive(stop)
            except TwinmapError:
                self.end()
                raise
            self._warm = True

    def match(self, job: Job, *stops: threading.Event) -> bytes:
        self._send(job)
        return self._receive(*stops)

    def end(self) -> None:
        """An outside base runs in a session of its own, whose watchdog sees this and ends it."""
        assert self._child.stdin
        if not self._child.stdin.closed:
            kill_group(self._child.pid)
            self._child.wait()
        with suppress(OSError):
            self._child.stdin.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _send(self, message: object) -> None:
        assert self._child.stdin
        with suppress(BrokenPipeError):  # `_receive` reports the death.
            pickle.dump(message, self._child.stdin)
            self._child.stdin.flush()

    def _read(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(pipe))

    def _receive(self, *stops: threading.Event) -> bytes:
        while not any(stop.is_set() for stop in stops):
            status = self._child.poll()
            with suppress(queue.Empty):
                reply = self._replies.get(timeout=POLL_SECONDS)
                if isinstance(reply, TwinmapError):
                    raise reply
                return reply
            if status is not None:
                raise TwinmapError(f"the matcher ended with status {status}; check that it has enough memory")
        self.end()
        raise CancelledError
