"""Vectors for a task's stems and names: what they mean, blended with how they are spelled."""

from functools import cached_property
from zlib import crc32

import faiss
import numpy as np
from scipy import sparse

from matcher.arrays import Floats, Ints, numbered, unit_rows
from matcher.embedding.encoder import Encoder
from matcher.lexicon.index import Lexicon

WIDTH = 192
MOST_ENCODED_WORDS = 10_000  # Rarer ones are known by their spelling alone.
_MOST_WHOLE_NAMES = 50_000
_SPELLING_SHARE = 0.6


class Vectors:
    def __init__(self, lexicon: Lexicon, encoder: Encoder | None, *, whole_names: bool) -> None:
        """`whole_names` encodes each name as a phrase, which across languages says more than its words."""
        self._lexicon = lexicon
        self._encoder = encoder
        self._whole_names = whole_names and encoder is not None and lexicon.bags.shape[0] <= _MOST_WHOLE_NAMES

    @cached_property
    def meanings(self) -> Floats:
        """One row per stem, of length one, or zero for a stem that was not encoded."""
        lexicon = self._lexicon
        alphabetical = np.argsort(np.array(lexicon.words, dtype=object))
        chosen = alphabetical[
            np.argsort(-lexicon.frequency[alphabetical], kind="stable")[:MOST_ENCODED_WORDS]
        ]
        if self._encoder:
            encoded = self._encoder.encode([lexicon.words[stem] for stem in chosen.tolist()])
        else:
            encoded = _from_company(lexicon, chosen)
        meanings = np.zeros((len(lexicon.words), WIDTH), dtype=np.float32)
        meanings[chosen] = _principal(encoded)
        return meanings

    @cached_property
    def stems(self) -> Floats:
        return unit_rows(self.meanings + _SPELLING_SHARE * _from_spelling(self._lexicon.words))

    @cached_property
    def bags(self) -> Floats:
        lexicon = self._lexicon
        summed = unit_rows(lexicon.weighted_bags @ self.stems)
        if not self._whole_names:
            return summed
        return unit_rows(np.hstack([0.6 * summed, _principal(self.phrases(np.arange(len(summed))))]))

    def phrases(self, bags: Ints) -> Floats:
        """The encoder's vector of a name that has each bag."""
        if self._encoder is None:
            return self.bags[bags]
        known = self._phrases
        new = [bag for bag in np.unique(bags).tolist() if bag not in known]
        if new:
            texts = [self._lexicon.text[name].lower() for name in self._first_names[new].tolist()]
            known.update(zip(new, self._encoder.encode(texts), strict=True))
        return np.array([known[bag] for bag in bags.tolist()], dtype=np.float32)

    @cached_property
    def _phrases(self) -> dict[int, Floats]:
        return {}

    @cached_property
    def _first_names(self) -> Ints:
        return np.unique(self._lexicon.bag, return_index=True)[1]


def paired_dot(vectors: Floats, left: Ints, right: Ints) -> Floats:
    """The dot product of rows `left[i]` and `right[i]`, without copying the rows."""
    dots = np.zeros(len(left), dtype=np.float32)
    if len(left):
        vectors = np.ascontiguousarray(vectors, dtype=np.float32)
        left, right = (np.ascontiguousarray(rows, dtype=np.int64) for rows in (left, right))
        pointers = map(faiss.swig_ptr, (vectors, left, vectors, right, dots))
        faiss.pairwise_indexed_inner_product(vectors.shape[1], len(left), *pointers)
    return dots


def _principal(vectors: Floats) -> Floats:
    """The `WIDTH` main directions, without what all the vectors share."""
    centred = vectors - vectors.sum(axis=0) / (len(vectors) + 20)  # A few vectors say little about the mean.
    directions = np.linalg.eigh((centred.T @ centred).astype(np.float64))[1][:, ::-1][:, :WIDTH]
    directions *= np.sign(directions[np.abs(directions).argmax(axis=0), np.arange(directions.shape[1])])
    return unit_rows(
        np.pad(centred @ directions.astype(np.float32), ((0, 0), (0, WIDTH - directions.shape[1])))
    )


def _from_spelling(words: list[str]) -> Floats:
    """A random projection of each word's letter trigrams."""
    marked = [f"<{word[:60]}>" for word in words]
    gram, grams = numbered(word[start : start + 3] for word in marked for start in range(len(word) - 2))
    starts = np.cumsum([0] + [len(word) - 2 for word in marked])
    counts = sparse.csr_array((np.ones(len(gram), dtype=np.float32), gram, starts))
    table = np.random.default_rng(0).standard_normal((1 << 14, WIDTH), dtype=np.float32)
    return unit_rows(counts @ table[[crc32(each.encode(errors="replace")) % len(table) for each in grams]])


def _from_company(lexicon: Lexicon, stems: Ints) -> Floats:
    """Random indexing: stems that name the same entities, as synonyms do, get near vectors."""
    marks = np.random.default_rng(0).standard_normal((lexicon.size, WIDTH), dtype=np.float32)
    return unit_rows(lexicon.node_words[:, stems].T @ marks)
