"""The one HTTP client, with the limits that every use of the network needs."""

from __future__ import annotations

import socket
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from ssl import SSLContext

    from httpx2 import Response

CONNECT_SECONDS = 30
_QUOTED_LENGTH = 200
_LONGEST_ERROR = 4096  # bytes


class HttpError(OSError):
    """A request failed. The message is one line, and holds neither the URL nor a header."""


class StatusError(HttpError):
    """The answer's status was not 200."""

    def __init__(self, status: int, reason: str, headers: Mapping[str, str], body: str) -> None:
        """Hold what the server said.

        :param status: The HTTP status.
        :param reason: The opening of the body, or else the status's phrase.
        :param headers: The answer's headers, such as `Retry-After`, in any letter case.
        :param body: Enough of the body to read an error's code from.
        """
        super().__init__(f"status {status}")
        self.status, self.reason, self.headers, self.body = status, reason, headers, body


@dataclass(eq=False, kw_only=True)
class HttpClient:
    """Sends requests, from any number of threads. By default they go to the named host alone."""

    silence_seconds: float | None
    """The longest wait for the next byte."""
    deadline_seconds: float | None = None
    """The longest time for a whole request."""
    max_bytes: int | None = None
    """The largest answer."""
    roaming: bool = False
    """Whether to follow redirects, and to use the proxy that the environment names."""
    _lines: set[_Line] = field(default_factory=set, init=False, repr=False)
    _stopped: bool = field(default=False, init=False, repr=False)

    def send(
        self,
        url: str,
        receive: Callable[[bytes], object],
        *,
        headers: Mapping[str, str] | None = None,
        json: Any = None,
        files: Mapping[str, tuple[str, BinaryIO, str]] | None = None,
    ) -> None:
        """GET a URL, or POST to it if there is `json` or `files`. Any failure is an `HttpError`.

        :param url: A `user:password@` in it is sent as basic authentication.
        :param receive: Gets each block of the answer, and may raise to stop it.
        :param headers: Further headers.
        :param json: A body to send as JSON.
        :param files: A multipart form to stream: each field's file name, open file and media type.
        """
        import httpx2

        method = "GET" if json is None and files is None else "POST"
        connect = min(CONNECT_SECONDS, self.silence_seconds or CONNECT_SECONDS)
        timeout = httpx2.Timeout(self.silence_seconds, connect=connect)
        with self._line() as line:
            try:
                address = httpx2.URL(url)
                client = httpx2.Client(
                    auth=(address.username, address.password) if address.username else None,
                    headers={"Accept-Encoding": "identity", **(headers or {})},
                    timeout=timeout,
                    follow_redirects=self.roaming,
                    trust_env=self.roaming,
                    verify=self._certificates,
                )
                address = address.copy_with(userinfo=b"")  # The library logs it.
                watch = {"trace": line.watch}
                with (
                    client,
                    client.stream(method, address, json=json, files=files, extensions=watch) as answer,
                ):
                    self._pass_on(answer, receive)
            except httpx2.LocalProtocolError:  # Its message quotes the header, which may be a key.
                raise HttpError("a header holds a character that HTTP forbids") from None
            except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
                raise HttpError(line.cut_because or _one_line(str(error)) or type(error).__name__) from error
            if line.cut_because:  # Our own hanging up can look like the answer's end.
                raise HttpError(line.cut_because)

    def read(self, url: str, **request: Any) -> bytes:
        """Send a request, and give its whole answer.

        :param url: As for `send`.
        :param request: The keywords of `send`.
        """
        blocks: list[bytes] = []
        self.send(url, blocks.append, **request)
        return b"".join(blocks)

    def stop(self) -> None:
        """Fail the requests that are running, and all later ones. Safe from any thread."""
        self._stopped = True
        for line in list(self._lines):
            line.cut("it was stopped")

    @cached_property
    def _certificates(self) -> SSLContext:
        """Reading them takes longer than a request to a nearby server."""
        import ssl

        return ssl.create_default_context()

    def _pass_on(self, answer: Response, receive: Callable[[bytes], object]) -> None:
        if answer.status_code != 200:
            body = next(answer.iter_raw(_LONGEST_ERROR), b"").decode(errors="replace")
            raise StatusError(
                answer.status_code, _one_line(body) or answer.reason_phrase, answer.headers, body
            )
        for block in answer.iter_raw():
            if self.max_bytes is not None and answer.num_bytes_downloaded > self.max_bytes:
                raise HttpError(f"the answer is over the limit of {self.max_bytes:,} bytes")
            receive(block)

    @contextmanager
    def _line(self) -> Iterator[_Line]:
        line = _Line()
        seconds = min(self.deadline_seconds or threading.TIMEOUT_MAX, threading.TIMEOUT_MAX)
        timer = threading.Timer(seconds, line.cut, [f"it took over {seconds:g} s"])
        timer.daemon = True
        self._lines.add(line)
        try:
            if self._stopped:
                raise HttpError("it was stopped")
            timer.start()
            yield line
        finally:
            timer.cancel()
            self._lines.discard(line)
            line.close()


class _Line:
    """The sockets of one request, so that another thread can end a wait on them."""

    def __init__(self) -> None:
        self.cut_because = ""
        self._sockets: list[socket.socket] = []

    def watch(self, event: str, details: Mapping[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            # A duplicate, since TLS takes the socket itself over.
            self._sockets.append(details["return_value"].get_extra_info("socket").dup())
            if self.cut_because:
                self.cut(self.cut_because)

    def cut(self, reason: str) -> None:
        self.cut_because = reason
        for each in list(self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        for each in self._sockets:
            each.close()


def _one_line(text: str) -> str:
    return " ".join(text.split())[:_QUOTED_LENGTH]
