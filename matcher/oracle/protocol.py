"""What the loop needs of any oracle."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from matcher.core.arrays import Floats, sigmoid
from matcher.core.pairs import Pairs
from matcher.task.known import CERTAIN
from matcher.task.stages import Run


class Oracle(ABC):
    """Something that can be asked whether two entities are the same. It serves one match."""

    name: str
    """What the summary calls it."""
    error: float
    """The share of its answers that are wrong."""
    group_size: int = 1
    """How many rival pairs it takes as one question."""
    usual_budget: float = math.inf
    """The most questions, if the user sets no limit."""
    gave_up: str = ""
    """Why it is to be asked nothing more, once that is so."""

    def begin(self, run: Run, budget: float) -> int:
        """Get ready, and return how many questions that took.

        :param run: The match without any answer.
        :param budget: The most questions in all.
        """
        return 0

    @abstractmethod
    def ask(self, run: Run, questions: Sequence[Pairs]) -> Pairs:
        """Score each pair by the log-odds of a yes, or by NaN if it got no answer.

        :param run: The latest decision.
        :param questions: Each has at most `group_size` pairs.
        """

    def weigh(self, replies: Pairs) -> Floats:
        """What each answer adds to its pair's log-odds.

        :param replies: All that `ask` has answered so far.
        """
        if not self.error:
            return np.clip(replies.score, -CERTAIN, CERTAIN)
        yes = sigmoid(replies.score) * (1 - 2 * self.error) + self.error
        return np.asarray(np.log(yes / (1 - yes)))

    def notes(self) -> list[str]:
        """What else the summary must say."""
        return []
