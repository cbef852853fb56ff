"""One set of probabilities from two models: that for names, and that for records."""

from dataclasses import dataclass, replace

import numpy as np

from matcher.core.pairs import Pairs
from matcher.learning.threshold import calibrated_threshold
from matcher.task.known import KnownMappings
from matcher.task.records import Records
from matcher.task.stages import Scored, Scorer


@dataclass(frozen=True, eq=False)
class RecordScorer:
    """Adds the pairs of records to what another scorer makes of the other entities."""

    others: Scorer
    records: Records
    votes: tuple[Pairs, ...]
    """Each outside base's mappings."""

    def score(self, known: KnownMappings) -> Scored:
        """Give each candidate a probability.

        :param known: The verdicts and answers so far.
        """
        scored, weighing = self.others.score(known), self.records.weigh(known, self.votes)
        pairs = Pairs.union(scored.pairs.without(weighing.pairs), weighing.pairs)
        evidence = {heading: np.zeros(len(pairs), np.float32) for heading in scored.evidence | weighing.added}
        for part, added in ((scored.pairs, scored.evidence), (weighing.pairs, weighing.added)):
            places = pairs.find(part)
            for heading, values in evidence.items():
                values[places] = added.get(heading, 0)
        supported = scored.externally_supported
        return replace(
            scored,
            pairs=pairs,
            threshold=calibrated_threshold(pairs.score),
            evidence=evidence,
            # A record has one partner, whatever a base says.
            externally_supported=supported.where(~self.records.holds(supported)),
        )
