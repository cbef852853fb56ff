"""The normal form: every syntax is read into one table of RDF triples.

A term is a string: an IRI as it is, a blank node as `_:name`, and a literal as `"text"`, `"text"@language`
or `"text"^^datatype`, with nothing escaped. An `xsd:string` is written without its datatype.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from matcher.ontology.vocabulary import OWL, RDF, TYPE, XSD

Triple = tuple[str, str, str]
Terms = NDArray[np.integer]
_PLAIN_LITERAL = RDF + "PlainLiteral"
_PLAIN = frozenset(("", XSD + "string", _PLAIN_LITERAL))
_WITH_TAG = re.compile(r"(.*)@((?:[A-Za-z]{2,3}(?:-\w+)*)?)", re.DOTALL)  # As in `heart@en` or `heart@`.


def literal(text: str, language: str = "", datatype: str = "") -> str:
    """Give the term for a literal.

    :param text: Its text.
    :param language: Its tag, if any.
    :param datatype: The IRI of its datatype, if any.
    """
    if language:
        return f'"{text}"@' + language.lower().replace('"', "")
    if datatype == _PLAIN_LITERAL and (tagged := _WITH_TAG.fullmatch(text)):
        return literal(tagged[1], tagged[2])
    if datatype in _PLAIN:
        return f'"{text}"'
    return f'"{text}"^^' + datatype.replace('"', "%22")


def split_literal(term: str) -> tuple[str, str, str]:
    """Give a literal's text, language and datatype.

    :param term: A literal term.
    """
    text, _, suffix = term[1:].rpartition('"')
    return (text, suffix[1:], "") if suffix[:1] == "@" else (text, "", suffix[2:])


def text_of(term: str) -> str:
    """Give a literal's text without the space around it, and any other term as it is.

    :param term: Any term.
    """
    return term[1 : term.rindex('"')].strip() if term[:1] == '"' else term


def is_iri(term: str) -> bool:
    """Tell whether a term is neither a literal nor a blank node.

    :param term: Any term.
    """
    return not term.startswith(('"', "_:"))


@dataclass(frozen=True, eq=False)
class Triples:
    """A table of triples, in which each term is stored once."""

    terms: list[str]
    rows: NDArray[np.int32]
    """One row of subject, predicate and object per triple, as positions in `terms`."""
    prefixes: dict[str, str] = field(default_factory=dict)
    """Those that the document declared."""

    @staticmethod
    def of(triples: Iterable[Triple]) -> Triples:
        """Number the terms of some triples, in the order in which they come.

        :param triples: Each a subject, a predicate and an object.
        """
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
        """The number of each term that is used as a predicate."""
        used = np.flatnonzero(np.bincount(self.rows[:, 1]))
        return {self.terms[number]: number for number in used.tolist()}

    @property
    def ontology_iri(self) -> str:
        """That of the first ontology that is declared without being imported, or an empty string."""
        headers = [self.terms[term] for term in self.typed(OWL + "Ontology").tolist()]
        imported = set(self.objects(OWL + "imports"))
        first = min(headers, key=imported.__contains__, default="")
        return first if is_iri(first) else ""

    def edges(self, *predicates: str) -> NDArray[np.int32]:
        """Give the subject and object of each triple that has one of some predicates.

        :param predicates: Their IRIs.
        """
        numbers = [self.predicates[iri] for iri in predicates if iri in self.predicates]
        if not numbers:
            return self.rows[:0, ::2]
        chosen = reduce(np.logical_or, (self.rows[:, 1] == number for number in numbers))
        return self.rows[np.flatnonzero(chosen), ::2]

    def objects(self, predicate: str) -> list[str]:
        """List a predicate's objects, as terms.

        :param predicate: Its IRI.
        """
        return [self.terms[number] for number in self.edges(predicate)[:, 1].tolist()]

    def typed(self, *types: str) -> NDArray[np.int32]:
        """Give the terms that have one of some types.

        :param types: Their IRIs.
        """
        numbers, typing = self._typing
        return typing[np.isin(typing[:, 1], [numbers[iri] for iri in types if iri in numbers]), 0]

    @cached_property
    def _typing(self) -> tuple[dict[str, int], NDArray[np.int32]]:
        typing = self.edges(TYPE)
        return {self.terms[number]: number for number in np.unique(typing[:, 1]).tolist()}, typing

    def __reduce__(self) -> tuple[type[Triples], tuple[list[str], NDArray[np.int32]]]:
        return Triples, (self.terms, self.rows)  # Without what is cached.
