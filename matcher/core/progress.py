"""Progress bars for the long stages. They show only on a terminal, and only beside the progress log."""

import logging
import sys
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")

_DELAY = 1.0  # seconds; a stage that ends sooner shows no bar
_LAYOUT = "{desc} {percentage:3.0f}% |{bar:30}| {elapsed}, {remaining} left"

log = logging.getLogger(__name__)


def with_progress(items: Iterable[Item], activity: str, total: int) -> Iterable[Item]:
    """The same items, with a bar that advances as they are taken and is erased at the end.

    :param items: Steps of about equal cost.
    :param activity: What the bar is labelled with.
    :param total: The number of steps.
    """
    if not (log.isEnabledFor(logging.INFO) and sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, activity, total, leave=False, delay=_DELAY, bar_format=_LAYOUT)
