"""The filters between scores and output, in order."""

from collections.abc import Callable
from functools import partial

import numpy as np

from matcher.constraints.checking import constraints_of
from matcher.constraints.subsumed import without_subsumed
from matcher.core.assignment import one_to_one
from matcher.core.pairs import Pairs
from matcher.lexicon.identifiers import same_iris
from matcher.ontology.model import Kind, Ontology
from matcher.selection.cardinality import by_evidence
from matcher.selection.repair.repairing import repair
from matcher.task.stages import Scored, Selection
from matcher.task.task import Task

Filter = Callable[[Pairs], Pairs]

_KINDS = {
    "classes": Kind.CLASS,
    "properties": Kind.PROPERTY,
    "object-properties": Kind.OBJECT_PROPERTY,
    "data-properties": Kind.DATA_PROPERTY,
    "individuals": Kind.INDIVIDUAL,
}
_OUTDONE = "a better mapping has one of its entities"


def select(task: Task, scored: Scored) -> Selection:
    """The user's true mappings pass every filter but the one for kinds."""
    settings = task.settings
    threshold = scored.threshold if settings.threshold is None else settings.threshold
    true = task.known.true.with_score(1)
    mappings = Pairs.union(scored.pairs.where(scored.pairs.score >= threshold), true)
    if settings.method == "paper" and settings.paper.ensemble:
        mappings = Pairs.union(mappings, scored.seeds)
    rejected = {}
    for reason, keep in _filters(task, scored).items():
        kept = Pairs.union(keep(mappings), true)
        rejected[reason], mappings = mappings.without(kept), kept
    asked = _asked_for(task, mappings)
    rejected["not a kind of entity that was asked for"] = mappings.without(asked)
    return Selection(asked, threshold, rejected)


def _filters(task: Task, scored: Scored) -> dict[str, Filter]:
    settings, source, target, true = task.settings, task.source, task.target, task.known.true
    constraints = constraints_of(task, scored.seeds)
    filters: dict[str, Filter] = {
        "known to be false": lambda pairs: pairs.without(task.known.false),
        "it breaks a disjointness constraint": lambda pairs: pairs.where(~constraints.violated(pairs)),
    }
    if settings.method == "paper":
        seeds = scored.seeds if settings.paper.ensemble else Pairs.of()
        filters["a better mapping is above or below it"] = lambda pairs: Pairs.union(
            without_subsumed(task, pairs), pairs.where(pairs.within(seeds))
        )
    if settings.cardinality == "one-to-one":
        filters[_OUTDONE] = lambda pairs: one_to_one(pairs, pairs.score + pairs.within(true))
    elif settings.method == "default":
        filters[_OUTDONE] = partial(by_evidence, task, scored.externally_supported)
    if settings.method == "default" and settings.repair:
        filters["it would make a class unsatisfiable"] = lambda pairs: repair(source, target, pairs, true)
    if settings.method != "base":
        filters["both ontologies have this very entity"] = lambda pairs: pairs.without(
            same_iris(source, target)
        )
    filters["an entity is marked as not for use in alignment"] = lambda pairs: pairs.where(
        ~source.context_only[pairs.source] & ~target.context_only[pairs.target]
    )
    return filters


def _asked_for(task: Task, pairs: Pairs) -> Pairs:
    wanted = np.bitwise_or.reduce([int(_KINDS[name]) for name in task.settings.entities])
    source, target = _kinds(task.source)[pairs.source], _kinds(task.target)[pairs.target]
    shared = np.where(source & target, source & target, source | target)
    # A class that is an individual too counts as a class.
    return pairs.where(shared & -shared & wanted != 0)


def _kinds(ontology: Ontology) -> np.ndarray:
    return ontology.kinds.astype(np.int64)
