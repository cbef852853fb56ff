"""The default method: gather the evidence once, and weigh it as often as an answer arrives."""

from dataclasses import dataclass
from functools import cached_property

from matcher.core.arrays import Floats, sigmoid
from matcher.core.pairs import Pairs
from matcher.learning.adapting.adapter import HEADING, Adapter
from matcher.learning.evidence import Evidence, gather_evidence
from matcher.learning.model import all_features, contributions, log_odds
from matcher.learning.records import RecordScorer
from matcher.learning.threshold import calibrated_threshold
from matcher.learning.weights import Weights, shipped_weights
from matcher.task.known import KnownMappings
from matcher.task.stages import BaseResult, Scored, Scorer, Scoring

_WITHOUT_ENCODER = "No pretrained vectors could be had: used vectors learned from the ontologies"


class DefaultScoring(Scoring):
    """Each task has a network of its own."""

    def prepare(self, base_results: list[list[BaseResult]]) -> list[Scorer]:
        """Gather each task's evidence.

        :param base_results: For each task, what each of its bases answered.
        """
        return [
            _scorer(gather_evidence(task, results))
            for task, results in zip(self.tasks, base_results, strict=True)
        ]


def _scorer(evidence: Evidence) -> Scorer:
    task = evidence.task
    scorer = EvidenceScorer(evidence, shipped_weights(), () if task.encoder else (_WITHOUT_ENCODER,))
    if task.records and "individuals" in task.settings.entities:
        return RecordScorer(scorer, task.records, evidence.votes)
    return scorer


@dataclass(frozen=True, eq=False)
class EvidenceScorer:
    """Turns one task's evidence into probabilities."""

    evidence: Evidence
    weights: Weights
    notes: tuple[str, ...] = ()

    def score(self, known: KnownMappings) -> Scored:
        """Give each candidate a probability.

        :param known: The verdicts and answers so far.
        """
        pairs, added = self._weigh(known)
        pairs = pairs.with_score(sigmoid(pairs.score))
        affirmed = known.answers.where(known.answers.score > 0)
        return Scored(
            pairs,
            calibrated_threshold(pairs.score),
            self.evidence.seeds,
            added,
            self.notes,
            Pairs.union(self.evidence.externally_supported, affirmed),
        )

    def log_odds(self, known: KnownMappings) -> Pairs:
        """Score each candidate by its log-odds, which still tell apart those with a probability near 0.

        :param known: The verdicts and answers so far.
        """
        return self._weigh(known)[0]

    def _weigh(self, known: KnownMappings) -> tuple[Pairs, dict[str, Floats]]:
        """The candidates with their log-odds, and what each kind of evidence adds to those."""
        evidence = self.evidence.including(known.true)
        features = all_features(evidence, self.weights, known)
        pairs = evidence.pairs.with_score(log_odds(features, self.weights))
        added = contributions(features, self.weights)
        if not known.is_empty:
            added[HEADING] = self._adapter.changes(known, pairs, features)
            pairs = pairs.with_score(pairs.score + added[HEADING])
        return pairs, added

    @cached_property
    def _adapter(self) -> Adapter:
        features = all_features(self.evidence, self.weights, KnownMappings())
        pairs = self.evidence.pairs.with_score(log_odds(features, self.weights))
        return Adapter(self.evidence.task, pairs, features)
