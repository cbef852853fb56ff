"""Any matcher behind MELT's web interface."""

import base64
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from java_bridge.errors import BridgeError
from java_bridge.workspace import Workspace
from matcher.bases.answers import result_of_document
from matcher.bases.outside import OutsideBase, write_copies
from matcher.errors import InputError
from matcher.task.stages import BaseResult
from matcher.task.task import Task

_CONNECTIONS = {"http": HTTPConnection, "https": HTTPSConnection}
_CONNECT_SECONDS = 30
_BLOCK = 1 << 20


class WebBase(OutsideBase):
    """It talks to the named host alone: no proxy or redirect sends the ontologies elsewhere."""

    def __init__(self, url: str, timeout: float) -> None:
        try:
            self._url = urlsplit(url.strip())
            valid = self._url.scheme in _CONNECTIONS and self._url.hostname and self._url.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise InputError("base URL: it is not a web address; write it as http://localhost:8080/match")
        self._host = self._url.netloc.rpartition("@")[2]
        self._path = self._url.path if self._url.path.strip("/") else "/match"
        # A password or a query stays out of the name, which reaches reports.
        super().__init__(f"{self._url.scheme}://{self._host}{self._path}", timeout)

    def _match(self, task: Task) -> BaseResult:
        with self._new_workspace() as workspace, workspace.deadline(self._timeout):
            try:
                document = self._post(write_copies(task, workspace.folder), workspace)
            except (OSError, HTTPException) as error:
                cause = " ".join(str(error).split())[:200]
                raise BridgeError(f"did not answer ({cause}); check that the matcher is running") from error
        return result_of_document(self.name, document, task)

    def _post(self, files: tuple[Path, Path], workspace: Workspace) -> bytes:
        boundary = secrets.token_hex(16)
        parts = _form(files, boundary)
        target = quote(self._path + (f"?{self._url.query}" if self._url.query else ""), safe="/?&=%+:@,;")
        seconds = min(self._timeout, _CONNECT_SECONDS)
        with closing(_CONNECTIONS[self._url.scheme](self._host, timeout=seconds)) as connection:
            connection.connect()
            line = connection.sock
            line.settimeout(None)
            workspace.on_close(lambda: _hang_up(line))
            # A server that refuses the upload may hang up early, and its answer says why.
            with suppress(BrokenPipeError, ConnectionResetError):
                connection.request("POST", target, _stream(parts), self._headers(parts, boundary))
            with connection.getresponse() as response:
                document = _body(response)
            if workspace.closed:  # Our own hanging up can look like the answer's end.
                raise BridgeError("was stopped")
            return document

    def _headers(self, parts: list[bytes | Path], boundary: str) -> dict[str, str]:
        length = sum(len(part) if isinstance(part, bytes) else part.stat().st_size for part in parts)
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}", "Content-Length": str(length)}
        if self._url.username:
            login = unquote(f"{self._url.username}:{self._url.password or ''}")
            headers["Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
        return headers


def _form(files: tuple[Path, Path], boundary: str) -> list[bytes | Path]:
    parts: list[bytes | Path] = []
    for file in files:
        disposition = f'Content-Disposition: form-data; name="{file.stem}"; filename="{file.name}"'
        head = f"--{boundary}\r\n{disposition}\r\nContent-Type: application/octet-stream\r\n\r\n"
        parts += [head.encode(), file, b"\r\n"]
    return [*parts, f"--{boundary}--\r\n".encode()]


def _stream(parts: list[bytes | Path]) -> Iterator[bytes]:
    for part in parts:
        if isinstance(part, bytes):
            yield part
            continue
        with part.open("rb") as file:
            while block := file.read(_BLOCK):
                yield block


def _body(response: HTTPResponse) -> bytes:
    if response.status != 200:
        reason = " ".join(response.read(200).decode(errors="replace").split()) or response.reason
        raise BridgeError(f"answered with status {response.status} ({reason})")
    return response.read()


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
