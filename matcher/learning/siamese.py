"""The default Siamese network: two towers with shared weights, each a weighted bag of word vectors."""

import numpy as np
import torch
from torch.nn import functional

from matcher.core.arrays import Floats, Ints
from matcher.learning.samples import Sampler
from matcher.lexicon.index import Lexicon

_BATCH = 256
_DRAWS_PER_THING = 16
_LEAST_STEPS, _MOST_STEPS = 50, 400
_SHARPNESS = 16.0
_RATE = 0.07


def train_siamese(lexicon: Lexicon, start: Floats, sampler: Sampler) -> Floats:
    """Tune the stems' vectors, from `start`.

    A vector's length is its stem's weight, so the network also learns which words can be ignored.
    """
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    table = torch.from_numpy(start * lexicon.weight[:, None]).to(device)
    history = torch.full((len(table), 1), 1e-3, device=device)
    steps = min(_MOST_STEPS, _LEAST_STEPS + len(sampler) * _DRAWS_PER_THING // _BATCH)
    for _ in range(steps):
        batch = sampler.draw(_BATCH)
        owner, stem = lexicon.stems_of(np.concatenate([batch.anchor, batch.positive, batch.negative]))
        used, local = np.unique(stem, return_inverse=True)
        rows = torch.from_numpy(used).to(device)
        vectors = table[rows].requires_grad_()
        loss = _loss(_tower(vectors, local, owner), torch.from_numpy(batch.cluster).to(device))
        (gradient,) = torch.autograd.grad(loss, vectors)
        # Adagrad on the rows in use only, so that a step's cost does not grow with the vocabulary.
        history[rows] += gradient.square().sum(dim=1, keepdim=True)
        table[rows] -= _RATE * gradient / history[rows].sqrt()
    return table.cpu().numpy()


def _tower(vectors: torch.Tensor, stem: Ints, owner: Ints) -> torch.Tensor:
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    members, offsets = (torch.from_numpy(each).to(vectors.device) for each in (stem, starts))
    return functional.normalize(functional.embedding_bag(members, vectors, offsets, mode="sum"))


def _loss(names: torch.Tensor, cluster: torch.Tensor) -> torch.Tensor:
    """Each anchor must pick its synonym from among every positive and negative of the batch."""
    size = len(cluster)
    logits = _SHARPNESS * names[:size] @ names[size:].T
    twice = (cluster[:, None] == cluster[None, :]).fill_diagonal_(False)
    logits = logits.masked_fill(functional.pad(twice, (0, size)), -torch.inf)
    return functional.cross_entropy(logits, torch.arange(size, device=names.device), reduction="sum")
