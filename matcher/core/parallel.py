"""Running array work on every usable core.

The thread pools of numerical libraries spin while they wait, which doubles the work on a busy machine, and
they do not know a container's limit. So each call into a library runs on one thread, and ours sleep.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from matcher.core.machine import usable_cores
from matcher.core.progress import with_progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 16  # More only queue for the interpreter's lock, and each holds a batch in memory.


def in_parallel(work: Callable[[Item], Result], batches: Sequence[Item], activity: str) -> list[Result]:
    """The result of each batch, in order.

    :param work: It should spend its time in calls that release the interpreter's lock.
    :param batches: Of about equal cost.
    :param activity: The label of the progress bar.

    >>> in_parallel(sum, [[1, 2], [3]], "adding")
    [3, 3]
    """
    if len(batches) < 2:
        return list(map(work, batches))
    pool = ThreadPoolExecutor(min(_MOST_THREADS, usable_cores()))
    try:
        return list(with_progress(pool.map(work, batches), activity, len(batches)))
    finally:
        pool.shutdown(cancel_futures=True)  # An interrupt must not wait for the batches to come.
