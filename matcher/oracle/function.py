"""A user's function as the oracle."""

from collections.abc import Callable, Sequence

import numpy as np

from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.oracle.protocol import Oracle
from matcher.task.known import CERTAIN
from matcher.task.stages import Run

_GROUP_SIZE = 3  # The OAEI counts up to three rivals as one request.


class FunctionOracle(Oracle):
    """Calls `function(source_iri, target_iri)`, or its method `ask_together(pairs)` if it has one."""

    def __init__(self, function: Callable[[str, str], bool | None], error: float, name: str = "") -> None:
        """Hold the function.

        :param function: Says yes or no, or gives None for no answer.
        :param error: The share of its answers that are wrong.
        :param name: What the summary calls it.
        """
        self.name, self.error, self._function = name, error, function
        self._together = getattr(function, "ask_together", None)
        self.group_size = _GROUP_SIZE if self._together else 1

    def ask(self, run: Run, questions: Sequence[Pairs]) -> Pairs:
        """Put the questions one after the other.

        :param run: The latest decision.
        :param questions: Each has at most `group_size` pairs.
        """
        return Pairs.union(*(question.with_score(self._ask(run, question)) for question in questions))

    def _ask(self, run: Run, question: Pairs) -> list[float]:
        sources, targets = run.task.source.iris, run.task.target.iris
        pairs = [(sources[s], targets[t]) for s, t in zip(question.source, question.target, strict=True)]
        answers = list(self._together(pairs)) if self._together else [self._function(*pairs[0])]
        if len(answers) != len(pairs):
            raise InputError(
                f"oracle: it gave {len(answers)} answers to {len(pairs)} pairs; give one to each"
            )
        return list(map(_log_odds, answers))


def _log_odds(answer: object) -> float:
    if answer is None:
        return np.nan
    if answer not in (True, False):  # The text "no" must not pass for a yes.
        raise InputError(f"oracle: it answered {answer!r:.40}; return True, False, or None for no answer")
    return CERTAIN if answer else -CERTAIN
