"""Giving each class or property without an equivalent its nearest broader one on the other side."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, locate
from matcher.core.pairs import Pairs
from matcher.lexicon.identifiers import same_iris
from matcher.lookup.choice import favourites, read_model
from matcher.relations.evidence import BroaderEvidence, Candidates
from matcher.relations.features import heading_of
from matcher.selection.selecting import Selector
from matcher.task.known import KnownMappings
from matcher.task.scope import wanted_kinds
from matcher.task.stages import Scored, Selection
from matcher.task.task import Task

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
THRESHOLD = 0.25
"""As low as that of equivalences goes. It is the chance of being the very nearest, not of being broader."""
INCOHERENT = "as broader or narrower, it would make a class unsatisfiable or close a circle"
_NEGATED = "predicate_modifier", "Not"


class Placer:
    """Adds `<` and `>` to a task's equivalences, as often as those change.

    :param task: The two ontologies and the settings.
    :param selector: What chose the equivalences. Its limits hold here too.
    """

    def __init__(self, task: Task, selector: Selector) -> None:
        self._task, self._selector = task, selector
        self._evidence = BroaderEvidence(task)
        self._same_iris = same_iris(task.source, task.target)

    def place(self, selection: Selection, scored: Scored, known: KnownMappings) -> Selection:
        """Give the selection with its broader and narrower mappings.

        :param selection: The equivalences, and the related pairs that a curator gave.
        :param scored: The confidences that they were chosen by.
        :param known: An entity that it places is left alone, and a pair that it denies is never given.
        """
        settings = self._task.settings
        threshold = THRESHOLD if settings.threshold is None else settings.threshold
        best, evidence = self._favourites(self.candidates(selection.equivalences, scored.pairs, known))
        proposed = self._proposed(best.where(best.score >= threshold), known)
        kept = self._selector.coherent(proposed, selection.equivalences, known.related)
        placed = Pairs.union(*kept.values())
        related = {
            relation: pairs
            for relation in "<>~"
            if (
                pairs := Pairs.union(
                    kept.get(relation, Pairs.of()), selection.related.get(relation, Pairs.of())
                )
            )
        }
        rejected = selection.rejected | {INCOHERENT: Pairs.union(*proposed.values()).without(placed)}
        rows = self._rows(best, kept, placed)
        placements = Scored(
            placed, threshold, evidence={name: added[rows] for name, added in evidence.items()}
        )
        return replace(selection, related=related, rejected=rejected, placements=placements)

    def candidates(
        self, equivalences: Pairs, scored: Pairs, known: KnownMappings, among: Mask | None = None
    ) -> Candidates:
        """Give the candidates of the entities that need a place, as nodes, and their features.

        :param equivalences: All that hold, in the scope or not.
        :param scored: The candidates for equivalence, with their probabilities.
        :param known: What has been settled.
        :param among: The nodes to consider, if not all.
        """
        task, equivalences = self._task, Pairs.union(equivalences, self._same_iris)
        asking = task.scope.nodes & (task.kinds & int(wanted_kinds(task.settings)) != 0)
        asking &= True if among is None else among
        asking[task.nodes(equivalences)] = False
        for row, relation in enumerate("<>"):
            asking[task.nodes(known.related.get(relation, Pairs.of()))[row]] = False
        # Candidates outside the scope compete too, or a poor one inside it would win for want of rivals.
        return self._evidence.gather(asking, equivalences, scored)

    def _favourites(self, candidates: Candidates) -> tuple[Pairs, dict[str, Floats]]:
        """Each asker's best candidate, and what each kind of evidence adds to its log-odds."""
        pairs, features, plausible = candidates
        if not len(pairs):
            return pairs, {}
        model = read_model(WEIGHTS_FILE)
        first, own = favourites(pairs.source, model.shares(pairs.source, features), features)
        evidence: dict[str, Floats] = {}
        for key, values in own.items():
            heading = heading_of(key)
            evidence[heading] = evidence.get(heading, np.float32(0)) + np.float32(model.trust[key]) * values
        confidence, kept = model.probabilities(pairs.source, features)[first], plausible[first]
        best = Pairs(pairs.source[first], pairs.target[first], confidence).where(kept)
        return best, {heading: added[kept] for heading, added in evidence.items()}

    def _proposed(self, nodes: Pairs, known: KnownMappings) -> dict[str, Pairs]:
        """Pairs of nodes as pairs of entities, by their relation."""
        offset = len(self._task.source)
        # Of two entities that choose each other, the surer one is the narrower.
        nodes = nodes.where(nodes.score > nodes.swapped().score_of(nodes))
        denied = Pairs.union(known.false, self._negated(known))
        sides = {"<": nodes.where(nodes.source < offset), ">": nodes.where(nodes.source >= offset).swapped()}
        return {
            relation: self._selector.eligible(Pairs(side.source, side.target - offset, side.score)).without(
                denied
            )
            for relation, side in sides.items()
        }

    def _negated(self, known: KnownMappings) -> Pairs:
        """The pairs of rows such as `Not skos:broadMatch`, which leave an equivalence open."""
        sources, targets = self._task.source.index, self._task.target.index
        rows = (cell[:2] for cell in known.alignment if _NEGATED in cell.slots)
        ends = [(a, b) for row in rows for a, b in (row, row[::-1]) if a in sources and b in targets]
        return Pairs.of([sources[a] for a, _ in ends], [targets[b] for _, b in ends])

    def _rows(self, best: Pairs, kept: dict[str, Pairs], placed: Pairs) -> Ints:
        """For each placed pair, the place of its narrower entity among the favourites."""
        source, target = self._task.nodes(placed)
        return locate(best.source, np.where(placed.within(kept["<"]), source, target))
