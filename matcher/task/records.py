"""A task's records, and what is believed of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask
from matcher.core.pairs import Pairs
from matcher.instances.evidence import RecordEvidence, gather_record_evidence
from matcher.instances.facts import Side
from matcher.instances.model import Weighing, best_matches, weigh
from matcher.instances.weights import record_weights
from matcher.lexicon.identifiers import linked_pairs
from matcher.task.known import CERTAIN, KnownMappings

_IDENTIFIER = 10.0  # log-odds of one IRI, or of a statement that two are the same
_VOTE = 1.5  # log-odds
_PLAUSIBLE, _SURE = 0.05, 0.7  # probabilities


@dataclass(frozen=True, eq=False)
class Records:
    """The individuals that are matched by their values and neighbours, and not by the model for names."""

    source: Side
    target: Side
    kinds: Ints
    known: KnownMappings
    """What the input alignments say."""

    def holds(self, pairs: Pairs) -> Mask:
        """Which pairs join two records.

        :param pairs: Any pairs of the task.
        """
        return np.asarray(self.source.records[pairs.source] & self.target.records[pairs.target])

    @cached_property
    def matches(self) -> Pairs:
        """The pairs that are sure enough to say something of their classes and properties."""
        pairs = self.settled.pairs
        return best_matches(pairs.where(pairs.score >= _SURE))

    @property
    def plausible(self) -> Pairs:
        """The pairs that an outside base should get to see."""
        pairs = self.settled.pairs
        return pairs.where(pairs.score >= _PLAUSIBLE)

    @cached_property
    def settled(self) -> Weighing:
        """The outcome of the slow part, in which matches spread from neighbour to neighbour."""
        evidence = self.evidence
        return weigh(evidence, record_weights(), evidence.pairs, self._outside(self.known, ()))

    def weigh(self, known: KnownMappings, votes: Sequence[Pairs]) -> Weighing:
        """Do one more round, with what is known by now.

        :param known: The verdicts and answers so far.
        :param votes: Each outside base's mappings.
        """
        true, pairs = self._true(known), self.settled.believed
        believed = Pairs.union(pairs.where(~known.denies(pairs) & ~pairs.touching(true)), true)
        return weigh(self.evidence, record_weights(), believed, self._outside(known, votes), rounds=1)

    @cached_property
    def _linked(self) -> Pairs:
        linked = linked_pairs(self.source.ontology, self.target.ontology, self.kinds)
        return linked.where(self.holds(linked))

    @cached_property
    def evidence(self) -> RecordEvidence:
        """The candidates, with what depends on no other mapping."""
        true, linked = self._true(self.known), self._linked
        stated = linked.where((linked.score == 1) & ~linked.touching(true) & ~self.known.denies(linked))
        return gather_record_evidence(self.source, self.target, Pairs.union(true, stated), linked)

    def _true(self, known: KnownMappings) -> Pairs:
        true = known.with_certain_answers().true
        return true.where(self.holds(true)).with_score(1)

    def _outside(self, known: KnownMappings, votes: Sequence[Pairs]) -> dict[str, Floats]:
        pairs, true = self.evidence.pairs, self._true(known)
        verdict = np.select([pairs.within(true), known.denies(pairs) | pairs.touching(true)], [1, -1])
        # Bases make the same mistakes, so two are worth less than twice one.
        voted = sum((pairs.within(each) for each in votes), np.zeros(len(pairs))) / max(len(votes), 1) ** 0.5
        added = {
            "known mappings": np.where(verdict, CERTAIN * verdict, known.answers.score_of(pairs)),
            "cross-references, background and instances": _IDENTIFIER * self._linked.score_of(pairs),
            "base matchers": _VOTE * voted,
        }
        return {heading: values.astype(np.float32) for heading, values in added.items() if values.any()}
