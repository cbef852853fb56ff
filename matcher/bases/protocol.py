"""What every base matcher offers."""

from dataclasses import dataclass
from typing import Protocol

from matcher.pairs import Pairs
from matcher.task import Task


@dataclass(frozen=True)
class BaseResult:
    """Equivalences between the task's entities, scored from 0 to 1: anchors ⊆ candidates ⊇ mappings."""

    name: str
    anchors: Pairs
    """The mappings that the base is surest of."""
    candidates: Pairs
    """Its over-estimation: all that it considered."""
    mappings: Pairs
    """Its final answer."""
    notes: tuple[str, ...] = ()
    """What the closing summary must tell the user, such as a fallback."""


class Base(Protocol):
    @property
    def name(self) -> str: ...

    def match(self, task: Task) -> BaseResult:
        """Match one task, or raise `BaseMatcherError`. A base can match many tasks, one at a time."""

    def close(self) -> None:
        """End any process that the base holds. Safe to repeat, and from another thread during `match`."""
