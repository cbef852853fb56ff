"""Vectors for a task's stems and names: what they mean, blended with how they are spelled."""

from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, numbered, unit_rows
from matcher.core.parallel import one_blas_thread
from matcher.embedding.encoder import Encoder
from matcher.lexicon.index import Lexicon

WIDTH = 192
_SPELLING_SHARE = 0.6
_FEW_NAMES = 1_000
_MOST_WORDS, _MOST_WORDS_BESIDE_NAMES = 4_000, 1_500  # to encode; rarer ones are known by spelling alone
_UNSEEN_VECTORS = 20  # So that a few say little about the mean.
_LONGEST_WORD = 60  # letters
_TRIGRAM_ROWS = 1 << 14


class _WholeNames(NamedTuple):
    most: int
    """A task with more names is encoded by its words alone."""
    share: float
    """Of a bag's vector."""


_BESIDE_WORDS = _WholeNames(most=2_000, share=0.5)
_BEFORE_WORDS = _WholeNames(most=20_000, share=0.85)


class Vectors:
    """The vectors that a task starts from, each computed when it is first needed."""

    def __init__(self, lexicon: Lexicon, encoder: Encoder | None, *, by_words: bool) -> None:
        """Choose what to encode.

        :param lexicon: The names.
        :param encoder: None to learn the words' meanings from the ontologies.
        :param by_words: Whether words, which are far cheaper, are nearly as good as whole names.
        """
        self._lexicon = lexicon
        self._encoder = encoder
        self._encoded: dict[str, Floats] = {}
        self._by_words = by_words
        self._used = np.unique(lexicon.bag[lexicon.forms])
        most_names, self._phrase_share = _BESIDE_WORDS if by_words else _BEFORE_WORDS
        self._whole_names = encoder is not None and len(self._used) <= most_names
        self._most_words = _MOST_WORDS_BESIDE_NAMES if self._whole_names else _MOST_WORDS

    @cached_property
    def meanings(self) -> Floats:
        """One row per stem, of length one, or zero for a stem that was not encoded."""
        lexicon = self._lexicon
        stems = np.array(
            sorted(np.unique(lexicon.bags[self._used].indices), key=lexicon.stem_text.__getitem__)
        )
        chosen = stems[np.argsort(-lexicon.frequency[stems], kind="stable")[: self._most_words]]
        if self._encoder:
            encoded = self._encode([lexicon.stem_text[stem] for stem in chosen.tolist()])
        else:
            encoded = _random_indexing(lexicon, chosen)
        meanings = np.zeros((len(lexicon.stem_text), WIDTH), dtype=np.float32)
        meanings[chosen] = _principal(encoded)
        return meanings

    @cached_property
    def stems(self) -> Floats:
        """One row per stem, of length one: its meaning blended with its spelling."""
        return unit_rows(self.meanings + _SPELLING_SHARE * _from_spelling(self._lexicon.stem_text))

    @cached_property
    def bags(self) -> Floats:
        """One row per bag of stems, of length one."""
        return self._with_phrases(
            unit_rows(self._lexicon.bags @ (self.stems * self._lexicon.weight[:, None]))
        )

    def compose(self, stems: Floats) -> Floats:
        """Each bag's vector. Where words suffice, nothing dilutes them.

        :param stems: The trained vectors of the stems.
        """
        summed = unit_rows(self._lexicon.bags @ stems)
        return summed if self._by_words else self._with_phrases(summed)

    def _with_phrases(self, summed: Floats) -> Floats:
        if self.phrases is None:
            return summed
        return unit_rows(
            np.hstack([(1 - self._phrase_share) ** 0.5 * summed, self._phrase_share**0.5 * self.phrases])
        )

    @cached_property
    def phrases(self) -> Floats | None:
        """One row per bag of stems, for a whole name of it, if the task is small enough to encode them."""
        if self._encoder is None or not self._whole_names:
            return None
        lexicon = self._lexicon
        # Of a bag's names take a label if there is one, and the same one whichever ontology comes first.
        names = [(lexicon.kind[name], lexicon.text[name], lexicon.bag[name]) for name in lexicon.forms]
        names.sort(key=lambda name: (name[0], name[1].lower(), name[1]), reverse=True)
        texts = {bag: text for _, text, bag in names}
        encoded = self._encode([text.lower() for text in texts.values()])
        if not self._by_words and len(texts) <= _FEW_NAMES:
            # LaBSE is cased, and knows one German noun only with its capital, and the next only without.
            spelled = [
                text if text.istitle() and " " not in text else text.lower() for text in texts.values()
            ]
            encoded = unit_rows(encoded + self._encode(spelled))
        phrases = np.zeros((lexicon.bags.shape[0], encoded.shape[1]), dtype=np.float32)
        phrases[list(texts)] = unit_rows(_centred(encoded))
        return phrases

    def _encode(self, texts: list[str]) -> Floats:
        """Many a name is a single word, and so has been encoded before."""
        if self._encoder and (new := [text for text in dict.fromkeys(texts) if text not in self._encoded]):
            self._encoded.update(zip(new, self._encoder.encode(new), strict=True))
        return np.array([self._encoded[text] for text in texts])


def _centred(vectors: Floats) -> Floats:
    centred: Floats = vectors - vectors.sum(axis=0) / (len(vectors) + _UNSEEN_VECTORS)
    return centred


def _principal(vectors: Floats) -> Floats:
    """The `WIDTH` main directions, without what all the vectors share."""
    centred = _centred(vectors)
    with one_blas_thread():
        directions = np.linalg.eigh((centred.T @ centred).astype(np.float64))[1][:, ::-1][:, :WIDTH]
    directions *= np.sign(directions[np.abs(directions).argmax(axis=0), np.arange(directions.shape[1])])
    return unit_rows(
        np.pad(centred @ directions.astype(np.float32), ((0, 0), (0, WIDTH - directions.shape[1])))
    )


def _from_spelling(words: list[str]) -> Floats:
    """A random projection of each word's letter trigrams."""
    marked = [f"<{word[:_LONGEST_WORD]}>" for word in words]
    gram, grams = numbered(word[start : start + 3] for word in marked for start in range(len(word) - 2))
    starts = np.cumsum([0] + [len(word) - 2 for word in marked])
    counts = sparse.csr_array((np.ones(len(gram), dtype=np.float32), gram, starts))
    table = np.random.default_rng(0).standard_normal((_TRIGRAM_ROWS, WIDTH), dtype=np.float32)
    return unit_rows(counts @ table[[crc32(each.encode(errors="replace")) % len(table) for each in grams]])


def _random_indexing(lexicon: Lexicon, stems: Ints) -> Floats:
    """Random indexing: stems that name the same entities, as synonyms do, get near vectors."""
    marks = np.random.default_rng(0).standard_normal((lexicon.size, WIDTH), dtype=np.float32)
    return unit_rows(lexicon.node_words[:, stems].T @ marks)
