"""StarSpace (Wu et al., 2018) in its TagSpace setting: a bag of words learns to rank its own labels first."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from matcher.core.arrays import Floats, Ints, expand
from matcher.core.progress import with_progress
from matcher.core.torch_threads import torch_threads

WIDTH = 64
EPOCHS = 100
_MOST_EXAMPLES = 5_000_000  # Over all epochs, so a very large index gets fewer of them.
_BATCH = 1024
_NEGATIVES = 50
_MARGIN = 0.05
_RATE = 0.05


@torch_threads(1)
def train_starspace(bags: sparse.csr_array, labels: sparse.csr_array, seed: int) -> tuple[Floats, Floats]:
    """A vector for each column of `bags` and of `labels`, which have one row for each example.

    The similarity is the dot product, the loss is a hinge, and each batch draws its own negative labels.

    :param bags: Each example's words.
    :param labels: Each example's labels.
    :param seed: Fixes every random choice.
    """
    random = np.random.default_rng(seed)
    words, tags = _Table(bags.shape[1], random), _Table(labels.shape[1], random)
    examples = bags.shape[0]
    epochs = min(EPOCHS, _MOST_EXAMPLES // examples + 1) if examples else 0
    for _ in with_progress(range(epochs), "embedding the index", epochs):
        for batch in np.array_split(random.permutation(examples), examples // _BATCH + 1):
            right = labels.indices[random.integers(labels.indptr[batch], labels.indptr[batch + 1])]
            wrong = random.choice(labels.indices, _NEGATIVES)
            owners, places = expand(bags.indptr[batch], bags.indptr[batch + 1] - bags.indptr[batch])
            _step(words, tags, *map(_tensor, (owners, bags.indices[places], right, wrong)))
    return words.vectors.numpy(), tags.vectors.numpy()


class _Table:
    """Vectors within the unit ball, trained by Adagrad with one rate for each vector."""

    def __init__(self, size: int, random: np.random.Generator) -> None:
        self.vectors = torch.from_numpy(0.001 * random.standard_normal((size, WIDTH), dtype=np.float32))
        self._history = torch.full((size, 1), 1e-6)

    def descend(self, rows: Tensor, gradients: Tensor) -> None:
        rows, place = torch.unique(rows, return_inverse=True)
        summed = torch.zeros(len(rows), WIDTH).index_add_(0, place, gradients)
        history = self._history.index_select(0, rows) + summed.square().mean(dim=1, keepdim=True)
        moved = self.vectors.index_select(0, rows) - summed * (_RATE * history.rsqrt())
        self._history.index_copy_(0, rows, history)
        self.vectors.index_copy_(0, rows, moved / moved.norm(dim=1, keepdim=True).clamp(min=1))


def _step(words: _Table, tags: _Table, owners: Tensor, members: Tensor, right: Tensor, wrong: Tensor) -> None:
    """The gradients are written out: with tables this sparse, autograd would cost more than they do."""
    scale = torch.bincount(owners).rsqrt()[:, None]
    bag = torch.zeros(len(right), WIDTH).index_add_(0, owners, words.vectors.index_select(0, members)) * scale
    positive, negatives = tags.vectors.index_select(0, right), tags.vectors.index_select(0, wrong)
    lead = (bag * positive).sum(dim=1, keepdim=True) - bag @ negatives.T
    blame = ((lead < _MARGIN) & (right[:, None] != wrong)).float()
    blame /= blame.sum(dim=1, keepdim=True).clamp(min=1)
    missed = blame.sum(dim=1, keepdim=True)
    words.descend(members, ((blame @ negatives - missed * positive) * scale).index_select(0, owners))
    tags.descend(torch.cat([right, wrong]), torch.cat([-missed * bag, blame.T @ bag]))


def _tensor(numbers: Ints) -> Tensor:
    return torch.from_numpy(numbers.astype(np.int64))
