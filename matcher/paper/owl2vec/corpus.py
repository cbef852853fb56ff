"""OWL2Vec*'s three documents. A *token* is an entity, or `len(ontology)` plus a word's number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from threading import Event

import numpy as np

from matcher.core.arrays import Ints, Mask, expand, numbered
from matcher.lexicon.words import readable, tokens
from matcher.ontology.model import Kind, Ontology
from matcher.paper.owl2vec.walks import LINKS, axioms, projection, walks

_MOST_WALKS = 20  # from each entity
_WALKS_IN_ALL = 20_000
_LONGEST_TEXT = 1000  # characters


@dataclass(frozen=True, eq=False)
class Sentences:
    """Sentences as their tokens end to end, and their lengths."""

    tokens: Ints
    lengths: Ints

    @property
    def starts(self) -> Ints:
        """The place of each sentence's first token."""
        return np.cumsum(self.lengths) - self.lengths

    def take(self, chosen: Ints) -> "Sentences":
        """Give some of the sentences.

        :param chosen: Their numbers, in the order wanted.
        """
        lengths = self.lengths[chosen]
        return Sentences(self.tokens[expand(self.starts[chosen], lengths)[1]], lengths)


@dataclass(frozen=True, eq=False)
class Wording:
    """An ontology's texts as tokens."""

    size: int
    words: list[str]
    labels: Sentences
    """One for each symbol."""
    annotations: Sentences
    """An entity's label, followed by one of its other names or by its definition."""


def wording_of(ontology: Ontology) -> Wording:
    """Split an ontology's labels, synonyms and definitions into tokens.

    :param ontology: Any ontology.
    """
    labels = [ontology.label(entity) for entity in range(len(ontology))]
    texts = chain(
        zip(ontology.names.entity.tolist(), ontology.names.text, strict=True),
        sorted(ontology.definitions.items()),
    )
    split = [*map(_words, labels), *([link] for link in LINKS)]
    symbols = len(split)
    split += [split[entity] + _words(text) for entity, text in texts if text != labels[entity]]
    numbers, words = numbered(chain.from_iterable(split))
    every = Sentences(numbers + len(ontology), np.array([len(each) for each in split]))
    rows = np.arange(len(split))
    return Wording(len(ontology), words, every.take(rows[:symbols]), every.take(rows[symbols:]))


def corpus(
    ontology: Ontology, wording: Wording, documents: Sequence[str], random: np.random.Generator
) -> Sentences:
    """Give the sentences of some documents, shuffled together.

    :param ontology: Any ontology.
    :param wording: Its texts.
    :param documents: Any of `structure`, `lexical` and `combined`.
    :param random: The source of every random choice.
    """
    starts = np.flatnonzero(ontology.having(Kind.CLASS | Kind.INDIVIDUAL))
    repeats = np.clip(_WALKS_IN_ALL // max(1, len(starts)), 1, _MOST_WALKS)
    walked, stated = walks(projection(ontology), np.repeat(starts, repeats), random), axioms(ontology)
    rows = np.concatenate([walked, np.pad(stated, ((0, 0), (0, walked.shape[1] - 3)), constant_values=-1)])
    parts = list(_documents(rows, wording, documents, random))
    whole = Sentences(
        np.concatenate([part.tokens for part in parts]), np.concatenate([part.lengths for part in parts])
    )
    return whole.take(random.permutation(len(whole.lengths)))


def _documents(
    rows: Ints, wording: Wording, documents: Sequence[str], random: np.random.Generator
) -> Iterator[Sentences]:
    is_entity = (rows >= 0) & (rows < wording.size)
    if "structure" in documents:
        yield _spelled(rows, is_entity, wording)
    if "lexical" in documents:
        yield _spelled(rows, np.zeros_like(is_entity), wording)
        yield wording.annotations
    if "combined" in documents:
        chosen = np.where(is_entity, random.random(rows.shape), -1).argmax(axis=1)
        yield _spelled(rows, np.arange(rows.shape[1]) == chosen[:, None], wording)


def _spelled(rows: Ints, kept: Mask, wording: Wording) -> Sentences:
    """Each row with the kept entities as they are, and the words of every other symbol's label."""
    present, labels = rows >= 0, wording.labels
    symbols, as_is = rows[present], kept[present]
    owners, places = expand(
        np.where(as_is, 0, labels.starts[symbols]), np.where(as_is, 1, labels.lengths[symbols])
    )
    spelled = np.where(as_is[owners], symbols[owners], labels.tokens[places])
    return Sentences(spelled, np.bincount(np.nonzero(present)[0][owners], minlength=len(rows)))


def _words(text: str) -> list[str]:
    return tokens(readable(text[:_LONGEST_TEXT]))


class Reader:
    """Sentences as gensim reads them, again for each epoch, until `stop` is set.

    :param sentences: The corpus.
    :param keys: What gensim calls each token.
    :param stop: Set by another thread to end the training.
    """

    def __init__(self, sentences: Sentences, keys: list[str], stop: Event) -> None:
        self._stop = stop
        self._keys = np.array(keys, dtype=object)[sentences.tokens].tolist()
        self._bounds = [0, *np.cumsum(sentences.lengths).tolist()]

    def __iter__(self) -> Iterator[list[str]]:
        for start, end in pairwise(self._bounds):
            if self._stop.is_set():
                return
            yield self._keys[start:end]
