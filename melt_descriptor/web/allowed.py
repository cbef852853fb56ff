"""The places from which the operator lets a request name its files by URL."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from os.path import realpath
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from matcher import InputError
from melt_descriptor.urls import local_path

_CONNECTIONS: dict[str, type[HTTPConnection]] = {"http": HTTPConnection, "https": HTTPSConnection}
_SILENT_SECONDS = 60
_BLOCK = 1 << 20


class _Place(NamedTuple):
    origin: tuple[str, str, int]
    """The scheme, host and port."""
    segments: tuple[str, ...]

    def holds(self, other: "_Place") -> bool:
        return self.origin == other.origin and self.segments == other.segments[: len(self.segments)]


class AllowedUrls:
    def __init__(self, prefixes: Sequence[str]) -> None:
        self._places = []
        for prefix in prefixes:
            if (place := _place(prefix)) is None or "?" in prefix:
                raise InputError(f"--allow-url {prefix}: write it as file:/data/ or https://host/folder/")
            self._places.append(place)

    def copy(self, field: str, url: str, to: Path, check: Callable[[int], None]) -> None:
        """`check` hears the size of each block, and raises to stop the copying."""
        place = _place(url)
        if place is None or not any(prefix.holds(place) for prefix in self._places):
            raise InputError(
                f"{field}: this server may not open that URL; upload the file, "
                "or start the server with --allow-url PREFIX"
            )
        try:
            if place.origin[0] == "file":
                _copy_file(Path(*place.segments), to, check)
            else:
                _download(place, url, to, check)
        except (OSError, HTTPException) as error:
            cause = getattr(error, "strerror", None) or " ".join(str(error).split())[:200]
            raise InputError(f"{field}: cannot read it ({cause}); check the URL") from error


def _place(url: str) -> _Place | None:
    """None for a URL that is malformed, or that its server might read in another way than we do."""
    try:
        parts = urlsplit(url)
        if parts.scheme == "file":
            path = local_path(url)
            return _Place(("file", "", 0), Path(realpath(path)).parts) if path.is_absolute() else None
        if parts.scheme not in _CONNECTIONS or not parts.hostname or "@" in parts.netloc:
            return None
        port = parts.port or _CONNECTIONS[parts.scheme].default_port
    except (ValueError, InputError):
        return None
    segments = tuple(map(unquote, parts.path.rstrip("/").split("/")))
    if any(re.search(r"^\.\.|[/\\\x00-\x1f]|%(2e|2f|5c|25)", each, re.IGNORECASE) for each in segments):
        return None
    return _Place((parts.scheme, parts.hostname, port), segments)


def _copy_file(path: Path, to: Path, check: Callable[[int], None]) -> None:
    if not path.is_file():  # A pipe or a device would never end.
        raise OSError("no such file")
    with path.open("rb") as file:
        _save(file.read, to, check)


def _download(place: _Place, url: str, to: Path, check: Callable[[int], None]) -> None:
    """No redirect is followed, since it could lead anywhere."""
    (scheme, host, port), parts = place.origin, urlsplit(url)
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    with closing(_CONNECTIONS[scheme](host, port, timeout=_SILENT_SECONDS)) as connection:
        connection.request("GET", quote(target, safe="/?&=%+:@,;"))
        with connection.getresponse() as response:
            if response.status != 200:
                raise HTTPException(f"status {response.status}")
            _save(response.read1, to, check)
            if response.length:
                raise HTTPException("it was cut short")


def _save(read: Callable[[int], bytes], to: Path, check: Callable[[int], None]) -> None:
    with to.open("wb") as file:
        while block := read(_BLOCK):
            check(len(block))
            file.write(block)
