# mypy: ignore-errors
"""A real `twinmap serve`, and a client that sends the bytes that MELT's does."""

import re
import signal
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from os import environ
from urllib.parse import urlencode

import psutil

from tests.support import eventually

TWINMAP = [sys.executable, "-m", "matcher"]
BOUNDARY = "Xq3_Tm9-bKfS0pLw7ZcV"


def running(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive


def multipart(fields, filename=None):
    for name, value in fields.items():
        yield (
            f"--{BOUNDARY}\r\n"
            f'Content-Disposition: form-data; name="{name}"; filename="{filename or name + ".rdf"}"\r\n'
            "Content-Type: application/octet-stream\r\nContent-Transfer-Encoding: binary\r\n\r\n"
        ).encode()
        data = value if isinstance(value, bytes) else value.read_bytes()
        yield from (data[start : start + 4096] for start in range(0, len(data), 4096))
        yield b"\r\n"
    yield f"--{BOUNDARY}--\r\n".encode()


def answer(connection):
    with closing(connection), connection.getresponse() as response:
        return response.status, response.read()


class Server:
    def __init__(self, folder, *options):
        self.scratch, self._log = folder / "tmp", folder / "server.log"
        self.scratch.mkdir()
        with self._log.open("wb") as log:
            self.process = psutil.Popen(
                [*TWINMAP, "serve", "--port", "0", *map(str, options)],
                stdout=log,
                stderr=log,
                env={**environ, "TMPDIR": str(self.scratch)},
            )
        eventually(lambda: "listening" in self.log or self.process.poll() is not None)
        self.port = int(re.search(r"listening on http://127\.0\.0\.1:(\d+)/match|$", self.log)[1] or 0)
        assert self.port, self.log

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return self._log.read_text()

    def stop(self, number=signal.SIGTERM):
        """Return once the server and all its descendants have ended."""
        if self.process.poll() is None:
            family = self.family()
            self.process.send_signal(number)
            self.process.wait(60)
            eventually(lambda: not running(family))

    def family(self):
        return running(self.process.children(recursive=True))

    def named(self, word):
        """The descendants that have this word in their command line."""
        found = []
        for process in self.family():
            with suppress(psutil.Error):
                found += [process] * any(word in argument for argument in process.cmdline())
        return found

    def files(self):
        return sorted(path for path in self.scratch.rglob("*") if path.is_file())

    def send(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=600)
        with suppress(BrokenPipeError, ConnectionResetError):  # A refusal can come before the body ends.
            connection.request(method, path, body, headers or {})
        return connection

    def upload(self, fields, filename=None, headers=None):
        """The body is chunked, and has no length."""
        kind = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
        return self.send("POST", "/match", multipart(fields, filename), kind | (headers or {}))

    def abandon_upload(self, size):
        connection = self.send("POST", "/match", headers={"Content-Length": str(2 * size)})
        connection.send(bytes(size))
        connection.close()

    def match(self, source, target, **more):
        return answer(self.upload({"source": source, "target": target, **more}))

    def match_urls(self, **fields):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return answer(self.send("POST", "/match", urlencode(fields), kind))
