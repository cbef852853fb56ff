"""What a file calls its properties and types. It shows what those of an unknown vocabulary are for."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

import numpy as np

from matcher.ontology.lists import as_pairs
from matcher.ontology.model import local_name
from matcher.ontology.triples import Triples, text_of
from matcher.ontology.vocabulary import BUILT_IN, LABELS, TYPE

Words = frozenset[str]

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_LEADING_CODE = re.compile(r"^[A-Z]\d+[a-z]?[_ ](?=\D)")  # P102_has_title
_FILLERS = frozenset(("has", "is", "the", "a"))


def words_of(name: str) -> Words:
    """Split a name into its words, in lower case and without fillers.

    :param name: A label, or the last part of an IRI.

    >>> sorted(words_of("hasFULL_SynList"))
    ['full', 'list', 'syn']
    """
    return frozenset(map(str.lower, _WORD.findall(name))) - _FILLERS


class Wording:
    """The names of the terms that are used as predicates or as types."""

    def __init__(self, triples: Triples) -> None:
        """Gather their labels.

        :param triples: The ontology's.
        """
        self._triples = triples
        used = np.zeros(len(triples.terms), dtype=bool)
        used[[*triples.predicates.values()]] = used[triples.edges(TYPE)[:, 1]] = True
        labels = triples.edges(*LABELS)
        self._labels: dict[int, list[str]] = defaultdict(list)
        for term, label in as_pairs(labels[used[labels[:, 0]]]):
            self._labels[term].append(text_of(triples.terms[label]))

    def of(self, term: int) -> list[Words]:
        """Give the words of the end of a term's IRI, then those of each of its labels.

        :param term: The number of a predicate or a type.
        """
        names = [local_name(self._triples.terms[term]), *sorted(self._labels.get(term, ()))]
        return [words_of(_LEADING_CODE.sub("", name)) for name in names]

    def shown(self, predicate: str) -> str:
        """Give a short name for messages: the end of the IRI, or the label if that end is a code.

        :param predicate: The IRI of a predicate that the file uses.
        """
        name, labels = local_name(predicate), self._labels.get(self._triples.predicates[predicate])
        return min(labels) if labels and any(map(str.isdigit, name)) else name

    @cached_property
    def own(self) -> dict[str, list[Words]]:
        """The wordings of each predicate that is not of a standard vocabulary, in the order of their IRIs."""
        predicates = sorted(self._triples.predicates.items())
        return {iri: self.of(term) for iri, term in predicates if not iri.startswith(BUILT_IN)}

    def predicates(self, test: Callable[[Words], object]) -> list[str]:
        """List the file's own predicates of which some wording passes a test.

        :param test: It is given the words of one name.
        """
        return [iri for iri, wordings in self.own.items() if any(map(test, wordings))]
