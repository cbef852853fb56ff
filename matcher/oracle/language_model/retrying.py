"""Whether and when to send a failed request again, by the rules of OpenAI's own client."""

import random
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

from matcher.core.http import HttpError, StatusError

_RETRIES = 2
_PASSING = (408, 409, 429)
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 120.0  # seconds


def is_final(error: HttpError) -> bool:
    """Whether every other request would fail in the same way.

    :param error: How one failed.
    """
    return isinstance(error, StatusError) and (
        error.status in (401, 403, 404) or "insufficient_quota" in error.body
    )


def seconds_to_wait(error: HttpError, failures: int) -> float | None:
    """Give the wait before the next try, or None if there is to be none.

    :param error: How the last try failed.
    :param failures: How many have failed, with that one.
    """
    if failures > _RETRIES or is_final(error):
        return None
    if isinstance(error, StatusError):
        passing = error.status in _PASSING or error.status >= 500
        if not {"true": True, "false": False}.get(error.headers.get("x-should-retry", ""), passing):
            return None
        if (asked := _asked_wait(error)) > 0:
            return asked if asked <= _LONGEST_WAIT else None
    return _FIRST_WAIT * 2.0 ** (failures - 1) * random.uniform(0.75, 1)


def _asked_wait(error: StatusError) -> float:
    with suppress(ValueError):
        return float(error.headers.get("retry-after-ms", "")) / 1000
    after = error.headers.get("retry-after", "")
    with suppress(ValueError):
        return float(after)
    with suppress(ValueError):
        return parsedate_to_datetime(after).timestamp() - time.time()
    return 0
