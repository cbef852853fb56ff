"""What a source of evidence declares, and what it is given to work with."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property

import numpy as np

from matcher.comparison.differences import Differences
from matcher.comparison.nearest_names import NameComparison, compare_names, entity_vectors
from matcher.comparison.relatives import cosine_of_relatives
from matcher.comparison.usage import Usage
from matcher.comparison.word_alignment import WordAligner
from matcher.core.arrays import Floats, Ints, Mask, sigmoid
from matcher.core.assignment import rivalry_costs
from matcher.core.pairs import Pairs
from matcher.task.known import KnownMappings
from matcher.task.task import Task

Features = Mapping[str, Floats | Mask]
"""By a feature's key, its value for each candidate."""
Finder = Callable[[Task, Pairs], Pairs]
"""From a task and its seeds to scored candidates."""


@dataclass(frozen=True)
class Feature:
    """One number about a pair. Its weight times that number is added to the pair's log-odds."""

    key: str
    meaning: str
    prior: float | None = None
    """Its weight, where the tasks have too few examples to fit one. The others are in `weights.json`."""


class Round(IntEnum):
    """The steps of a decision, in order. Each sees the log-odds that those before it left."""

    KNOWN = auto()
    LINKS = auto()
    NEIGHBOURS = auto()
    OVERLAP = auto()
    VOTES = auto()
    NEIGHBOURS_AGAIN = auto()
    GUARDS = auto()
    COMPETITION = auto()


@dataclass(frozen=True, kw_only=True)
class Source:
    """A kind of evidence. No feature may depend on which ontology comes first."""

    heading: str
    """What explanations call it."""
    features: tuple[Feature, ...]
    candidates: tuple[Finder, ...] = ()
    """Ways to find pairs that the search by names may miss."""
    measure: Callable[[Context], Features] | None = None
    """Computes, once, the features that depend on no other mapping."""
    revise: Callable[[Beliefs], Features] | None = None
    """Computes the features that depend on what is believed of other pairs. It must be fast."""
    rounds: tuple[Round, ...] = ()
    """When `revise` is called. A later call replaces the values of an earlier one."""


@dataclass(frozen=True, eq=False)
class Context:
    """The candidates, and the work on them that several sources share."""

    task: Task
    pairs: Pairs
    seeds: Pairs
    stem_vectors: Floats
    """The Siamese network's vector of each stem, whose length is the stem's weight."""
    bag_vectors: Floats
    """The network's vector of each bag of stems, of length one."""
    found: Mapping[Finder, Pairs] = field(default_factory=dict)

    def score_by(self, finder: Finder) -> Floats:
        """The score that a source's own finder gave each candidate, or 0.

        :param finder: One of the source's `candidates`.
        """
        return self.found[finder].score_of(self.pairs)

    @cached_property
    def nodes(self) -> Ints:
        """The candidates' source nodes (row 0) and target nodes (row 1)."""
        return self.task.nodes(self.pairs)

    @cached_property
    def equal_name(self) -> Mask:
        """The candidates that share a name which is no mere abbreviation, or broad or narrow synonym."""
        return self.pairs.within(self.task.shared_names.decisive)

    @cached_property
    def aligner(self) -> WordAligner:
        """What is known of the task's words."""
        return WordAligner(self.task.lexicon, self.task.vectors.meanings, self.task.graph.above)

    @cached_property
    def names(self) -> NameComparison:
        """Each candidate's nearest names, compared word by word."""
        return compare_names(self.task, self.pairs, self.bag_vectors, self.aligner)

    @cached_property
    def differences(self) -> Differences:
        """The words in which each candidate's best names differ."""
        usage = Usage(self.task.lexicon, self.task.clusters(self.seeds))
        return Differences(self.names.leftovers, self.aligner, usage, self.task.graph)

    @cached_property
    def placed(self) -> Floats:
        """How much the hierarchies say of a candidate, on the side where they say less."""
        return np.asarray(self.task.graph.placed[self.nodes].min(axis=0))

    @cached_property
    def parents_cosine(self) -> Floats:
        """The cosine of the mean names of each candidate's parents."""
        return cosine_of_relatives(self.task.graph.above, self.entity_vectors, self.nodes)

    @cached_property
    def entity_vectors(self) -> Floats:
        """For each node, the mean vector of its names."""
        return entity_vectors(self.task.lexicon, self.bag_vectors)


@dataclass(frozen=True, eq=False)
class Beliefs:
    """What is believed of the candidates when a round begins."""

    task: Task
    pairs: Pairs
    """Scored by their log-odds before competition."""
    features: Mapping[str, Floats]
    """Those computed so far."""
    votes: tuple[Pairs, ...]
    """Each outside base's mappings."""
    known: KnownMappings

    @cached_property
    def nodes(self) -> Ints:
        """The candidates' source nodes (row 0) and target nodes (row 1)."""
        return self.task.nodes(self.pairs)

    @cached_property
    def equal_name(self) -> Mask:
        """The candidates that share a name which is no mere code."""
        return np.asarray(self.features["equal_name"] > 0)

    @cached_property
    def rivalry_costs(self) -> Floats:
        """What the rivals for its source (row 0) and its target (row 1) take from each pair's log-odds."""
        return rivalry_costs(self.pairs)

    @cached_property
    def probability(self) -> Floats:
        """Each candidate's probability if every entity has at most one partner."""
        return sigmoid(self.pairs.score - self.rivalry_costs.sum(axis=0))
