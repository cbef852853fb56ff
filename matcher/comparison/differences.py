"""What can be said for and against each word in which two names differ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from matcher.comparison.leftovers import Leftovers
from matcher.comparison.usage import Usage
from matcher.comparison.word_alignment import WordAligner
from matcher.core.arrays import Floats, Ints, Mask, locate, pack
from matcher.ontology.model import NameKind
from matcher.task.graph import Graph

_GENERATIONS = 6
_OFTEN_JOINS = 0.2  # share of a difference's uses


@dataclass(frozen=True, eq=False)
class Differences:
    """Unless it says otherwise, each property has one entry for each leftover."""

    leftovers: Leftovers
    aligner: WordAligner
    usage: Usage
    graph: Graph

    def worst(self, values: np.ndarray) -> Floats:
        """Give each pair of names the highest value among its leftovers, or 0.

        :param values: One for each leftover.
        """
        return np.asarray(self.leftovers.highest(values).max(axis=0))

    @cached_property
    def paired(self) -> Mask:
        """Whether the other name has its synonym, its adjective or its acronym instead."""
        leftovers = self.leftovers
        synonymous = leftovers.best_swap(self.aligner.synonymous(*leftovers.swapped_stems)) > 0
        return np.asarray(synonymous | self.aligner.acronyms(leftovers)[leftovers.pair])

    @cached_property
    def missing(self) -> Floats:
        """How far no word of the other name stands in for it, from 0 to 1."""
        return (1 - self.aligner.likeness(self.leftovers)) * ~self.paired

    @cached_property
    def _unpaired_sides(self) -> Ints:
        return np.asarray((self.leftovers.total(~self.paired) > 0).sum(axis=0))

    @property
    def only_synonyms(self) -> Mask:
        """For each pair of names, whether they differ, and only in words that are paired."""
        return np.asarray((self._unpaired_sides == 0) & self.leftovers.counts.any(axis=0))

    @property
    def one_extends_other(self) -> Mask:
        """For each pair of names, whether one is the other with more words."""
        return np.asarray(self._unpaired_sides == 1)

    @property
    def both_differ(self) -> Mask:
        """For each pair of names, whether each has a word that the other lacks."""
        return np.asarray(self._unpaired_sides == 2)

    @cached_property
    def added(self) -> Mask:
        """Whether it is among the words by which one name extends the other."""
        return np.asarray(self.one_extends_other[self.leftovers.pair] & ~self.paired)

    @cached_property
    def _usage(self) -> tuple[Floats, Floats]:
        leftovers, usage = self.leftovers, self.usage
        swap_joins, swap_separates = map(leftovers.best_swap, usage.shares(*leftovers.swapped_stems))
        every_stem = np.arange(usage.nothing)
        omission = usage.shares(every_stem, np.full_like(every_stem, usage.nothing))
        joins = np.maximum.reduce([swap_joins, omission[0][leftovers.stem], self.paired])
        return joins, np.where(self.added, omission[1][leftovers.stem], swap_separates) * (1 - joins)

    @property
    def separates(self) -> Floats:
        """How surely this difference sets things apart within the ontologies, from 0 to 1."""
        return self._usage[1]

    @cached_property
    def implied(self) -> Mask:
        """Whether the other entity has it in a synonym, or in a parent's label."""
        return self.aligner.implied(self.leftovers)

    @cached_property
    def unexcused(self) -> Mask:
        """Whether neither English, the other entity's context nor the ontologies' usage accounts for it."""
        is_kind_of_other = self._is_kind_of(self.leftovers.other_node)
        return ~self.implied & ~is_kind_of_other & (self._usage[0] < _OFTEN_JOINS)

    @property
    def names_own_kind(self) -> Mask:
        """Whether it is its name's head, and that of an ancestor's label too: `cell` in `pulp cell`."""
        leftovers = self.leftovers
        own_node = leftovers.lexicon.node[leftovers.names[leftovers.side, leftovers.pair]]
        return leftovers.is_head & self._is_kind_of(own_node)

    def _is_kind_of(self, nodes: Ints) -> Mask:
        return locate(self._kinds, pack(nodes, self.leftovers.stem)) >= 0

    @cached_property
    def _kinds(self) -> Ints:
        """The sorted keys of each node with the heads of its ancestors' labels."""
        lexicon = self.leftovers.lexicon
        labels = np.flatnonzero((lexicon.kind == NameKind.LABEL) & (lexicon.head >= 0))
        cells = np.ones(len(labels), dtype=bool), (lexicon.node[labels], lexicon.head[labels])
        heads = sparse.csr_array(cells, (lexicon.size, len(lexicon.stems)))
        return np.sort(pack(*self.graph.inherited(heads, _GENERATIONS).nonzero()))
