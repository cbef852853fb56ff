"""What every base matcher offers."""

from typing import Protocol

from matcher.task.stages import BaseResult
from matcher.task.task import Task


class Base(Protocol):
    """A matcher whose answer twinmap learns from."""

    @property
    def name(self) -> str:
        """What summaries and reports call it."""

    def match(self, task: Task) -> BaseResult:
        """Match one task, or raise `BaseMatcherError`. A base can match many tasks, one at a time.

        :param task: The two ontologies and the settings.
        """

    def close(self) -> None:
        """End any process that the base holds. Safe to repeat, and from another thread during `match`."""
