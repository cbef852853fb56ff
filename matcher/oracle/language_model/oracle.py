"""The oracle itself: it tests the model, puts the questions a few at once, and knows when to give up."""

import logging
import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from matcher.core.arrays import Floats, sigmoid
from matcher.core.http import HttpError
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.oracle.language_model.cache import AnswerCache
from matcher.oracle.language_model.calibration import Calibration, recentred
from matcher.oracle.language_model.chat import KEY_VARIABLE, Chat, ChatServer
from matcher.oracle.language_model.controls import choose_controls
from matcher.oracle.language_model.prompt import SENT, messages
from matcher.oracle.language_model.retrying import is_final
from matcher.oracle.protocol import Oracle
from matcher.report.entities import describe
from matcher.task.stages import Run

_AT_ONCE = 4
_MOST_CONTROLS = 80
_CONTROLS_SHARE = 0.4  # of the budget
_MOST_FAILURES = 8  # in a row

log = logging.getLogger(__name__)


class LanguageModelOracle(Oracle):
    """A failed request is no answer."""

    usual_budget = 500

    def __init__(self, url: str, model: str, error: float | None) -> None:
        """Check the address. Nothing is sent yet.

        :param url: The base of the server's routes.
        :param model: Its name for the model.
        :param error: The share of wrong answers, or None to have it measured.
        """
        self.name, self.error = model, error or 0.0
        self._server = ChatServer(url, model)
        self._cache = AnswerCache(self._server.address, model)
        self._calibration = Calibration() if error is None else None
        self._before = Pairs.of()
        self._test = self._last_failure = ""
        self._failures, self._has_answered, self._refused = 0, False, False

    def begin(self, run: Run, budget: float) -> int:
        """Say what will be sent, and measure the model on pairs whose answers are known.

        :param run: The match without any answer.
        :param budget: The most questions in all.
        """
        if not budget:
            return 0
        log.warning("sending %s to %s, in at most %d questions", SENT, self._server.address, budget)
        self._before = run.scored.pairs
        if self._calibration is None:
            return 0
        controls = choose_controls(run, int(min(_MOST_CONTROLS, _CONTROLS_SHARE * budget)))
        replies = self._ask_all([messages(control.source, control.target) for control in controls])
        answered = ~np.isnan(replies)
        replies, same = replies[answered], np.array([each.same for each in controls], dtype=bool)[answered]
        easy = sum(control.easy for control in controls) > len(controls) / 4
        self._calibration = Calibration.fit(replies, same, easy=easy)
        right = ((replies > 0) == same).sum()
        if len(same):  # A request that failed is no wrong answer.
            self._test = f"right on {right} of {len(same)} pairs whose answers are known"
        if self._calibration.slope:
            self.error = float(sigmoid(-np.abs(self._calibration.weights(replies))).mean())
        else:
            self.error = 0.5
            self.gave_up = self.gave_up or "its test did not show it to be better than guessing"
        return len(controls)

    def ask(self, run: Run, questions: Sequence[Pairs]) -> Pairs:
        """Put the questions, a few at once.

        :param run: The latest decision.
        :param questions: Each is one pair.
        """
        pairs = Pairs.union(*questions)
        sides = describe(run.task.source, pairs.source), describe(run.task.target, pairs.target)
        return pairs.with_score(self._ask_all(list(map(messages, *sides))))

    def weigh(self, replies: Pairs) -> Floats:
        """What each answer adds to its pair's log-odds.

        :param replies: All that `ask` has answered so far.
        """
        if self._calibration is None:
            return super().weigh(replies)
        return recentred(self._calibration.weights(replies.score), self._before.score_of(replies))

    def notes(self) -> list[str]:
        """How the model did in its test, and why a request failed."""
        notes = {"test": self._test, "last failure": self._last_failure}
        return [f"Oracle's {heading}: {text}" for heading, text in notes.items() if text]

    def _ask_all(self, chats: Sequence[Chat]) -> Floats:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            try:
                replies = np.array(list(pool.map(self._ask, chats)), dtype=np.float32)
            except BaseException:
                self._server.stop()  # Or Ctrl-C would wait for every request.
                raise
        if self._refused and not self._has_answered:
            raise InputError(f"oracle: {self.gave_up}; check oracle_url, oracle_model and ${KEY_VARIABLE}")
        if self.gave_up:
            log.warning("going on without the oracle: %s", self.gave_up)
        return replies

    def _ask(self, chat: Chat) -> float:
        if (kept := self._cache.get(chat)) is not None:
            return kept
        if self.gave_up:
            return math.nan
        try:
            reply = self._server.ask(chat)
        except HttpError as error:
            self._note_failure(error)
            return math.nan
        self._failures, self._has_answered = 0, True
        self._cache.put(chat, reply)
        return reply

    def _note_failure(self, error: HttpError) -> None:
        self._failures += 1
        self._refused |= is_final(error)
        why = self._server.explain(error)
        self._last_failure = why
        if is_final(error) or self._failures >= _MOST_FAILURES:
            self.gave_up = self.gave_up or f"{self._server.address} does not answer ({why})"
