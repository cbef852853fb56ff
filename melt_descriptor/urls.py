"""The URLs by which MELT names its files."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from matcher import InputError


def local_path(given: str) -> Path:
    """The file that a path or a `file:` URL names."""
    if not re.match(r"file:|\w+://", given, re.IGNORECASE):
        return Path(given)
    if not re.match(r"file:(?!//)|file://(localhost)?/", given, re.IGNORECASE):
        raise InputError(f"{given}: not a file on this machine; download it and give its path")
    return Path(url2pathname(urlsplit(given).path))
