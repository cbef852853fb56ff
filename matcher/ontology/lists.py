"""The members of RDF lists, which may be broken, circular or shared."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from matcher.arrays import Ints
from matcher.ontology.syntaxes.problems import Unreadable
from matcher.ontology.triples import Terms, Triples
from matcher.ontology.vocabulary import RDF

Item = TypeVar("Item")


class Lists:
    def __init__(self, triples: Triples) -> None:
        self._triples = triples
        self._first, self._rest = (dict(triples.edges(RDF + end).tolist()) for end in ("first", "rest"))
        self._most = 1_000_000 + 10 * len(triples)

    def rows(self, *predicates: str) -> Ints:
        """Rows of (subject, member), for the lists that are objects of these predicates."""
        edges = self._triples.edges(*predicates).tolist()
        return as_rows(self.bounded((owner, member) for owner, cell in edges for member in self._walk(cell)))

    def of(self, predicate: str) -> Iterable[tuple[int, list[int]]]:
        """Each subject with its members."""
        return self._grouped(predicate).items()

    def through(self, edges: Terms, *predicates: str) -> Ints:
        """For each edge to the subject of a list, an edge to each of the list's members."""
        members = self._grouped(*predicates)
        return as_rows(
            self.bounded((start, m) for start, end in edges.tolist() for m in members.get(end, ()))
        )

    def bounded(self, items: Iterator[Item]) -> Iterator[Item]:
        """Sharing lets a small file imply a vast number of links."""
        yield from islice(items, self._most)
        if next(items, None) is not None:
            raise Unreadable("too many of its axioms share one list or expression; give that a name")

    def _grouped(self, *predicates: str) -> dict[int, list[int]]:
        members: dict[int, list[int]] = {}
        for owner, member in zip(*self.rows(*predicates).T.tolist(), strict=True):
            members.setdefault(owner, []).append(member)
        return members

    def _walk(self, cell: int) -> Iterator[int]:
        seen = set()
        while cell in self._first and cell not in seen:
            seen.add(cell)
            yield self._first[cell]
            cell = self._rest.get(cell, -1)


def as_rows(pairs: Iterable[tuple[int, int]]) -> Ints:
    return np.fromiter(chain.from_iterable(pairs), dtype=np.int64).reshape(-1, 2)
