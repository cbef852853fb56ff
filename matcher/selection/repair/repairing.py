"""Removing the few, weak mappings that would make a class or a property unsatisfiable."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import connected_components

from matcher.core.arrays import Floats, Ints
from matcher.core.pairs import Pairs
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.model import Ontology
from matcher.ontology.taxonomy import Taxonomy
from matcher.selection.repair.admission import Conflict, IncrementalChecker
from matcher.selection.repair.circles import in_circles
from matcher.selection.repair.clashes import Marks, find_clashes, inherit
from matcher.selection.repair.theory import Theory, both_ways

Related = Mapping[str, Pairs]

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
        self._order = "><" if self._swapped else "<>"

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

    def repair_subsumptions(self, proposed: Related, equivalences: Pairs, fixed: Related) -> dict[str, Pairs]:
        """The `<` and `>` mappings to keep: those that make nothing unsatisfiable and close no circle.

        :param proposed: By `<` and `>`, pairs scored by their confidences.
        :param equivalences: The mappings that hold.
        :param fixed: By their relation, the other pairs that must stay.
        """
        theory = self._theory
        ends = theory.bridges(equivalences.swapped() if self._swapped else equivalences)[:, 1:]
        edges = np.concatenate([theory.edges, both_ways(ends), self._subsumptions(fixed)[:, 1:]])
        links = self._subsumptions(proposed)
        scores = np.concatenate([proposed[relation].score for relation in self._order])
        removed = np.zeros(len(scores), dtype=bool)
        removed[links[in_circles(theory.size, edges, links[:, 1:]), 0]] = True
        links = links[~removed[links[:, 0]]]
        if self._has_disjointness and len(links):
            # To put A under B is to equate B with a new class that is stated to be above A.
            new = theory.size + np.arange(len(links))
            edges = np.concatenate([edges, np.column_stack([links[:, 1], new])])
            bridges = np.column_stack([links[:, 0], new, links[:, 2]])
            removed[list(_removals(new[-1] + 1, edges, theory.disjoint, bridges, _weights(scores)))] = True
        parts = np.split(removed, [len(proposed[self._order[0]])])
        return {
            relation: proposed[relation].where(~out) for relation, out in zip(self._order, parts, strict=True)
        }

    def _subsumptions(self, related: Related) -> Ints:
        """Rows of (mapping, narrower node, broader node), with the mappings numbered in `_order`."""
        rows, first = [], 0
        for relation, columns in zip(self._order, ([0, 1, 2], [0, 2, 1]), strict=True):
            pairs = related.get(relation, Pairs.of())
            turned = Pairs(
                pairs.target, pairs.source, pairs.score
            )  # Not sorted again, so that they keep their numbers.
            rows.append(self._theory.bridges(turned if self._swapped else pairs)[:, columns] + [first, 0, 0])
            first += len(pairs)
        return np.concatenate(rows)

    @cached_property
    def _theory(self) -> Theory:
        return Theory(*self._sides)

    def _repair(self, mappings: Pairs, fixed: Pairs) -> Pairs:
        theory, free = self._theory, mappings.without(fixed)
        edges = np.concatenate([theory.edges, both_ways(theory.bridges(fixed)[:, 1:])])
        weights = _weights(free.score)
        removed = np.zeros(len(free), dtype=bool)
        removed[list(_removals(theory.size, edges, theory.disjoint, theory.bridges(free), weights))] = True
        return mappings.without(free.where(removed))


def _weights(scores: Floats) -> list[float]:
    # Scattered tie-breaks: admitting a chain from the top would walk all the rest of it at each step.
    scatter = np.arange(len(scores)) * math.sqrt(2) % 1
    weights: list[float] = (np.maximum(scores, _LEAST_WEIGHT) + _TIE_BREAK * scatter).tolist()
    return weights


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
