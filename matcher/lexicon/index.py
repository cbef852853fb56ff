"""The names of both ontologies as arrays over one vocabulary.

Here the two ontologies share one numbering: a *node* is a source entity, or a target entity plus `offset`.
A *bag* is a distinct set of stems, and a *form* is one bag of one node.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, Mask, expand, numbered, pack, rank_in_group
from matcher.lexicon import words
from matcher.lexicon.letter_case import CaseStyle, case_style
from matcher.ontology.model import NameKind

MOST_FORMS = 24
"""For each node, in inexact comparison. Equal names are found among all of them."""

_HASHES = 1 << 55
_LEAST_WEIGHT = 0.2
_UNSEEN_NODES = 10
_FEW_NODES = 4
_EVERYWHERE = 0.06  # share of the nodes
_EVERYWHERE_DISCOUNT = 0.5


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Made by `build_lexicon`."""

    offset: int
    size: int
    is_english: bool
    # One entry for each name, sorted by node and kind.
    node: Ints
    kind: Ints
    text: list[str]
    bag: Ints
    spelling: Ints
    """Equal for names with the same letters in the same order."""
    head: Ints
    """The stem that says what kind of thing it is, or -1."""
    foreign: Mask
    """Names in another language than the one that the ontologies share."""
    # One entry for each stem.
    stems: list[str]
    stem_text: list[str]
    """Its commonest spelling."""
    bags: sparse.csr_array
    """Bags by stems."""

    @cached_property
    def side(self) -> Ints:
        """For each name, 0 in the source and 1 in the target."""
        return (self.node >= self.offset).astype(np.int64)

    @cached_property
    def forms(self) -> Ints:
        """The first name of each form, sorted by node, labels first."""
        native = np.flatnonzero(~self.foreign | (np.bincount(self.node, ~self.foreign)[self.node] == 0))
        first = np.sort(native[np.unique(pack(self.node, self.bag)[native], return_index=True)[1]])
        rank = rank_in_group(self.node[first], -self.kind[first].astype(np.float32))
        return first[rank < MOST_FORMS]

    @cached_property
    def true_forms(self) -> Ints:
        """The forms that name their node in words: no codes, and no broad or narrow synonyms."""
        return self.forms[~self.is_code[self.forms] & (self.kind[self.forms] < NameKind.BROAD)]

    @cached_property
    def form_starts(self) -> Ints:
        """Where each node's forms begin in `forms`."""
        return np.searchsorted(self.node[self.forms], np.arange(self.size + 1))

    @cached_property
    def form_counts(self) -> Ints:
        """How many forms each node has."""
        return np.diff(self.form_starts)

    @cached_property
    def node_words(self) -> sparse.csr_array:
        """Nodes by the stems in any of their names."""
        return self.words_in(np.arange(len(self.node)))

    def words_in(self, names: Ints) -> sparse.csr_array:
        """Give a table of the nodes by the stems in some of their names.

        :param names: The names that count.
        """
        cells = np.ones(len(names), dtype=np.float32), (self.node[names], self.bag[names])
        return (sparse.csr_array(cells, (self.size, self.bags.shape[0])) @ self.bags).sign().sorted_indices()

    @cached_property
    def frequency(self) -> Ints:
        """How many nodes use each stem."""
        return np.bincount(self.node_words.indices, minlength=len(self.stems))

    @cached_property
    def weight(self) -> Floats:
        """Each stem's inverse document frequency, scaled to lie between `_LEAST_WEIGHT` and 1.

        In a small ontology the word for its whole subject is too rare for a logarithm to discount it, so a
        stem loses up to half its weight as its share of the nodes nears `_EVERYWHERE`.
        """
        nodes = self.size + _UNSEEN_NODES
        rarity = np.log(nodes / (self.frequency + 0.5)) / np.log(nodes / 1.5)
        everywhere = np.clip((self.frequency - _FEW_NODES) / (_EVERYWHERE * self.size), 0, 1)
        weight = (_LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * rarity) * (1 - _EVERYWHERE_DISCOUNT * everywhere)
        return np.asarray(weight, dtype=np.float32)

    @cached_property
    def is_enumerator(self) -> Mask:
        """Stems that number or letter a thing, so that no other stem can stand in for them."""
        return np.array(list(map(words.is_enumerator, self.stem_text)))

    @cached_property
    def is_number(self) -> Mask:
        """Numbers, signs and other symbols."""
        return np.array([not word[0].isalpha() for word in self.stem_text])

    @cached_property
    def root(self) -> Ints:
        """Equal for stems that derive from one word."""
        return numbered(words.stems(self.stems, "en"))[0]

    @cached_property
    def case_styles(self) -> list[CaseStyle]:
        """How the source and the target use capitals in their labels."""
        labels = (np.flatnonzero((self.kind == NameKind.LABEL) & (self.side == side)) for side in (0, 1))
        return [case_style([self.text[name] for name in names.tolist()]) for names in labels]

    @cached_property
    def is_code(self) -> Mask:
        """The names that are abbreviations or identifiers."""
        short = np.flatnonzero(np.fromiter(map(len, self.text), dtype=np.int64) <= words.LONGEST_CODE)
        styles, is_code = self.case_styles, np.zeros(len(self.text), dtype=bool)
        sides = zip(short.tolist(), self.side[short].tolist(), strict=True)
        is_code[short] = [styles[side].is_code(self.text[name]) for name, side in sides]
        return is_code

    @cached_property
    def has_words(self) -> Mask:
        """The nodes with a name that is no code."""
        return np.bincount(self.node[~self.is_code], minlength=self.size) > 0

    @cached_property
    def stem_hash(self) -> Ints:
        """A random number for each stem."""
        return np.random.default_rng(0).integers(_HASHES, size=len(self.stems))

    @cached_property
    def bag_hash(self) -> Ints:
        """The sum of each bag's stems' hashes, so that a stem can be taken out or swapped by arithmetic."""
        return np.asarray(self.bags.astype(np.int64) @ self.stem_hash)

    @cached_property
    def stem_number(self) -> dict[str, int]:
        """From each of `stems` to its place."""
        return {stem: number for number, stem in enumerate(self.stems)}

    def marked(self, chosen: Collection[str]) -> Mask:
        """Mark some stems.

        :param chosen: Words as `plain` gives them. Those that no name has are passed over.
        """
        mask = np.zeros(len(self.stems), dtype=bool)
        mask[[self.stem_number[word] for word in chosen if word in self.stem_number]] = True
        return mask

    def pair_keys(self, pairs: Iterable[tuple[str, str]]) -> Ints:
        """Give the sorted keys of some pairs of stems.

        :param pairs: Words as `plain` gives them. Those that no name has are passed over.
        """
        number = self.stem_number
        known = [
            (number[first], number[second]) for first, second in pairs if first in number and second in number
        ]
        return np.unique(pack(*np.array(known, dtype=np.int64).reshape(-1, 2).T))

    def stems_of(self, bags: Ints) -> tuple[Ints, Ints]:
        """Give, for each stem of each of some bags, the bag's position and the stem.

        :param bags: Their numbers.
        """
        owners, places = expand(self.bags.indptr[bags], self.bags.indptr[bags + 1] - self.bags.indptr[bags])
        return owners, self.bags.indices[places].astype(np.int64)
