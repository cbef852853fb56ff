"""What the stages hand on: the scores, and then what was made of them."""

from dataclasses import dataclass, field

from matcher.arrays import Floats
from matcher.bases.protocol import BaseResult
from matcher.pairs import Pairs
from matcher.task import Task


@dataclass(frozen=True, eq=False)
class Scored:
    pairs: Pairs
    """Every candidate, with its confidence."""
    threshold: float
    seeds: Pairs = field(default_factory=Pairs.of)
    evidence: dict[str, Floats] = field(default_factory=dict)
    """By a name that a curator can read, what each kind of evidence adds to each pair's log-odds."""
    notes: tuple[str, ...] = ()
    backed: Pairs = field(default_factory=Pairs.of)
    """The pairs that an outside base or a cross-reference speaks for."""


@dataclass(frozen=True, eq=False)
class Selection:
    mappings: Pairs
    threshold: float
    rejected: dict[str, Pairs] = field(default_factory=dict)
    """By the reason, the pairs that were left out although they reached the threshold."""


@dataclass(frozen=True, eq=False)
class Decision:
    task: Task
    bases: list[BaseResult]
    scored: Scored
    selection: Selection
