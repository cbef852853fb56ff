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
    """The RDF lists of one ontology."""

    def __init__(self, triples: Triples) -> None:
        """Index their cells.

        :param triples: The ontology's.
        """
        self._triples = triples
        self._first, self._rest = (dict(as_pairs(triples.edges(RDF + end))) for end in ("first", "rest"))
        self._rows: dict[str, Ints] = {}
        self._most = 1_000_000 + 10 * len(triples)

    def rows(self, *predicates: str) -> Ints:
        """Give rows of (subject, member).

        :param predicates: Those whose objects are the lists.
        """
        for predicate in set(predicates) - set(self._rows):
            self._rows[predicate] = as_rows(self.bounded(self._members(predicate)))
        return np.concatenate([self._rows[predicate] for predicate in predicates])

    def of(self, predicate: str) -> Iterable[tuple[int, list[int]]]:
        """Give each subject with its members.

        :param predicate: The one whose objects are the lists.
        """
        return self._grouped(predicate).items()

    def through(self, edges: Terms, *predicates: str) -> Ints:
        """For each edge to the subject of a list, give an edge to each of the list's members.

        :param edges: Rows of two terms.
        :param predicates: Those whose objects are the lists.
        """
        members = self._grouped(*predicates)
        return as_rows(
            self.bounded((start, m) for start, end in as_pairs(edges) for m in members.get(end, ()))
        )

    def bounded(self, items: Iterator[Item]) -> Iterator[Item]:
        """Pass links on, but refuse the vast number that sharing lets a small file imply.

        :param items: The links.
        """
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
    """Iterate over rows. Unlike `tolist`, it makes no list per row for the garbage collector to walk.

    :param rows: An array of two columns.
    """
    return zip(rows[:, 0].tolist(), rows[:, 1].tolist(), strict=True)


def as_rows(pairs: Iterable[tuple[int, int]]) -> Ints:
    """Gather pairs into an array of two columns.

    :param pairs: Of numbers.
    """
    return np.fromiter(chain.from_iterable(pairs), dtype=np.int64).reshape(-1, 2)
