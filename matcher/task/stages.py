"""What each stage hands on: the bases' answers, the scores, and what was made of them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Protocol

from matcher.core.arrays import Floats
from matcher.core.pairs import Pairs
from matcher.task.known import KnownMappings
from matcher.task.task import Task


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
    built_in: bool = False
    """Whether it is our own base's, which is no second opinion and so has no vote."""


@dataclass(frozen=True, eq=False)
class Scored:
    """A method's confidence in each candidate."""

    pairs: Pairs
    """Every candidate, with its confidence."""
    threshold: float
    seeds: Pairs = field(default_factory=Pairs.of)
    evidence: dict[str, Floats] = field(default_factory=dict)
    """By a name that a curator can read, what each kind of evidence adds to each pair's log-odds."""
    notes: tuple[str, ...] = ()
    externally_supported: Pairs = field(default_factory=Pairs.of)
    """The pairs that an outside base or a cross-reference speaks for."""


class Scorer(Protocol):
    """The fast half of a method, for one task."""

    def score(self, known: KnownMappings) -> Scored:
        """Give each candidate a confidence.

        :param known: What has been settled so far.
        """


class Scoring(ABC):
    """The slow half of a method. Making one refuses, before the bases run, what would be refused later."""

    def __init__(self, tasks: list[Task]) -> None:
        self.tasks = tasks

    @abstractmethod
    def prepare(self, base_results: list[list[BaseResult]]) -> list[Scorer]:
        """Train and gather whatever later answers do not change, and return each task's scorer.

        :param base_results: For each task, what each of its bases answered.
        """


@dataclass(frozen=True, eq=False)
class FixedScores:
    """The scorer of a method whose confidences do not follow later answers."""

    scored: Scored

    def score(self, known: KnownMappings) -> Scored:
        """Return the same confidences each time.

        :param known: Left to the selection.
        """
        return self.scored


@dataclass(frozen=True, eq=False)
class Selection:
    """The pairs that go into the alignment."""

    mappings: Pairs
    """The equivalences."""
    threshold: float
    rejected: dict[str, Pairs] = field(default_factory=dict)
    """By the reason, the pairs that were left out although they reached the threshold."""
    related: dict[str, Pairs] = field(default_factory=dict)
    """By `<`, `>` or `~`, the mappings that are no equivalences."""
    equivalences: Pairs = field(default_factory=Pairs.of)
    """`mappings`, with those that hold but were not asked for."""
    placements: Scored | None = None
    """The related pairs that were found and not given, with the evidence for each."""


@dataclass(frozen=True, eq=False)
class Run:
    """One pass through all the stages."""

    task: Task
    bases: list[BaseResult]
    known: KnownMappings
    scored: Scored
    selection: Selection
    oracle_notes: tuple[str, ...] = ()
    """What the closing summary says of the questions that were asked."""
