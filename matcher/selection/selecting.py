"""The filters between scores and output, in order."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from matcher.constraints.checking import constraints_of
from matcher.constraints.subsumed import without_subsumed
from matcher.core.arrays import lowest_bit
from matcher.core.assignment import one_to_one
from matcher.core.pairs import Pairs
from matcher.lexicon.identifiers import same_iris
from matcher.selection.cardinality import limit_partners
from matcher.selection.repair.repairing import Related, Repairer
from matcher.task.known import KnownMappings
from matcher.task.scope import wanted_kinds
from matcher.task.stages import BaseResult, Scored, Selection
from matcher.task.task import Task

Filter = Callable[[Pairs], Pairs]

_OUTDONE = "a better mapping has one of its entities"


class Selector:
    """Chooses a task's mappings, as often as its scores change.

    :param task: The two ontologies and the settings.
    :param base_results: What `--disjoint auto` derives its constraints from.
    """

    def __init__(self, task: Task, base_results: Sequence[BaseResult] = ()) -> None:
        self._task = task
        self._constraints = constraints_of(task, base_results)

    def select(self, scored: Scored, known: KnownMappings) -> Selection:
        """Keep the pairs that reach the threshold and pass every filter.

        :param scored: The candidates' confidences.
        :param known: Its true mappings pass every filter but those for kinds and for the scope.
        """
        settings = self._task.settings
        threshold = scored.threshold if settings.threshold is None else settings.threshold
        true = known.true.with_score(1)
        likely = scored.pairs.where(scored.pairs.score >= threshold)
        mappings = Pairs.union(likely, true, self._kept_seeds(scored))
        rejected = {}
        for reason, keep in self._filters(scored, known).items():
            kept = Pairs.union(keep(mappings), true)
            rejected[reason], mappings = mappings.without(kept), kept
        asked = self._asked_for(mappings)
        rejected["not a kind of entity that was asked for"] = mappings.without(asked)
        holds = self._task.scope.holds
        related = {relation: pairs.where(holds(pairs)) for relation, pairs in known.related.items()}
        stated = Pairs.union(asked, *known.related.values())
        rejected["outside the scope"] = stated.where(~holds(stated))
        return Selection(asked.where(holds(asked)), threshold, rejected, related, mappings)

    def eligible(self, pairs: Pairs) -> Pairs:
        """Keep the pairs that could be mappings if they were likely enough.

        :param pairs: Any pairs of the task.
        """
        task = self._task
        barred = task.source.context_only[pairs.source] | task.target.context_only[pairs.target]
        allowed = task.scope.holds(pairs) & ~barred & ~self._constraints.violated(pairs)
        return self._asked_for(pairs.where(allowed).without(self._same_iris))

    def coherent(self, proposed: Related, equivalences: Pairs, fixed: Related) -> dict[str, Pairs]:
        """Keep the broader and narrower mappings that agree with the rest, unless repair is off.

        :param proposed: By `<` and `>`, pairs with their confidences.
        :param equivalences: The mappings that hold.
        :param fixed: By their relation, the other pairs that must stay.
        """
        if not self._task.settings.repair:
            return dict(proposed)
        return self._repairer.repair_subsumptions(proposed, equivalences, fixed)

    def _kept_seeds(self, scored: Scored) -> Pairs:
        settings = self._task.settings
        return scored.seeds if settings.preset.may_keep_seeds and settings.paper.ensemble else Pairs.of()

    def _filters(self, scored: Scored, known: KnownMappings) -> dict[str, Filter]:
        task, settings, method = self._task, self._task.settings, self._task.settings.preset
        constraints = self._constraints
        filters: dict[str, Filter] = {
            "known to be false": lambda pairs: pairs.where(~known.denies(pairs)),
            "it breaks a disjointness constraint": lambda pairs: pairs.where(~constraints.violated(pairs)),
        }
        if method.filters_subsumed:
            filters["a better mapping is above or below it"] = lambda pairs: Pairs.union(
                without_subsumed(task, pairs), pairs.where(pairs.within(self._kept_seeds(scored)))
            )
        if settings.cardinality == "one-to-one":
            filters[_OUTDONE] = lambda pairs: one_to_one(pairs, pairs.score + pairs.within(known.true))
        elif method.limits_partners:
            filters[_OUTDONE] = partial(limit_partners, task, scored.externally_supported, known.true)
        if method.repairs and settings.repair:
            filters["it would make a class unsatisfiable"] = partial(self._repairer.repair, fixed=known.true)
        if method.rescores:
            filters["both ontologies have this very entity"] = lambda pairs: pairs.without(self._same_iris)
        filters["an entity is marked as not for use in alignment"] = lambda pairs: pairs.where(
            ~task.source.context_only[pairs.source] & ~task.target.context_only[pairs.target]
        )
        return filters

    @cached_property
    def _repairer(self) -> Repairer:
        return Repairer(self._task.source, self._task.target)

    @cached_property
    def _same_iris(self) -> Pairs:
        return same_iris(self._task.source, self._task.target)

    def _asked_for(self, pairs: Pairs) -> Pairs:
        task = self._task
        wanted = int(wanted_kinds(task.settings))
        source, target = np.concatenate([task.source.kinds, task.target.kinds])[task.nodes(pairs)].astype(int)
        shared = source & target
        # A class that is an individual too counts as a class, which has the lower bit.
        counted = np.where(shared, lowest_bit(shared), lowest_bit(source) | lowest_bit(target))
        return pairs.where(counted & wanted != 0)
