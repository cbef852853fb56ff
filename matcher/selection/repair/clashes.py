"""Finding the nodes that lie under two members of one disjoint group.

Each member gets marks, and every node inherits the marks of all above it. A member's marks spell its place
in the group in binary, with one mark for each 0 and its opposite for each 1. So any two members hold a pair
of opposite marks, and a group of 100,000 siblings needs only 17 pairs. A set of marks is one integer.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.taxonomy import Taxonomy

_ROWS_AT_ONCE = 2000  # Keeps the integers short, however many groups there are.


class Marks:
    """The marks that the members of some disjoint groups hold."""

    def __init__(self, disjoint: Iterable[list[int]]) -> None:
        """`disjoint` holds rows of (group, node), sorted by group."""
        groups = [(group, [node for _, node in rows]) for group, rows in groupby(disjoint, itemgetter(0))]
        self._width = sum(_digits(members) for _, members in groups)
        self._group_at: list[int] = []
        self.held: defaultdict[int, int] = defaultdict(int)
        for group, members in groups:
            start, digits = len(self._group_at), _digits(members)
            self._group_at += [group] * digits
            for place, node in enumerate(members):
                self.held[node] |= (place | (2**digits - 1 - place) << self._width) << start

    def opposite(self, marks: int) -> int:
        """Give the marks that clash with some others.

        :param marks: A set of marks.
        """
        return marks >> self._width | (marks & (1 << self._width) - 1) << self._width

    def clashing(self) -> tuple[list[int], list[int]]:
        """The nodes that hold opposite marks, and the groups of those marks."""
        nodes, broken = [], 0
        for node, marks in self.held.items():
            if clash := marks & marks >> self._width:
                nodes.append(node)
                broken |= clash
        return nodes, [group for place, group in enumerate(self._group_at) if broken >> place & 1]


def inherit(held: defaultdict[int, int], edges: Iterable[list[int]]) -> None:
    """Hand marks down rows of (child, parent), in which a parent's own rows come first.

    :param held: Each node's marks, which are changed in place.
    :param edges: The rows.
    """
    for child, parent in edges:
        held[child] = held[child] | held[parent] if held[child] else held[parent]


def _digits(members: list[int]) -> int:
    return (len(members) - 1).bit_length()


def find_clashes(size: int, edges: Ints, disjoint: Ints) -> tuple[Mask, Ints]:
    """The unsatisfiable nodes, and the rows of `disjoint` whose groups make them so.

    :param size: The number of nodes.
    :param edges: Rows of (child, parent).
    :param disjoint: Rows of (group, node), sorted by group.
    """
    edges = edges[Hierarchy(size, edges).below(disjoint[:, 1])[edges[:, 1]]]
    taxonomy = Taxonomy(size, edges)
    merged, edges, hierarchy = taxonomy.leader, taxonomy.top_down, taxonomy.strict
    clashing = np.zeros(size, dtype=bool)
    broken = []
    for rows in _batches(np.column_stack([disjoint[:, 0], merged[disjoint[:, 1]]])):
        marks = Marks(rows.tolist())
        inherit(marks.held, edges[hierarchy.below(rows[:, 1])[edges[:, 1]]].tolist())
        nodes, groups = marks.clashing()
        clashing[nodes] = True
        broken += groups
    return clashing[merged], disjoint[np.isin(disjoint[:, 0], broken)]


def _batches(disjoint: Ints) -> Iterator[Ints]:
    groups = disjoint[:, 0]
    yield from np.split(disjoint, np.unique(np.searchsorted(groups, groups[::_ROWS_AT_ONCE]))[1:])
