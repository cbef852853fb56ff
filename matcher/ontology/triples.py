"""The normal form: every syntax is read into one table of RDF triples.

A term is a string: an IRI as it is, a blank node as `_:name`, and a literal as `"text"`, `"text"@language`
or `"text"^^datatype`, with nothing escaped.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

Triple = tuple[str, str, str]


def literal(text: str, language: str = "", datatype: str = "") -> str:
    return f'"{text}"' + (f"@{language}" if language else f"^^{datatype}" if datatype else "")


def split_literal(term: str) -> tuple[str, str, str]:
    """The text, language and datatype of a literal term."""
    text, _, suffix = term[1:].rpartition('"')
    return (text, suffix[1:], "") if suffix[:1] == "@" else (text, "", suffix[2:])


def is_iri(term: str) -> bool:
    return not term.startswith(('"', "_:"))


@dataclass(frozen=True, eq=False)
class Triples:
    terms: list[str]
    rows: NDArray[np.int32]
    """One row of subject, predicate and object per triple, as positions in `terms`."""

    @staticmethod
    def of(triples: Iterable[Triple]) -> Triples:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        flat = np.fromiter(map(numbers.__getitem__, chain.from_iterable(triples)), dtype=np.int32)
        return Triples(list(numbers), flat.reshape(-1, 3))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Triple]:
        terms = self.terms
        return ((terms[s], terms[p], terms[o]) for s, p, o in zip(*self.rows.T.tolist(), strict=True))

    @cached_property
    def predicates(self) -> dict[str, int]:
        return {self.terms[number]: number for number in np.unique(self.rows[:, 1]).tolist()}

    def edges(self, *predicates: str) -> NDArray[np.int32]:
        """The subject and object of each triple with one of these predicates."""
        numbers = [self.predicates[iri] for iri in predicates if iri in self.predicates]
        return self.rows[np.isin(self.rows[:, 1], numbers), ::2] if numbers else self.rows[:0, ::2]
