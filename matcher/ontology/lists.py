"""The members of RDF lists, which may be broken, circular or shared."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from matcher.core.arrays import Ints
from matcher.ontology.syntaxes.problems import Unreadable
from matcher.ontology.triples import Terms, Triples
from matcher.ontology.vocabulary import RDF

Item = TypeVar("Item")


class Lists:
    def __init__(self, triples: Triples) -> None:
        self._triples = triples
        self._first, self._rest = (dict(as_pairs(triples.edges(RDF + end))) for end in ("first", "rest"))
        self._rows: dict[str, Ints] = {}
        self._most = 1_000_000 + 10 * len(triples)

    def rows(self, *predicates: str) -> Ints:
        """Rows of (subject, member), for the lists that are objects of these predicates."""
        for predicate in set(predicates) - set(self._rows):
            self._rows[predicate] = as_rows(self.bounded(self._members(predicate)))
        return np.concatenate([self._rows[predicate] for predicate in predicates])

    def of(self, predicate: str) -> Iterable[tuple[int, list[int]]]:
        """Each subject with its members."""
        return self._grouped(predicate).items()

    def through(self, edges: Terms, *predicates: str) -> Ints:
        """For each edge to the subject of a list, an edge to each of the list's members."""
        members = self._grouped(*predicates)
        return as_rows(
            self.bounded((start, m) for start, end in as_pairs(edges) for m in members.get(end, ()))
        )

    def bounded(self, items: Iterator[Item]) -> Iterator[Item]:
        """Sharing lets a small file imply a vast number of links."""
        yield from islice(items, self._most)
        if next(items, None) is not None:
            raise Unreadable("too many of its axioms share one list or expression; give that a name")

    def _grouped(self, *predicates: str) -> dict[int, list[int]]:
        members: dict[int, list[int]] = {}
        for owner, member in as_pairs(self.rows(*predicates)):
            members.setdefault(owner, []).append(member)
        return members

    def _members(self, predicate: str) -> Iterator[tuple[int, int]]:
        for owner, cell in as_pairs(self._triples.edges(predicate)):
            seen = set()
            while cell in self._first and cell not in seen:
                seen.add(cell)
                yield owner, self._first[cell]
                cell = self._rest.get(cell, -1)


def as_pairs(rows: Terms) -> Iterator[tuple[int, int]]:
    """Unlike `tolist`, it makes no list per row for the garbage collector to walk."""
    return zip(rows[:, 0].tolist(), rows[:, 1].tolist(), strict=True)


def as_rows(pairs: Iterable[tuple[int, int]]) -> Ints:
    return np.fromiter(chain.from_iterable(pairs), dtype=np.int64).reshape(-1, 2)
