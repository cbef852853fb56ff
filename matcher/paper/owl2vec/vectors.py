"""OWL2Vec*: a skip-gram model of one ontology's corpus, from scratch or from pretrained word vectors."""

from threading import Event

import numpy as np

from matcher.core.arrays import Floats
from matcher.paper.owl2vec.corpus import Reader, Sentences, Wording

SCRATCH_WIDTH = 100
_MOST_EPOCHS = 10
_TOKENS_IN_ALL = 3_000_000  # A larger corpus gets fewer epochs, and at least one.
_USUAL_LENGTH = 3.0  # of the vectors that skip-gram learns, which its learning rate suits
# Pretrained vectors come without an output layer. At the full rate they would be lost while it is learned.
_TUNING_PACE = 0.1


def owl2vec(
    sentences: Sentences, wording: Wording, pretrained: Floats | None, seed: int, stop: Event
) -> Floats:
    """Train a skip-gram model, and give a vector for each token.

    :param sentences: The corpus.
    :param wording: The ontology's texts.
    :param pretrained: A row for each word to start from, zero where none is known.
    :param seed: Fixes every random choice.
    :param stop: Set by another thread to end the training.
    """
    from gensim.models import Word2Vec

    size = wording.size + len(wording.words)
    keys = list(map(str, range(size)))
    counts = np.maximum(np.bincount(sentences.tokens, minlength=size), 1)
    model = Word2Vec(
        vector_size=SCRATCH_WIDTH if pretrained is None else pretrained.shape[1],
        sg=1,
        window=5,
        negative=5,
        min_count=1,
        workers=1,  # More would race, and give other vectors on each run.
        seed=seed % 2**32,
    )
    model.build_vocab_from_freq(dict(zip(keys, counts.tolist(), strict=True)))
    rows = np.array([model.wv.key_to_index[key] for key in keys])
    if pretrained is not None:
        known = pretrained.any(axis=1)
        tuned, start = rows[wording.size :][known], pretrained[known]
        model.wv.vectors[tuned] = start * _USUAL_LENGTH / np.linalg.norm(start, axis=1).mean()
        model.wv.vectors_lockf = np.ones(size, dtype=np.float32)
        model.wv.vectors_lockf[tuned] = _TUNING_PACE
    if len(sentences.tokens):
        epochs = int(np.clip(_TOKENS_IN_ALL // len(sentences.tokens), 1, _MOST_EPOCHS))
        model.train(Reader(sentences, keys, stop), total_words=len(sentences.tokens), epochs=epochs)
    vectors: Floats = model.wv.vectors[rows]
    return vectors
