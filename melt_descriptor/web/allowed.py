"""The places from which the operator lets a request name its files by URL."""

import re
from collections.abc import Callable, Sequence
from os.path import realpath
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from matcher import InputError
from matcher.core.http import HttpClient
from melt_descriptor.urls import local_file

_PORTS = {"http": 80, "https": 443}
_SILENT_SECONDS = 60
_BLOCK = 1 << 20


class _Place(NamedTuple):
    origin: tuple[str, str, int]
    """The scheme, host and port."""
    segments: tuple[str, ...]

    def holds(self, other: "_Place") -> bool:
        return self.origin == other.origin and self.segments == other.segments[: len(self.segments)]


class AllowedUrls:
    """The only way in which a request makes the server open a file or a URL."""

    def __init__(self, prefixes: Sequence[str]) -> None:
        """Check the prefixes.

        :param prefixes: The values of `--allow-url`.
        """
        self._places = []
        for prefix in prefixes:
            if (place := _place(prefix)) is None or "?" in prefix:
                raise InputError(f"--allow-url {prefix}: write it as file:/data/ or https://host/folder/")
            self._places.append(place)

    def copy(self, field: str, url: str, to: Path, check: Callable[[int], None]) -> None:
        """Copy what a URL names, if it lies under a prefix.

        :param field: The request's field, for messages.
        :param url: Its value.
        :param to: The file to write.
        :param check: Hears the size of each block, and raises to stop the copying.
        """
        place = _place(url)
        if place is None or not any(prefix.holds(place) for prefix in self._places):
            raise InputError(
                f"{field}: this server may not open that URL; upload the file, "
                "or start the server with --allow-url PREFIX"
            )
        try:
            with to.open("wb") as file:

                def receive(block: bytes) -> None:
                    check(len(block))
                    file.write(block)

                _fetch(place, url, receive)
        except OSError as error:
            cause = getattr(error, "strerror", None) or " ".join(str(error).split())[:200]
            raise InputError(f"{field}: cannot read it ({cause}); check the URL") from error


def _place(url: str) -> _Place | None:
    """None for a URL that is malformed, or that its server might read in another way than we do."""
    try:
        parts = urlsplit(url)
        if parts.scheme == "file":
            path = local_file(url)
            return _Place(("file", "", 0), Path(realpath(path)).parts) if path.is_absolute() else None
        if parts.scheme not in _PORTS or not parts.hostname or "@" in parts.netloc:
            return None
        port = parts.port or _PORTS[parts.scheme]
    except (ValueError, InputError):
        return None
    segments = tuple(map(unquote, parts.path.rstrip("/").split("/")))
    if any(re.search(r"^\.\.|[/\\\x00-\x1f]|%(2e|2f|5c|25)", each, re.IGNORECASE) for each in segments):
        return None
    return _Place((parts.scheme, parts.hostname, port), segments)


def _fetch(place: _Place, url: str, receive: Callable[[bytes], None]) -> None:
    (scheme, host, port), parts = place.origin, urlsplit(url)
    if scheme == "file":
        _read_file(Path(*place.segments), receive)
        return
    # Built from the parts that were checked, so that the client cannot read another host out of it.
    origin = f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    HttpClient(silence_seconds=_SILENT_SECONDS).send(origin + quote(target, safe="/?&=%+:@,;"), receive)


def _read_file(path: Path, receive: Callable[[bytes], None]) -> None:
    if not path.is_file():  # A pipe or a device would never end.
        raise OSError("no such file")
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            receive(block)
