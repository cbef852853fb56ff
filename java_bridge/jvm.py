"""A JVM behind a py4j gateway that listens on loopback and demands a token."""

from __future__ import annotations

import os
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from py4j.java_gateway import GatewayClient, GatewayParameters, JavaGateway, find_jar_path
from py4j.protocol import Py4JError, Py4JJavaError

from java_bridge.errors import BridgeError, HeapError
from java_bridge.runtime import java_command
from java_bridge.workspace import Workspace

# The gateway makes up its token and prints it, so the token is on no command line.
_GREETING = re.compile(r"^(\d+)\n(\S{44})\n", re.MULTILINE)


class Jvm:
    """A Java process to call into.

    It starts in the background; the first use of `gateway` or `java` waits for it.

    :param jars: Its class path.
    :param workspace: It ends with this.
    :param memory: The heap's limit, such as `8g`.
    :param cwd: Its working directory; by default, the workspace's folder.
    """

    def __init__(
        self,
        jars: Sequence[Path],
        workspace: Workspace,
        *,
        memory: str | None = None,
        cwd: Path | None = None,
    ) -> None:
        self.workspace = workspace
        self._log = workspace.folder / "java.log"
        class_path = os.pathsep.join([os.path.abspath(find_jar_path()), *map(str, jars)])
        gateway = ["py4j.GatewayServer", "--die-on-broken-pipe", "--enable-auth", "0"]
        self.process = workspace.start(
            [*java_command(memory, workspace.folder), "-cp", class_path, *gateway],
            output=self._log,
            cwd=cwd or workspace.folder,
            hold_input=True,
        )

    def __enter__(self) -> Jvm:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the process, and remove its workspace."""
        self.workspace.close()

    @property
    def alive(self) -> bool:
        """Whether the process is still running."""
        return not self.workspace.closed and self.process.poll() is None

    @cached_property
    def gateway(self) -> Any:
        """py4j's connection to the process."""
        while not (greeting := _GREETING.search(self.output())):
            if not self.alive:
                raise BridgeError(f"could not start Java ({_one_line(self.output())})")
            time.sleep(0.01)
        os.truncate(self._log, 0)
        parameters = GatewayParameters("127.0.0.1", int(greeting[1]), auth_token=greeting[2])
        gateway = _Gateway(gateway_parameters=parameters)
        self.workspace.on_close(gateway._gateway_client.disconnect)
        return gateway

    @property
    def java(self) -> Any:
        """The root of the package tree, as in `jvm.java.org.semanticweb`."""
        return self.gateway.jvm

    def file(self, path: Path) -> Any:
        """Give a `java.io.File`.

        :param path: It is made absolute.
        """
        return self.java.java.io.File(str(path.absolute()))

    def output(self) -> str:
        """What Java has printed within the current `task`."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @contextmanager
    def task(self) -> Iterator[None]:
        """Turn whatever goes wrong in Java during the block into a `BridgeError`."""
        try:
            self.gateway  # noqa: B018  The greeting must be read before the log is emptied.
            os.truncate(self._log, 0)
            yield
        except Py4JJavaError as error:
            raise BridgeError(f"failed with {_one_line(error.java_exception.toString())}") from None
        except Py4JError as error:
            raise self._explain(error) from None
        except TypeError as error:
            if "JavaPackage" not in str(error):  # py4j takes a class that it cannot find for a package.
                raise
            raise BridgeError("lacks a class, so a jar is missing or damaged; unpack it again") from None

    def _explain(self, error: Exception) -> BridgeError:
        with suppress(subprocess.TimeoutExpired):
            status = self.process.wait(2)
            if "OutOfMemoryError" in self.output():
                return HeapError("ran out of memory")
            return BridgeError(f"lost its JVM, which ended with status {status}")
        cause = " ".join(str(error).splitlines()[:2])[:300]
        return BridgeError(f"is not a release that twinmap can drive ({cause})")


def _one_line(text: str) -> str:
    return " ".join(text.split())[:300]


class _Client(GatewayClient):  # type: ignore[misc]
    """On a lost connection, py4j's own client repeats the call and writes to the root logger."""

    is_connected: bool

    def send_command(self, command: str, retry: bool = False, binary: bool = False) -> Any:
        connection = self._get_connection()
        try:
            answer = connection.send_command(command)
        except BaseException:
            connection.close()
            self.disconnect()
            raise
        if binary:
            return answer, self._create_connection_guard(connection)
        self._give_back_connection(connection)
        return answer

    def disconnect(self) -> None:
        """Never dial the port again: it may be someone else's by then."""
        self.is_connected = False
        self.close()


class _Gateway(JavaGateway):  # type: ignore[misc]
    def _create_gateway_client(self) -> _Client:
        return _Client(gateway_parameters=self.gateway_parameters)
