"""A vector for each class of the ontologies that one network serves."""

import hashlib
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from threading import Event

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, occurrences
from matcher.core.machine import usable_cores
from matcher.embedding.encoder import ENGLISH, MULTILINGUAL, Encoder
from matcher.ontology.model import Ontology
from matcher.paper.owl2vec.corpus import Wording, corpus, wording_of
from matcher.paper.owl2vec.files import WordVectorFile
from matcher.paper.owl2vec.vectors import owl2vec
from matcher.paper.owl2vec.walks import axioms
from matcher.task.task import Task

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipe:
    """How ontologies are embedded. A network only understands vectors that were made its way."""

    embedding: str
    documents: tuple[str, ...]
    class_vectors: str
    seed: int

    @property
    def transfers(self) -> bool:
        """Whether other ontologies get vectors in the same space."""
        return self.embedding != "owl2vec" and self.class_vectors == "words"


@dataclass(frozen=True, eq=False)
class Embedding:
    """The entities of all the ontologies under one numbering. The last row, -1, is the zero vector."""

    offsets: dict[Ontology, int]
    weights: sparse.csr_array
    """Each entity's share of each row of `table`."""
    table: Floats

    @property
    def width(self) -> int:
        """The length of each vector."""
        return int(self.table.shape[1])

    def of(self, entities: Ints) -> Floats:
        """Give the vectors of entities, along a new last axis.

        :param entities: An array of any shape, in the joint numbering.
        """
        vectors: Floats = self.weights[entities.ravel()] @ self.table
        return vectors.reshape(*entities.shape, self.width)


def pretrained_vectors(tasks: Sequence[Task]) -> tuple[Encoder | None, str]:
    """Give the source of pretrained word vectors, if it can be had, and what a saved model calls it.

    :param tasks: The tasks that share one model.
    """
    task = next((task for task in tasks if task.language.multilingual), tasks[0])
    if (path := task.settings.paper.word_vectors) is not None:
        file = WordVectorFile(path)
        return file, f"word vector file {file.digest}"
    return task.encoder, task.settings.encoder or (MULTILINGUAL if task.language.multilingual else ENGLISH)


def fingerprint(ontology: Ontology) -> str:
    """Give a hash that is equal for ontologies that get the same vectors.

    :param ontology: Any ontology.
    """
    texts = (
        ontology.iris,
        ontology.names.text,
        ontology.names.language,
        sorted(ontology.definitions.items()),
    )
    digest = hashlib.sha256(ascii(texts).encode())
    for array in (ontology.kinds, ontology.names.entity, ontology.names.kind, ontology.inverses):
        digest.update(array.astype("<i8").tobytes())
    digest.update(axioms(ontology).astype("<i8").tobytes())
    return digest.hexdigest()[:16]


def embed(tasks: Sequence[Task], recipe: Recipe, pretrained: Encoder | None) -> Embedding:
    """Embed each ontology on its own, and only once however many tasks have it.

    :param tasks: The tasks that share one model.
    :param recipe: How to embed.
    :param pretrained: The word vectors to start from, if any.
    """
    prints = {side: fingerprint(side) for task in tasks for side in (task.source, task.target)}
    distinct = {key: ontology for ontology, key in prints.items()}
    log.info("embedding %d ontologies (%s)", len(distinct), recipe.embedding)
    with ThreadPoolExecutor(min(4, usable_cores())) as pool, ExitStack() as ending:
        running, stop = [], Event()
        ending.callback(stop.set)  # An error or an interrupt must not wait for the training.
        for ontology in distinct.values():
            wording = wording_of(ontology)
            start = pretrained.encode(wording.words) if pretrained else None
            running.append(pool.submit(_class_vectors, ontology, wording, start, recipe, stop))
        weights, tables = zip(*(each.result() for each in running), strict=True)
    starts = dict(zip(distinct, np.cumsum([0, *map(len, distinct.values())]).tolist(), strict=False))
    joined = sparse.block_diag([*weights, sparse.csr_array((1, 0), dtype=np.float32)], format="csr")
    return Embedding({side: starts[key] for side, key in prints.items()}, joined, np.concatenate(tables))


def _class_vectors(
    ontology: Ontology, wording: Wording, vectors: Floats | None, recipe: Recipe, stop: Event
) -> tuple[sparse.csr_array, Floats]:
    size = len(ontology)
    if vectors is None or recipe.embedding != "words":
        sentences = corpus(ontology, wording, recipe.documents, np.random.default_rng(recipe.seed))
        trained = owl2vec(sentences, wording, vectors, recipe.seed, stop)
        if recipe.class_vectors == "iri":
            return sparse.eye_array(size, dtype=np.float32, format="csr"), trained[:size].copy()
        vectors = trained[size:].copy()
    labels = wording.labels.take(np.arange(size))
    known = np.count_nonzero(vectors, axis=1)[labels.tokens - size] > 0
    owners, words = np.repeat(np.arange(size), labels.lengths)[known], labels.tokens[known] - size
    shares = (1 / occurrences(owners)).astype(np.float32)
    return sparse.csr_array((shares, (owners, words)), shape=(size, len(vectors))), vectors
