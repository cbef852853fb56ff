"""Removing the few, weak mappings that would make a class or a property unsatisfiable."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import connected_components

from matcher.core.arrays import Ints
from matcher.core.pairs import Pairs
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.model import Ontology
from matcher.ontology.taxonomy import Taxonomy
from matcher.selection.repair.admission import Conflict, IncrementalChecker
from matcher.selection.repair.clashes import Marks, find_clashes, inherit
from matcher.selection.repair.theory import Theory, both_ways

_MOST_ROUNDS = 12
_LEAST_WEIGHT = 1e-3  # So that among mappings without a score, fewer removals still win.
_TIE_BREAK = 1e-9


@dataclass
class _ConflictComponent:
    """Mappings whose conflicts concern no others, and the part of the theory between them."""

    edges: list[list[int]] = field(default_factory=list)
    disjoint: list[list[int]] = field(default_factory=list)
    bridges: defaultdict[int, list[tuple[int, int]]] = field(default_factory=lambda: defaultdict(list))


class Repairer:
    """Repairs any mappings between two ontologies. What the ontologies state is worked out once.

    :param source: The first ontology.
    :param target: The second ontology.
    """

    def __init__(self, source: Ontology, target: Ontology) -> None:
        self._has_disjointness = bool(len(source.disjoint) or len(target.disjoint))
        # So that ties fall the same way in both directions.
        self._swapped = _identity(target) < _identity(source)
        self._sides = (target, source) if self._swapped else (source, target)

    def repair(self, mappings: Pairs, fixed: Pairs) -> Pairs:
        """The mappings to keep. None that is left out could come back without a conflict.

        :param mappings: Scored by their confidences.
        :param fixed: Those that must stay. What they and the ontologies make unsatisfiable does not count.
        """
        if not len(mappings) or not self._has_disjointness:
            return mappings
        if self._swapped:
            return self._repair(mappings.swapped(), fixed.swapped()).swapped()
        return self._repair(mappings, fixed)

    @cached_property
    def _theory(self) -> Theory:
        return Theory(*self._sides)

    def _repair(self, mappings: Pairs, fixed: Pairs) -> Pairs:
        theory, free = self._theory, mappings.without(fixed)
        edges = np.concatenate([theory.edges, both_ways(theory.bridges(fixed)[:, 1:])])
        # Scattered tie-breaks: admitting a chain from the top would walk all the rest of it at each step.
        scatter = np.arange(len(free)) * math.sqrt(2) % 1
        weights = (np.maximum(free.score, _LEAST_WEIGHT) + _TIE_BREAK * scatter).tolist()
        removed = np.zeros(len(free), dtype=bool)
        removed[list(_removals(theory.size, edges, theory.disjoint, theory.bridges(free), weights))] = True
        return mappings.without(free.where(removed))


def _identity(ontology: Ontology) -> tuple[list[str], bytes, bytes]:
    return ontology.iris, ontology.parents.tobytes(), ontology.disjoint.tobytes()


def _removals(size: int, edges: Ints, disjoint: Ints, bridges: Ints, weights: list[float]) -> Iterator[int]:
    clashing, disjoint = find_clashes(size, np.concatenate([edges, both_ways(bridges[:, 1:])]), disjoint)
    if not clashing.any():
        return
    already_unsatisfiable, _ = find_clashes(size, edges, disjoint)
    always_conflicting = bridges[
        already_unsatisfiable[bridges[:, 1]] != already_unsatisfiable[bridges[:, 2]], 0
    ]
    yield from always_conflicting.tolist()
    bridges = bridges[~np.isin(bridges[:, 0], always_conflicting)]
    joint = Hierarchy(size, np.concatenate([edges, both_ways(bridges[:, 1:])]))
    involved = (
        joint.above(np.flatnonzero(clashing & ~already_unsatisfiable))
        & joint.below(disjoint[:, 1])
        & ~already_unsatisfiable
    )
    for component in _conflict_components(
        size,
        edges[involved[edges].all(axis=1)],
        disjoint[involved[disjoint[:, 1]]],
        bridges[involved[bridges[:, 1]]],
    ):
        yield from _resolve(component, weights)


def _conflict_components(size: int, edges: Ints, disjoint: Ints, bridges: Ints) -> list[_ConflictComponent]:
    taxonomy = Taxonomy(size, edges)
    merged, edges = taxonomy.leader, taxonomy.top_down
    mappings, ends, members = bridges[:, 0], merged[bridges[:, 1:]], merged[disjoint[:, 1]]
    # A node for each mapping holds its bridges together.
    links = np.concatenate([edges, ends, np.column_stack([size + mappings, ends[:, 0]])])
    _, part = connected_components(Hierarchy(size + mappings.max(initial=0) + 1, links).up, directed=False)
    components: defaultdict[int, _ConflictComponent] = defaultdict(_ConflictComponent)
    for number, edge in zip(part[edges[:, 0]].tolist(), edges.tolist(), strict=True):
        components[number].edges.append(edge)
    for number, *row in np.column_stack([part[members], disjoint[:, 0], members]).tolist():
        components[number].disjoint.append(row)
    for number, mapping, left, right in np.column_stack([part[ends[:, 0]], mappings, ends]).tolist():
        components[number].bridges[mapping].append((left, right))
    return list(components.values())


def _resolve(component: _ConflictComponent, weights: list[float]) -> list[int]:
    """Admit the mappings from strong to weak, then again with those last that explain the conflicts best."""
    marks = Marks(component.disjoint)
    inherit(marks.held, component.edges)
    conflicts: set[Conflict] = set()
    suspects: set[int] = set()
    outcomes = []
    for _ in range(_MOST_ROUNDS):
        checker, refused = IncrementalChecker(marks, component.edges), []
        for mapping in sorted(component.bridges, key=lambda one: (one in suspects, -weights[one])):
            if conflict := checker.admit(mapping, component.bridges[mapping]):
                conflicts.add(conflict)
                refused.append(mapping)
        outcomes.append(refused)
        earlier, suspects = suspects, _cheapest_cover(conflicts, weights)
        if suspects in (earlier, set(refused)):
            break
    return min(outcomes, key=lambda refused: sum(weights[mapping] for mapping in refused))


def _cheapest_cover(conflicts: Collection[Conflict], weights: list[float]) -> set[int]:
    """A mapping out of each conflict: greedily, the one that costs least for each conflict that it ends."""
    remaining: defaultdict[int, set[Conflict]] = defaultdict(set)
    for conflict in conflicts:
        for mapping in conflict:
            remaining[mapping].add(conflict)
    queue = sorted((weights[mapping] / len(own), mapping, len(own)) for mapping, own in remaining.items())
    cover = set()
    while queue:
        _, mapping, counted = heapq.heappop(queue)
        own = remaining[mapping]
        if len(own) == counted:
            cover.add(mapping)
            for conflict in list(own):
                for member in conflict:
                    remaining[member].remove(conflict)
        elif own:
            heapq.heappush(queue, (weights[mapping] / len(own), mapping, len(own)))
    return cover
