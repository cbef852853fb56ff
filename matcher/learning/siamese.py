"""The default Siamese network: two towers with shared weights, each a weighted bag of word vectors.

Its gradient is written out, because importing torch would take longer than the training does.
"""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints
from matcher.core.parallel import one_blas_thread
from matcher.core.progress import with_progress
from matcher.learning.samples import Sampler
from matcher.lexicon.index import Lexicon

_BATCH = 256
_DRAWS_PER_THING = 16
_LEAST_STEPS, _MOST_STEPS = 50, 400
_SHARPNESS = 16.0
_RATE = 0.07
_FIRST_HISTORY = 1e-3
_SHORTEST = 1e-12


@one_blas_thread()
def train_siamese(lexicon: Lexicon, start: Floats, sampler: Sampler) -> Floats:
    """Tune the stems' vectors. A vector's length is its stem's weight, so it learns what to ignore too.

    :param lexicon: The names.
    :param start: A vector of length one for each stem.
    :param sampler: The source of the training samples.
    """
    table = start * lexicon.weight[:, None]
    history = np.full(len(table), _FIRST_HISTORY, dtype=np.float32)
    steps = min(_MOST_STEPS, _LEAST_STEPS + len(sampler) * _DRAWS_PER_THING // _BATCH)
    for _ in with_progress(range(steps), "training", steps):
        batch = sampler.draw(_BATCH)
        owner, stem = lexicon.stems_of(np.concatenate([batch.anchor, batch.positive, batch.negative]))
        used, local = np.unique(stem, return_inverse=True)
        starts = np.searchsorted(owner, np.arange(3 * _BATCH + 1))
        bags = sparse.csr_array((np.ones(len(local), np.float32), local, starts), (3 * _BATCH, len(used)))
        vectors = table[used]
        gradient = bags.T @ loss_gradient(bags @ vectors, batch.cluster)
        # Adagrad on the rows in use only, so that a step's cost does not grow with the vocabulary.
        history[used] += np.vecdot(gradient, gradient)
        gradient *= (_RATE / np.sqrt(history[used]))[:, None]
        vectors -= gradient
        table[used] = vectors
    return table


def loss_gradient(names: Floats, cluster: Ints) -> Floats:
    """The gradient of the cross-entropy with which each anchor picks its synonym from the batch, by cosine.

    :param names: The vectors of the anchors, then of their positives, then of their negatives.
    :param cluster: What each anchor names. Other positives of the same thing are no rivals.
    """
    size = len(cluster)
    scale = 1 / np.maximum(np.sqrt(np.vecdot(names, names)), _SHORTEST)[:, None]
    units = names * scale
    anchors, choices = units[:size], units[size:]
    blame = (_SHARPNESS * anchors) @ choices.T
    np.exp(blame, out=blame)
    own = np.diag_indices(size)
    twice = cluster[:, None] == cluster
    twice[own] = False
    blame[:, :size][twice] = 0
    blame /= blame.sum(axis=1, keepdims=True)
    blame[own] -= 1
    gradient: Floats = np.concatenate([blame @ choices, blame.T @ anchors])
    units *= np.vecdot(gradient, units)[:, None]  # Moving along a vector changes no cosine.
    gradient -= units
    gradient *= _SHARPNESS * scale
    return gradient
