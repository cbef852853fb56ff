"""What the stages hand on: the scores, and then what was made of them."""

from dataclasses import dataclass, field

from matcher.core.arrays import Floats
from matcher.core.pairs import Pairs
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


@dataclass(frozen=True, eq=False)
class Scored:
    pairs: Pairs
    """Every candidate, with its confidence."""
    threshold: float
    seeds: Pairs = field(default_factory=Pairs.of)
    evidence: dict[str, Floats] = field(default_factory=dict)
    """By a name that a curator can read, what each kind of evidence adds to each pair's log-odds."""
    notes: tuple[str, ...] = ()
    externally_supported: Pairs = field(default_factory=Pairs.of)
    """The pairs that an outside base or a cross-reference speaks for."""


@dataclass(frozen=True, eq=False)
class Selection:
    mappings: Pairs
    threshold: float
    rejected: dict[str, Pairs] = field(default_factory=dict)
    """By the reason, the pairs that were left out although they reached the threshold."""


@dataclass(frozen=True, eq=False)
class Run:
    task: Task
    bases: list[BaseResult]
    scored: Scored
    selection: Selection
