"""A private folder and the processes that work in it, none of which outlive this process."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from java_bridge import watchdog
from java_bridge.errors import BridgeError, DeadlineError


class Workspace:
    """A private folder whose processes end with it, and with this process even if it is killed."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="twinmap-"))
        self._lock = threading.RLock()
        self._running: list[subprocess.Popen[bytes]] = []
        self._undo = ExitStack()
        self._finish = weakref.finalize(self, _undo_in_owner, self._undo, os.getpid())
        # Its own session keeps it clear of signals that are sent to our whole group.
        self._watchdog = subprocess.Popen(
            [sys.executable, "-P", watchdog.__file__, str(self.folder), str(os.getpid())],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._undo.callback(_end_all, self._running, self._watchdog, self.folder)

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def closed(self) -> bool:
        """Whether it has been closed."""
        return not self._finish.alive

    def close(self) -> None:
        """Safe to repeat, and from any thread."""
        with self._lock:
            self._finish()
            # Another thread may have been writing here during the first attempt.
            shutil.rmtree(self.folder, ignore_errors=True)

    def on_close(self, action: Callable[[], object]) -> None:
        """Have something done when it closes.

        :param action: It runs before the processes are ended.
        """
        with self._lock:
            self._require_open()
            self._undo.callback(action)

    def start(
        self,
        command: Sequence[str],
        *,
        output: Path,
        errors: Path | None = None,
        cwd: Path | None = None,
        environment: Mapping[str, str] | None = None,
        hold_input: bool = False,
    ) -> subprocess.Popen[bytes]:
        """Start a process.

        :param command: The program and its arguments.
        :param output: The file that its stdout is appended to.
        :param errors: The same for its stderr; by default, `output`.
        :param cwd: Its working directory.
        :param environment: Variables to add to ours.
        :param hold_input: Whether its stdin stays open until we end.
        """
        with self._lock:
            self._require_open()
            try:
                with output.open("ab") as stdout, (errors or output).open("ab") as stderr:
                    process = subprocess.Popen(
                        command,
                        stdin=subprocess.PIPE if hold_input else subprocess.DEVNULL,
                        stdout=stdout,
                        stderr=stderr,
                        cwd=cwd,
                        env={**os.environ, **(environment or {})},
                        start_new_session=True,
                    )
            except OSError as error:
                raise BridgeError(f"cannot run {command[0]} ({error.strerror})") from error
            self._running.append(process)
            self._tell_watchdog()
        return process

    def wait(self, process: subprocess.Popen[bytes]) -> int:
        """Wait for the exit status, and end whatever the process left running.

        :param process: What `start` gave.
        """
        status = process.wait()
        with self._lock:
            self._require_open()
            _end(process)
            self._running.remove(process)
            self._tell_watchdog()
        return status

    @contextmanager
    def deadline(self, seconds: float) -> Iterator[None]:
        """Close the workspace if the block fails or lasts too long, which ends any wait within it.

        :param seconds: After these, the block raises `DeadlineError`.
        """
        late = threading.Event()

        def expire() -> None:
            late.set()
            self.close()

        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), expire)
        timer.daemon = True
        timer.start()
        try:
            yield
        except BaseException as error:
            stopped = self.closed
            self.close()
            if not stopped or not isinstance(error, Exception):
                raise
            if late.is_set():
                raise DeadlineError(f"passed its deadline of {seconds:g} s") from None
            raise BridgeError("was stopped") from None
        finally:
            timer.cancel()

    def _require_open(self) -> None:
        if self.closed:
            raise BridgeError("was stopped")

    def _tell_watchdog(self) -> None:
        assert self._watchdog.stdin
        with suppress(BrokenPipeError):
            self._watchdog.stdin.write(f"{' '.join(str(each.pid) for each in self._running)}\n".encode())


def last_line(log: Path) -> str:
    """Give what a program said last, short enough for a message.

    :param log: The file of its output.
    """
    lines = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
    return lines[-1].strip()[:300] if lines else "no message"


def _undo_in_owner(undo: ExitStack, owner: int) -> None:
    if os.getpid() == owner:  # A fork must leave its parent's processes alone.
        undo.close()


def _end(process: subprocess.Popen[bytes]) -> None:
    watchdog.kill_tree(process.pid)
    process.wait()
    if process.stdin:
        process.stdin.close()


def _end_all(running: list[subprocess.Popen[bytes]], guard: subprocess.Popen[bytes], folder: Path) -> None:
    for process in running:
        _end(process)
    shutil.rmtree(folder, ignore_errors=True)
    _end(guard)
