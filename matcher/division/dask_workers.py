"""Running jobs on a Dask cluster. A job travels whole, so the workers need twinmap but no shared disk."""

import logging
import pickle
import secrets
import threading
import zlib
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from matcher.division.jobs import BasePool, Job
from matcher.errors import BaseMatcherError, InputError, TwinmapError
from matcher.settings.match import Settings
from matcher.task.stages import BaseResult

_CONNECT_SECONDS = 10
_IDLE_SECONDS = 60  # A worker then ends its JVMs, in case the client has died.
_QUEUE_SECONDS = 600  # How long a job may wait for a worker, beyond its own deadline.

log = logging.getLogger(__name__)


class DaskWorkers:
    """The workers of a Dask cluster.

    :param name: The base's, for messages.
    :param settings: They give the scheduler's address.
    """

    def __init__(self, name: str, settings: Settings) -> None:
        try:
            import distributed
        except ImportError as error:
            raise InputError(
                "scheduler: it needs Dask; run `pip install '.[cluster]'` in the clone"
            ) from error
        self._dask: Any = distributed
        self._address = settings.scheduler
        try:
            self._client = self._dask.Client(self._address, timeout=_CONNECT_SECONDS, set_as_default=False)
            threads = sum(self._client.nthreads().values())
        except (OSError, ValueError) as error:
            raise InputError(
                f"scheduler: no Dask scheduler answers at {self._address}; give one as tcp://host:8786"
            ) from error
        if not threads:
            log.warning("the cluster at %s has no workers yet; waiting for one", self._address)
        self.count = settings.workers or max(2, threads)
        self._name, self._run = name, secrets.token_hex(16)
        self._patience = min(settings.base_timeout + _QUEUE_SECONDS, threading.TIMEOUT_MAX)

    def run(self, job: Job) -> BaseResult:
        """Send a job and wait for its answer.

        :param job: A subtask.
        """
        packed = zlib.compress(pickle.dumps(job), 1)
        try:
            future = self._client.submit(_run_on_worker, self._run, packed, pure=False)
            result: BaseResult = future.result(self._patience)
        except BaseMatcherError:
            raise
        except self._dask.KilledWorker as error:
            raise BaseMatcherError(f"base {self._name} died with each worker that ran it") from error
        except TimeoutError as error:
            raise BaseMatcherError(
                f"base {self._name} got no answer from the cluster; check its workers"
            ) from error
        except (Exception, CancelledError) as error:
            raise TwinmapError(
                f"scheduler: the cluster at {self._address} failed ({error!r:.200}); check that it is up "
                "and has this release of twinmap, then run again to resume"
            ) from error
        return result

    def close(self) -> None:
        """End the base's processes on the workers, and disconnect."""
        if self._client.status == "running":
            with suppress(Exception):  # Workers that cannot be reached clear up by themselves.
                self._client.run(_end_on_worker, self._run, on_error="ignore")
        self._client.close()


# What follows runs in the workers' processes.
_pools: dict[str, BasePool] = {}
_timers: dict[str, threading.Timer] = {}
_lock = threading.RLock()


def _run_on_worker(run: str, packed: bytes) -> BaseResult:
    with _lock:
        pool = _pools.setdefault(run, BasePool())
        _end_when_idle(run)
    return pool.run(pickle.loads(zlib.decompress(packed)))


def _end_when_idle(run: str) -> None:
    def check() -> None:
        with _lock:
            if run in _pools:
                (_end_when_idle if _pools[run].busy else _end_on_worker)(run)

    if run in _timers:
        _timers[run].cancel()
    timer = _timers[run] = threading.Timer(_IDLE_SECONDS, check)
    timer.daemon = True
    timer.start()


def _end_on_worker(run: str) -> None:
    with _lock:
        if run in _pools:
            _timers.pop(run).cancel()
            _pools.pop(run).close()
