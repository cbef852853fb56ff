"""The names that are looked up and those that they are looked up in, ready for comparison."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist
from scipy import sparse

from matcher.comparison.contradictions import Contradictions
from matcher.comparison.word_alignment import WordAligner
from matcher.core.arrays import (
    Floats,
    Ints,
    numbered,
    pack,
    paired_dot,
    rank_in_group,
    unit_sparse_rows,
    unpack,
)
from matcher.core.neighbours import nearest
from matcher.embedding.vectors import Vectors
from matcher.lexicon.index import Lexicon
from matcher.lexicon.words import stems
from matcher.lookup.abbreviations import Abbreviations
from matcher.lookup.usage import Usage
from matcher.ontology.model import Ontology

_LONGEST_WORD = 60  # letters
_LONGEST_DEFINITION = 400  # characters
_WORD = re.compile(r"[^\W\d_]+|\d+")
_NEAREST_WORDS = 6


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Both sides' names, over the lexicon's numbering of nodes."""

    lexicon: Lexicon
    vectors: Vectors
    kinds: Ints
    """Those of each node. Only nodes with a kind in common are compared."""
    parents: sparse.csr_array
    """From each node to the nodes just above it."""
    definitions: Mapping[int, str]

    @cached_property
    def usage(self) -> Usage:
        """What the synonyms show of each word."""
        return Usage(self.lexicon)

    @cached_property
    def importance(self) -> Floats:
        """How much of a name's meaning each stem carries: it is rare, and synonyms keep it."""
        return np.asarray(self.lexicon.weight * (0.2 + self.usage.persistence), dtype=np.float32)

    @cached_property
    def letters(self) -> sparse.csr_array:
        """For each bag of stems, the TF-IDF vector of its letter trigrams."""
        lexicon = self.lexicon
        marked = [f"<{word[:_LONGEST_WORD]}>" for word in lexicon.stem_text]
        gram, _ = numbered(word[start : start + 3] for word in marked for start in range(len(word) - 2))
        starts = np.cumsum([0] + [len(word) - 2 for word in marked])
        of_stems = sparse.csr_array((np.ones(len(gram), dtype=np.float32), gram, starts))
        rarity = 1 + np.log(
            (lexicon.size + 1) / (np.minimum(of_stems.T @ lexicon.frequency, lexicon.size) + 1)
        )
        scaled = (
            sparse.diags_array(np.sqrt(0.2 + self.usage.persistence)) @ of_stems @ sparse.diags_array(rarity)
        )
        return unit_sparse_rows(lexicon.bags @ scaled.astype(np.float32)).astype(np.float32)

    @cached_property
    def labels(self) -> Ints:
        """Each node's first name. That of a node without one is meaningless."""
        lexicon = self.lexicon
        return lexicon.forms[np.minimum(lexicon.form_starts[:-1], len(lexicon.forms) - 1)]

    @cached_property
    def aligner(self) -> WordAligner:
        """What English says of two stems: that they are synonyms, or exclude each other."""
        return WordAligner(self.lexicon, self.vectors.meanings, self.parents)

    @cached_property
    def contradictions(self) -> Contradictions:
        """What rules out a pair of names."""
        return Contradictions(self.lexicon, self.aligner, np.zeros(self.lexicon.size, dtype=bool))

    @cached_property
    def label_words(self) -> sparse.csr_array:
        """Nodes by the stems of their first name."""
        named = sparse.diags_array((self.lexicon.form_counts > 0).astype(np.float32))
        return (named @ self.lexicon.bags[self.lexicon.bag[self.labels]]).tocsr()

    @cached_property
    def parents_words(self) -> sparse.csr_array:
        """Nodes by the stems of their parents' first names."""
        return (self.parents @ self.label_words).tocsr()

    def likeness(self, first: Ints, second: Ints) -> Floats:
        """How well one stem stands in for another, from 0 to 1.

        :param first: Stems.
        :param second: As many stems.
        """
        lexicon, words = self.lexicon, self._words
        keys, inverse = np.unique(pack(first, second), return_inverse=True)
        first, second = unpack(keys)
        meaning = (paired_dot(self.vectors.meanings, first, second) - 0.2) / 0.7
        letters = cpdist(words[first], words[second], scorer=Indel.normalized_similarity)
        opening = cpdist(words[first], words[second], scorer=Prefix.similarity)
        cut_short = opening == np.minimum(self._lengths[first], self._lengths[second])
        alike = np.maximum(meaning, (letters - 0.55) / 0.4)
        alike = np.maximum(alike, cut_short * np.minimum(0.2 + 0.1 * opening, 0.7))
        alike[(lexicon.root[first] == lexicon.root[second]) | self.aligner.synonymous(first, second)] = 0.9
        alike[
            lexicon.is_number[first] | lexicon.is_number[second] | self.aligner.contrasting(first, second)
        ] = 0
        alike = 1 - (1 - np.clip(alike, 0, 0.9)) * (1 - np.sqrt(self.usage.swaps(first, second)))
        return np.asarray(np.where(first == second, 1, alike)[inverse], dtype=np.float32)

    @cached_property
    def abbreviations(self) -> Abbreviations:
        """The names as short and long forms."""
        return Abbreviations(self.lexicon.text)

    @cached_property
    def defining_words(self) -> sparse.csr_array:
        """Nodes by the stems that their definitions hold, in any derived form."""
        lexicon = self.lexicon
        split = [_WORD.findall(text[:_LONGEST_DEFINITION].lower()) for text in self.definitions.values()]
        word, words = numbered(chain.from_iterable(split))
        root, roots = numbered(stems([*lexicon.stem_text, *words], "en"))
        of_stems, of_words = np.split(root, [len(lexicon.stem_text)])
        owner = np.repeat(np.fromiter(self.definitions, dtype=np.int64), list(map(len, split)))
        held = _flags(owner, of_words[word], (lexicon.size, len(roots)))
        return (held @ _flags(of_stems, np.arange(len(of_stems)), (len(roots), len(of_stems)))).sign()

    def stand_ins(self, chosen: Ints) -> sparse.csr_array:
        """From some stems to those most like them, themselves too, with the likeness.

        :param chosen: Distinct stems.
        """
        row, near, _ = nearest(self.vectors.stems[chosen], self.vectors.stems, _NEAREST_WORDS)
        swapped = self.usage.swapped[np.isin(unpack(self.usage.swapped)[0], chosen)]
        first, second = unpack(
            np.unique(np.concatenate([pack(chosen[row], near), pack(chosen, chosen), swapped]))
        )
        likeness = self.likeness(first, second)
        best = rank_in_group(first, likeness) < _NEAREST_WORDS
        return sparse.csr_array((likeness[best], (first[best], second[best])), (len(self._words),) * 2)

    @cached_property
    def _words(self) -> np.ndarray:
        return np.array([word[:_LONGEST_WORD] for word in self.lexicon.stem_text], dtype=object)

    @cached_property
    def _lengths(self) -> Ints:
        return np.array(list(map(len, self._words)), dtype=np.int64)


def parent_links(size: int, *sides: tuple[Ontology, int]) -> sparse.csr_array:
    """Link each node to its superclasses or superproperties, its broader concepts and its types.

    :param size: The number of nodes.
    :param sides: Each ontology, with the node of its first entity.
    """
    edges = np.concatenate(
        [rows + first for side, first in sides for rows in (side.parents, side.broader, side.types)]
    )
    edges = edges[edges[:, 0] != edges[:, 1]]
    return _flags(edges[:, 0], edges[:, 1], (size, size)).sign()


def _flags(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape)
