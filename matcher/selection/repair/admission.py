"""Adding mappings one at a time to a coherent hierarchy, and refusing those that would break it."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matcher.selection.repair.clashes import Marks

Conflict = frozenset[int]
"""Mappings that cannot all stay."""

_LONGEST_TRAIL = 32  # Removing any part of a trail breaks it, so the nearest part will do.
_MOST_ORIGINS = 8  # Origins only guide the blame, so forgetting the later ones keeps the result coherent.


class _Trail(NamedTuple):
    """The mappings that some marks have crossed, as a linked list."""

    mapping: int
    earlier: _Trail | None


class _Arrival(NamedTuple):
    node: int
    marks: int
    trail: _Trail | None
    sender: _Arrival | None


class IncrementalChecker:
    """A coherent hierarchy that grows by one mapping at a time."""

    def __init__(self, marks: Marks, edges: list[list[int]]) -> None:
        """`marks` are already inherited down `edges`."""
        self._opposite = marks.opposite
        self._held = marks.held.copy()
        self._origins: defaultdict[int, list[tuple[int, _Trail | None]]] = defaultdict(list)
        for node, held in marks.held.items():
            self._origins[node].append((held, None))
        self._below: defaultdict[int, list[tuple[int, int | None]]] = defaultdict(list)
        for child, parent in edges:
            self._below[parent].append((child, None))
        self._banned: defaultdict[int, int] = defaultdict(int)
        self._bans: dict[tuple[int, int], Conflict] = {}

    def admit(self, mapping: int, bridges: Sequence[tuple[int, int]]) -> Conflict | None:
        """Make each bridge's nodes equivalent; or change nothing, and return a conflict of this mapping.

        :param mapping: Its number.
        :param bridges: The pairs of nodes that it joins.
        """
        arrived: list[_Arrival] = []
        for done, (left, right) in enumerate(bridges):
            if failure := self._spread(mapping, left, right, arrived):
                conflict = self._blame(*failure, learn=not done, mapping=mapping)
                self._undo(arrived, bridges[:done])
                return conflict
            self._below[left].append((right, mapping))
            self._below[right].append((left, mapping))
        return None

    def _spread(
        self, mapping: int, left: int, right: int, arrived: list[_Arrival]
    ) -> tuple[_Arrival, int] | None:
        """Hand each end the other's marks, and on down. Stop at an arrival with a mark that clashes."""
        waiting = deque(
            _Arrival(end, marks, _Trail(mapping, trail), None)
            for end, other in ((left, right), (right, left))
            for marks, trail in self._explained(other)
        )
        while waiting:
            node, marks, trail, sender = waiting.popleft()
            if not (marks := marks & ~self._held[node]):
                continue
            arrival = _Arrival(node, marks, trail, sender)
            if clash := marks & (self._opposite(self._held[node]) | self._banned[node]):
                return arrival, clash & -clash
            self._held[node] |= marks
            if len(self._origins[node]) < _MOST_ORIGINS:
                self._origins[node].append((marks, trail))
            arrived.append(arrival)
            waiting.extend(
                _Arrival(child, marks, trail if crossed is None else _Trail(crossed, trail), arrival)
                for child, crossed in self._below[node]
            )
        return None

    def _explained(self, node: int) -> list[tuple[int, _Trail | None]]:
        """The node's marks with their trails, and last all its marks, for those whose trail is forgotten."""
        return [*self._origins[node], (self._held[node], None)]

    def _blame(self, arrival: _Arrival, mark: int, *, learn: bool, mapping: int) -> Conflict:
        others = self._bans.get((arrival.node, mark))
        if others is None:
            opposite = self._opposite(mark)
            trail = next(trail for marks, trail in self._explained(arrival.node) if marks & opposite)
            others = frozenset(_crossed(trail))
        conflict = others.union(_crossed(arrival.trail), [mapping])
        # Remember where this mark leads, so that the next mapping need not walk the same chain.
        step = arrival.sender if learn else None
        while step:
            self._banned[step.node] |= mark
            self._bans[step.node, mark] = conflict - {mapping}
            step = step.sender
        return conflict

    def _undo(self, arrived: list[_Arrival], bridges: Sequence[tuple[int, int]]) -> None:
        for arrival in arrived:
            self._held[arrival.node] ^= arrival.marks
            origins = self._origins[arrival.node]
            origins[:] = [origin for origin in origins if not origin[0] & arrival.marks]
        for ends in bridges:
            for end in ends:
                self._below[end].pop()


def _crossed(trail: _Trail | None) -> Iterator[int]:
    for _ in range(_LONGEST_TRAIL):
        if trail is None:
            return
        yield trail.mapping
        trail = trail.earlier
