import numpy as np
import torch
from torch.nn import functional

from matcher.learning.siamese import loss_gradient


def test_the_gradient_is_the_one_that_autograd_finds():
    cluster = np.array([0, 1, 1, 2])
    names = np.random.default_rng(0).standard_normal((12, 5), dtype=np.float32)
    tracked = torch.tensor(names, requires_grad=True)
    units = functional.normalize(tracked)
    logits = 16 * units[:4] @ units[4:].T
    logits[1, 2] = logits[2, 1] = -torch.inf
    functional.cross_entropy(logits, torch.arange(4), reduction="sum").backward()
    assert np.allclose(loss_gradient(names, cluster), tracked.grad, atol=1e-4)
