"""Answers that a client collects later, by URL."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

KEPT_SECONDS = 3600


class Results:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, document: bytes) -> str:
        """Return a token that cannot be guessed."""
        token = secrets.token_hex(16)
        (self._folder / f"{token}.rdf").write_bytes(document)
        return token

    def find(self, token: str) -> bytes | None:
        with suppress(FileNotFoundError):
            if re.fullmatch("[0-9a-f]{32}", token):
                return (self._folder / f"{token}.rdf").read_bytes()
        return None

    def drop_old(self) -> None:
        for path in self._folder.glob("*.rdf"):
            if time.time() - path.stat().st_mtime > KEPT_SECONDS:
                path.unlink()
