"""What became of any pairs in a match, and why. The summary, the page and `explain` all ask here."""

from functools import cached_property

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, rank_in_group
from matcher.core.pairs import Pairs
from matcher.task.stages import Run
from matcher.task.task import Task

VOTES = ("did not consider it", "considered it and left it out", "proposed it", "was sure of it")
RUNNERS_UP = 3
_LEAST_LATER_RUNNER_UP = 0.01
_LEAST_NEAR_MISS = 0.1  # Of the threshold.
_MOST_NEAR_MISSES = 2000


class Findings:
    """One run, ready for questions about its pairs."""

    def __init__(self, run: Run) -> None:
        """Nothing is worked out before it is asked for.

        :param run: What a prepared match decided.
        """
        self.run = run
        self.mappings = run.selection.mappings
        self.by_relation = {"=": self.mappings, **run.selection.related}
        """All the pairs of the alignment."""
        self.threshold = run.selection.threshold

    def confidence(self, pairs: Pairs) -> Floats:
        """Give the confidence in the alignment, else as scored, else NaN.

        :param pairs: Any pairs of the task.
        """
        scores = np.full(len(pairs), np.nan, dtype=np.float32)
        for known in (self.run.scored.pairs, *self.by_relation.values()):
            scores = np.where(pairs.within(known), known.score_of(pairs), scores)
        return np.clip(scores, 0, 1)

    def reasons(self, pairs: Pairs) -> tuple[Ints, list[str]]:
        """Give why each pair is in or out of the alignment, as a place in a list of reasons.

        :param pairs: Any pairs of the task.
        """
        known, mapped = self.run.known, pairs.within(self.mappings)
        scored = pairs.within(self.run.scored.pairs)
        related = pairs.within(Pairs.union(*self.run.selection.related.values()))
        unmatched = np.isin(pairs.source, known.unmatched_sources) | np.isin(
            pairs.target, known.unmatched_targets
        )
        tests = {
            "the input alignment accepts it": mapped & pairs.within(known.true),
            "its base proposed it": mapped & (not self.run.task.settings.preset.rescores),
            "its confidence reached the threshold": mapped & (self.confidence(pairs) >= self.threshold),
            "the method keeps it whatever its confidence": mapped,
            "the input alignment relates them, but not as equivalent": pairs.within(
                Pairs.union(*known.related.values())
            ),
            "one has no equivalent, and the other is its nearest broader entity": related,
            "the input alignment rejects it": pairs.within(known.false),
            "the input alignment says that one of them has no match": unmatched,
            **{reason: pairs.within(out) for reason, out in self.run.selection.rejected.items()},
            "its confidence is below the threshold": scored,
            "it was not among the candidates": ~scored,
        }
        return np.argmax(list(tests.values()), axis=0), list(tests)

    def votes(self, pairs: Pairs) -> list[Ints]:
        """Give, for each base, what it made of each pair, as a place in `VOTES`.

        :param pairs: Any pairs of the task.
        """
        votes = []
        for base in self.run.bases:
            proposed = pairs.within(base.mappings)
            sure = proposed & pairs.within(base.anchors)
            votes.append(np.select([sure, proposed, pairs.within(base.candidates)], [3, 2, 1]))
        return votes

    def evidence(self, pairs: Pairs) -> dict[str, Floats]:
        """Give what each kind of evidence adds to each pair's log-odds.

        :param pairs: One that was not scored gets 0.
        """
        placements, evidence = self.run.selection.placements, dict[str, Floats]()
        # A broader or narrower mapping has evidence of its own, in place of that for an equivalence.
        placed = pairs.within(placements.pairs if placements else Pairs.of())
        for scored, own in ((self.run.scored, ~placed), *([(placements, placed)] if placements else [])):
            places = np.where(own, scored.pairs.find(pairs), -1)
            evidence |= {
                name: np.append(added, np.float32(0))[places] for name, added in scored.evidence.items()
            }
        return evidence

    @cached_property
    def contenders(self) -> tuple[Pairs, Pairs]:
        """The best few candidates of each source, and of each target."""
        pairs = self.run.scored.pairs

        def leading(entities: Ints) -> Pairs:
            ranks = rank_in_group(entities, pairs.score)
            return pairs.where(ranks <= np.where(pairs.score >= _LEAST_LATER_RUNNER_UP, RUNNERS_UP, 1))

        return leading(pairs.source), leading(pairs.target)

    @cached_property
    def near_misses(self) -> Pairs:
        """The best of what was left out: pairs that reached the threshold, and pairs of unmapped entities."""
        pairs = self.run.scored.pairs
        pairs = pairs.where(pairs.score >= _LEAST_NEAR_MISS * self.threshold)
        pairs = pairs.where(~self.run.known.denies(pairs)).without(Pairs.union(*self.by_relation.values()))
        taken = np.isin(pairs.source, self.mappings.source) | np.isin(pairs.target, self.mappings.target)
        pairs = pairs.where(~taken | (pairs.score >= self.threshold))
        first = (rank_in_group(side, pairs.score) == 0 for side in (pairs.source, pairs.target))
        pairs = pairs.where(np.logical_or(*first))
        return pairs.where(best(pairs, _MOST_NEAR_MISSES))


def exclusions(task: Task, side: int) -> dict[str, Mask]:
    """Give, by the reason, the entities that are left out, whatever the other ontology holds.

    :param task: The match.
    :param side: 0 for its source, and 1 for its target.
    """
    return {
        "it is retired": task.contenders[side].retired,
        "it is marked as not for use in alignment": (task.source, task.target)[side].context_only,
        "it is outside the prefixes and branches asked for": ~(task.scope.source, task.scope.target)[side],
        "it is only borrowed from another ontology": task.contenders[side].stubs,
    }


def best(pairs: Pairs, count: int) -> Mask:
    """Mark the pairs with the highest scores.

    :param pairs: Any pairs.
    :param count: How many to mark.
    """
    return rank_in_group(np.zeros(len(pairs), dtype=np.int64), pairs.score) < count
