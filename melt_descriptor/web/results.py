"""Answers that a client collects later, by URL."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

KEPT_SECONDS = 3600


class Results:
    """The answers that wait to be collected.

    :param folder: Where they are kept.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, document: bytes) -> str:
        """Store an answer, and give a token for it that cannot be guessed.

        :param document: Alignment RDF.
        """
        token = secrets.token_hex(16)
        (self._folder / f"{token}.rdf").write_bytes(document)
        return token

    def find(self, token: str) -> bytes | None:
        """Give an answer, if it is still there.

        :param token: What `keep` gave.
        """
        with suppress(FileNotFoundError):
            if re.fullmatch("[0-9a-f]{32}", token):
                return (self._folder / f"{token}.rdf").read_bytes()
        return None

    def drop_old(self) -> None:
        """Delete the answers that are older than `KEPT_SECONDS`."""
        for path in self._folder.glob("*.rdf"):
            if time.time() - path.stat().st_mtime > KEPT_SECONDS:
                path.unlink()
