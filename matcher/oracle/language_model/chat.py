"""A chat-completions server that is asked yes-or-no questions."""

import json
import math
import os
import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from matcher.core.http import HttpClient, HttpError, StatusError
from matcher.errors import InputError
from matcher.oracle.language_model.replies import is_lost_in_thought, log_odds_of_yes
from matcher.oracle.language_model.retrying import seconds_to_wait

KEY_VARIABLE = "TWINMAP_ORACLE_KEY"

Chat = Sequence[Mapping[str, str]]

_ROUTE = "/chat/completions"
_SECONDS = 600
_LARGEST_REPLY = 16 << 20  # bytes
_QUOTED_LENGTH = 200
_ONE_WORD, _WITH_THOUGHT = 4, 4096  # tokens
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}


class ChatServer:
    """One model on one server. Any number of threads may ask it."""

    def __init__(self, url: str, model: str) -> None:
        """Check the address.

        :param url: The base, which usually ends in `/v1`. One without a path gets that.
        :param model: The server's name for the model.
        """
        try:
            parts = urlsplit(url.strip())
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise InputError("oracle_url: it is no HTTP address; give one such as http://localhost:8080/v1")
        path = (parts.path.rstrip("/").removesuffix(_ROUTE) or "/v1") + _ROUTE
        self.model = model
        self.address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
        """The URL without its password or query, which may hold a key."""
        self._url = parts._replace(path=path).geturl()
        key = os.environ.get(KEY_VARIABLE, "").strip()
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._secrets = [secret for secret in (key, parts.password, parts.query) if secret]
        self._client = HttpClient(
            silence_seconds=_SECONDS, deadline_seconds=_SECONDS, max_bytes=_LARGEST_REPLY
        )
        self._stopped = threading.Event()
        self._refused: set[str] = set()
        self._thinks = False

    def ask(self, chat: Chat) -> float:
        """Give the log-odds of a yes.

        :param chat: The messages.
        :raises HttpError: If there is no answer, even after the retries.
        """
        failures = 0
        while True:
            thought, options = self._thinks, self._options()
            try:
                body = {"model": self.model, "messages": chat, **options}
                answer, cut_short = _read(self._client.read(self._url, headers=self._headers, json=body))
            except HttpError as error:
                if refused := _refused_options(error, options):
                    self._refused |= refused
                    continue
                failures += 1
                wait = seconds_to_wait(error, failures)
                if wait is None or self._stopped.wait(wait):
                    raise
                continue
            if not math.isnan(answer):
                return answer
            if thought or not cut_short:
                raise HttpError("the reply is neither a yes nor a no")
            self._thinks = True

    def explain(self, error: HttpError) -> str:
        """Say in one line why a request failed, without any key that the server may have quoted.

        :param error: What `ask` raised.
        """
        text = str(error)
        if isinstance(error, StatusError):
            said = error.body
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                said = str(json.loads(said)["error"]["message"])
            text += f": {said or error.reason}"
        for secret in self._secrets:
            text = text.replace(secret, "…")
        return " ".join("".join(each if each.isprintable() else " " for each in text).split())[
            :_QUOTED_LENGTH
        ]

    def stop(self) -> None:
        """Fail the requests that are running or waiting, and all later ones."""
        self._stopped.set()
        self._client.stop()

    def _options(self) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        options: dict[str, Any] = {"temperature": 0, "seed": 0, "logprobs": True}
        options |= {limit: _WITH_THOUGHT, **_NO_THINKING} if self._thinks else {limit: _ONE_WORD}
        if "logprobs" not in self._refused:
            options["top_logprobs"] = 10
        return {name: value for name, value in options.items() if name not in self._refused}


def _read(reply: bytes) -> tuple[float, bool]:
    """The log-odds of a yes, and whether the model ran out of tokens while it thought."""
    try:
        choice = json.loads(reply)["choices"][0]
        return log_odds_of_yes(choice), is_lost_in_thought(choice)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise HttpError("the reply is no chat completion") from None


def _refused_options(error: HttpError, options: Mapping[str, Any]) -> set[str]:
    """OpenAI names the option in `param`; other servers only mention it."""
    if not isinstance(error, StatusError) or error.status not in (400, 422) or "context" in error.body:
        return set()
    named = re.search(r'"param":\s*"(\w+)"', error.body)
    return options.keys() & ({named[1]} if named else set(re.findall(r"\w+", error.body)))
