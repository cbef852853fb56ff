"""How far the names of an asking node and of its candidate cover each other."""

from functools import cached_property
from itertools import permutations

import numpy as np
from scipy import sparse

from matcher.comparison.leftovers import Leftovers
from matcher.core.arrays import (
    Floats,
    Ints,
    Mask,
    expand,
    group_best,
    group_max,
    group_sum,
    locate,
    pack,
    paired_dot,
    paired_sparse_dot,
    rank_in_group,
)
from matcher.core.pairs import Pairs
from matcher.lexicon.index import MOST_FORMS
from matcher.lexicon.synonyms import SYNONYM_PENALTY
from matcher.lookup.catalogue import Catalogue

_COMPARED_IN_DETAIL = 3  # pairs of names, for each pair of nodes
_MOST_WORDS = 60  # of one name or entity


class Coverage:
    """How much of each of some names is found among other words.

    :param catalogue: The names.
    :param names: Their places in the lexicon.
    :param words: Rows of stems.
    :param rows: For each name, the row in which to look.
    """

    def __init__(self, catalogue: Catalogue, names: Ints, words: sparse.csr_array, rows: Ints) -> None:
        self.owner, self.stem = catalogue.lexicon.stems_of(catalogue.lexicon.bag[names])
        starts = words.indptr[rows[self.owner]].astype(np.int64)
        word, place = expand(starts, np.minimum(words.indptr[rows[self.owner] + 1] - starts, _MOST_WORDS))
        likeness = catalogue.likeness(self.stem[word], words.indices[place].astype(np.int64))
        self.found = group_max(word, likeness, len(self.stem))
        """For each word of each name, how like it the likest other word is."""
        self._weight, self._size = catalogue.importance[self.stem], len(names)

    def total(self, values: Floats | Mask) -> Floats:
        """Add up something of each name's words, weighted by their importance.

        :param values: One for each word.
        """
        return group_sum(self.owner, self._weight * values, self._size)

    def mean(self, values: Floats | Mask) -> Floats:
        """Likewise, as a share of the name.

        :param values: One for each word.
        """
        return self.total(values) / self.total(np.ones(len(self.stem), dtype=bool))

    def most(self, values: Floats) -> Floats:
        """The largest of something among each name's words.

        :param values: One for each word.
        """
        return group_max(self.owner, values, self._size)

    @property
    def share(self) -> Floats:
        """The part of each name that is found."""
        return self.mean(self.found)


class Comparison:
    """The names of pairs of nodes. Each array has one value for each pair.

    :param catalogue: The names.
    :param pairs: Pairs of nodes that both have a name, the asking one first.
    :param most_names: How many of a node's names to compare, labels first.
    """

    def __init__(self, catalogue: Catalogue, pairs: Pairs, most_names: int = MOST_FORMS) -> None:
        self.catalogue, self.pairs, self._lexicon = catalogue, pairs, catalogue.lexicon
        lexicon, counts = self._lexicon, np.minimum(catalogue.lexicon.form_counts, most_names)
        self._pair, number = expand(np.zeros_like(pairs.source), counts[pairs.source] * counts[pairs.target])
        row, column = np.divmod(number, counts[pairs.target][self._pair])
        self._ours = lexicon.forms[lexicon.form_starts[pairs.source][self._pair] + row]
        self._theirs = lexicon.forms[lexicon.form_starts[pairs.target][self._pair] + column]
        self._penalty = (
            SYNONYM_PENALTY[lexicon.kind[self._ours]] + SYNONYM_PENALTY[lexicon.kind[self._theirs]]
        )
        bags = lexicon.bag[self._ours], lexicon.bag[self._theirs]
        self._meaning = paired_dot(catalogue.vectors.bags, *bags)
        self._letters = paired_sparse_dot(catalogue.letters, *bags)

    @property
    def meaning(self) -> Floats:
        """The cosine of the nearest names, by the vectors of their words."""
        return self._best(self._meaning - self._penalty)

    @property
    def letters(self) -> Floats:
        """The cosine of the nearest names, by their letter trigrams."""
        return self._best(self._letters - self._penalty)

    @property
    def all_names(self) -> Floats:
        """The mean cosine of all their names."""
        total = group_sum(self._pair, self._meaning + self._letters, len(self.pairs))
        return np.asarray(total / (2 * np.bincount(self._pair, minlength=len(total))), dtype=np.float32)

    @property
    def acronyms(self) -> tuple[Floats, Floats]:
        """How well a name of the asking node abbreviates one of the candidate, and the other way round."""
        abbreviations, fits = self.catalogue.abbreviations, np.zeros((2, len(self._pair)), dtype=np.float32)
        for fit, (short, long) in zip(fits, permutations([self._ours, self._theirs]), strict=True):
            if (chosen := abbreviations.is_short[short] & ~self._lexicon.is_code[long]).any():
                fit[chosen] = abbreviations.fit(short[chosen], long[chosen])
        return self._best(fits[0]), self._best(fits[1])

    @cached_property
    def names(self) -> tuple[Ints, Ints]:
        """The asking node's name and the candidate's that cover each other best."""
        rough = self._meaning + self._letters - self._penalty
        near = np.flatnonzero(rank_in_group(self._pair, rough) < _COMPARED_IN_DETAIL)
        ours, theirs = self._ours[near], self._theirs[near]
        mutual = self.cover(ours, theirs).share + self.cover(theirs, ours).share
        best = group_best(self._pair[near], mutual + rough[near] / 4 - self._penalty[near])
        return ours[best], theirs[best]

    @property
    def abbreviated(self) -> Mask:
        """Whether those names differ only in that one has an acronym for some words of the other."""
        return self.catalogue.aligner.acronyms(self._leftovers)

    @cached_property
    def contradict(self) -> Mask:
        """Whether those names say different things, as by a negation, an opposite or another number."""
        return self.catalogue.contradictions.between(self._leftovers)

    def cover(self, names: Ints, others: Ints) -> Coverage:
        """Find the words of some names in other names.

        :param names: Their places in the lexicon.
        :param others: As many names.
        """
        return Coverage(self.catalogue, names, self._lexicon.bags, self._lexicon.bag[others])

    def in_definition(self, coverage: Coverage, nodes: Ints) -> Mask:
        """For each word of each name, whether a node's definition holds it.

        :param coverage: That of the names.
        :param nodes: One for each name.
        """
        held = np.sort(pack(*self.catalogue.defining_words.nonzero()))
        return locate(held, pack(nodes[coverage.owner], coverage.stem)) >= 0

    @cached_property
    def _leftovers(self) -> Leftovers:
        return Leftovers(self._lexicon, np.array(self.names))

    def _best(self, values: Floats) -> Floats:
        return group_max(self._pair, values, len(self.pairs))
