"""The URLs by which MELT names its files."""

import re
from pathlib import Path

from matcher import InputError
from matcher.core.files import local_path

_ELSEWHERE = re.compile(r"(?!file://(localhost)?/)\w+://", re.IGNORECASE)


def local_file(given: str) -> Path:
    """Give the file that MELT names, and refuse one on another machine.

    :param given: A path or a URL.
    """
    if _ELSEWHERE.match(given):
        raise InputError(f"{given}: not a file on this machine; download it and give its path")
    return local_path(given)
