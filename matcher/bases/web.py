"""Any matcher behind MELT's web interface."""

from pathlib import Path
from urllib.parse import urlsplit

from java_bridge.errors import BridgeError
from matcher.bases.answers import result_of_document
from matcher.bases.outside import OutsideBase, write_copies
from matcher.core.http import HttpClient, StatusError
from matcher.errors import InputError
from matcher.task.stages import BaseResult
from matcher.task.task import Task

_MEDIA_TYPE = "application/octet-stream"


class WebBase(OutsideBase):
    """It talks to the named host alone: no proxy or redirect sends the ontologies elsewhere."""

    def __init__(self, url: str, timeout: float) -> None:
        """Check the address, without calling it.

        :param url: One without a path gets `/match`.
        :param timeout: The seconds that one task may take.
        """
        try:
            self._url = urlsplit(url.strip())
            valid = self._url.scheme in ("http", "https") and self._url.hostname and self._url.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise InputError("base URL: it is not a web address; write it as http://localhost:8080/match")
        if not self._url.path.strip("/"):
            self._url = self._url._replace(path="/match")
        host = self._url.netloc.rpartition("@")[2]
        # A password or a query stays out of the name, which reaches reports.
        super().__init__(f"{self._url.scheme}://{host}{self._url.path}", timeout)

    def _match(self, task: Task) -> BaseResult:
        with self._new_workspace() as workspace, workspace.deadline(self._timeout):
            client = HttpClient(silence_seconds=None)
            workspace.on_close(client.stop)
            try:
                document = self._post(client, *write_copies(task, workspace.folder))
            except StatusError as error:
                raise BridgeError(f"answered with {error} ({error.reason})") from error
            except OSError as error:
                raise BridgeError(f"did not answer ({error}); check that the matcher is running") from error
        return result_of_document(self.name, document, task)

    def _post(self, client: HttpClient, source: Path, target: Path) -> bytes:
        with source.open("rb") as first, target.open("rb") as second:
            form = {"source": (source.name, first, _MEDIA_TYPE), "target": (target.name, second, _MEDIA_TYPE)}
            return client.read(self._url.geturl(), files=form)
