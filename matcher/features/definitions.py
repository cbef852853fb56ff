"""The words that two definitions have in common."""

from itertools import chain

import numpy as np
from scipy import sparse

from matcher.core.arrays import numbered, paired_sparse_dot, unit_sparse_rows
from matcher.features.source import Context, Feature, Features, Source
from matcher.lexicon.words import tokens

_LONGEST = 300  # characters
_USUAL_COSINE = 0.15  # Taken off, so that a pair without definitions is neither helped nor harmed.


def _measure(context: Context) -> Features:
    task = context.task
    texts = task.source.definitions | {
        entity + task.graph.offset: text for entity, text in task.target.definitions.items()
    }
    both = np.isin(context.nodes, list(texts)).all(axis=0)
    similarity = np.zeros(len(context.pairs), dtype=np.float32)
    if both.any():
        nodes, rows = np.unique(context.nodes[:, both], return_inverse=True)
        vectors = _weighted_words([texts[node] for node in nodes.tolist()])
        similarity[both] = paired_sparse_dot(vectors, *rows.reshape(2, -1)) - _USUAL_COSINE
    return {"definitions": similarity}


def _weighted_words(texts: list[str]) -> sparse.csr_array:
    """Unit rows of inverse document frequencies. scikit-learn's would add a second to every match."""
    documents = [dict.fromkeys(tokens(text[:_LONGEST])) for text in texts]
    word, words = numbered(chain.from_iterable(documents))
    rarity = np.log((len(texts) + 1) / np.bincount(word))
    starts = np.cumsum([0, *map(len, documents)])
    return unit_sparse_rows(sparse.csr_array((rarity[word], word, starts), (len(texts), len(words) + 1)))


SOURCE = Source(
    heading="definitions",
    features=(Feature("definitions", "the cosine of the definitions' words, where both have one"),),
    measure=_measure,
)
