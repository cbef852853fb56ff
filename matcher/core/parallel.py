"""Running array work on every usable core.

The thread pools of numerical libraries spin while they wait, which doubles the work on a busy machine, and
they do not know a container's limit. So each call into a library runs on one thread, and our threads sleep.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Lock, current_thread
from typing import TypeVar

from threadpoolctl import threadpool_limits

from matcher.core.machine import usable_cores
from matcher.core.progress import with_progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 16  # More only queue for the interpreter's lock, and each holds a batch in memory.
_THREAD_NAME = "twinmap-batch"


class _BlasLimit:
    """The limit is the whole process's, so the last thread to leave lifts it."""

    def __init__(self) -> None:
        self._lock, self._holders, self._limit = Lock(), 0, ExitStack()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep each matrix product on its caller's thread, within a block or a decorated function."""
        with self._lock:
            if not self._holders:
                self._limit.enter_context(threadpool_limits(1, "blas"))
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._limit.close()


one_blas_thread = _BlasLimit().held


def in_parallel(work: Callable[[Item], Result], batches: Sequence[Item], activity: str) -> list[Result]:
    """The result of each batch, in order.

    :param work: It should spend its time in calls that release the interpreter's lock.
    :param batches: Of about equal cost.
    :param activity: The label of the progress bar.

    >>> in_parallel(sum, [[1, 2], [3]], "adding")
    [3, 3]
    """
    if len(batches) < 2 or current_thread().name.startswith(_THREAD_NAME):  # A batch has one core.
        return list(map(work, batches))
    with one_blas_thread():
        pool = ThreadPoolExecutor(min(_MOST_THREADS, usable_cores()), _THREAD_NAME)
        try:
            return list(with_progress(pool.map(work, batches), activity, len(batches)))
        finally:
            pool.shutdown(cancel_futures=True)  # An interrupt must not wait for the batches to come.


def slices(length: int, size: int) -> list[slice]:
    """Cut a sequence into batches. An empty one gives one empty batch.

    :param length: The sequence's.
    :param size: The most in a batch.

    >>> ["abcde"[part] for part in slices(5, 2)]
    ['ab', 'cd', 'e']
    """
    size = max(size, 1)
    return [slice(start, start + size) for start in range(0, max(length, 1), size)]
