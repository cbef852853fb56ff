"""The answers that a model has given, kept so that none is paid for twice."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from java_bridge.cache import cache_folder
from matcher.oracle.language_model.chat import Chat

_FILE = "answers.sqlite"

log = logging.getLogger(__name__)


class AnswerCache:
    """It holds a hash of each question, and so none of the names. A broken cache only costs requests."""

    def __init__(self, address: str, model: str) -> None:
        """Choose whose answers these are.

        :param address: The server.
        :param model: Its name for the model.
        """
        self._owner, self._path, self._broken = (address, model), cache_folder() / _FILE, False

    def get(self, chat: Chat) -> float | None:
        """Give the log-odds of a yes, if they are kept.

        :param chat: The question.
        """
        rows = self._execute("SELECT log_odds FROM answers WHERE question = ?", [self._key(chat)])
        return rows[0][0] if rows else None

    def put(self, chat: Chat, log_odds: float) -> None:
        """Keep an answer.

        :param chat: The question.
        :param log_odds: Those of a yes.
        """
        self._execute("REPLACE INTO answers VALUES (?, ?)", [self._key(chat), log_odds])

    def _key(self, chat: Chat) -> bytes:
        return hashlib.sha256(json.dumps([self._owner, chat]).encode()).digest()

    def _execute(self, statement: str, values: Sequence[object]) -> list[Any]:
        if self._broken:
            return []
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path)) as database, database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS answers (question BLOB PRIMARY KEY, log_odds REAL)"
                )
                return database.execute(statement, values).fetchall()
        except (OSError, sqlite3.Error) as error:
            self._broken = True
            log.warning("%s: cannot keep the oracle's answers there (%s)", self._path, error)
            return []
