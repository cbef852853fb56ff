"""What every base matcher offers."""

from typing import Protocol

from matcher.task.stages import BaseResult
from matcher.task.task import Task


class Base(Protocol):
    @property
    def name(self) -> str: ...

    def match(self, task: Task) -> BaseResult:
        """Match one task, or raise `BaseMatcherError`. A base can match many tasks, one at a time."""

    def close(self) -> None:
        """End any process that the base holds. Safe to repeat, and from another thread during `match`."""
