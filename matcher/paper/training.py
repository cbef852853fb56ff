"""Fitting networks to samples, and applying them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import numpy as np
import torch
from torch import Tensor

from matcher.core.arrays import Floats, Ints
from matcher.core.machine import usable_cores
from matcher.core.torch_threads import torch_threads
from matcher.paper.networks import Network, Siamese, build_network, normalised_distance
from matcher.paper.paths import Inputs
from matcher.paper.samples import Samples, Split
from matcher.paper.validation import Validation, validate

BATCH = 8
_MOST_BATCHES = 1000  # in an epoch; more samples get larger batches
_BLOCK = 512  # rows whose vectors are in memory at once


@dataclass(frozen=True, eq=False)
class Trained:
    """A network, and how it did on the held-out samples."""

    name: str
    network: Network
    validation: Validation


def train(names: Sequence[str], inputs: Inputs, split: Split, epochs: int, seed: int) -> list[Trained]:
    """Train the named networks side by side, each on one core.

    :param names: Any of `NETWORKS`.
    :param inputs: How classes become a network's input.
    :param split: The samples to train and to validate on.
    :param epochs: How often each sample is seen.
    :param seed: Fixes every random choice.
    """
    held_out, stop = split.validation, Event()

    def fit(name: str, network: Network) -> Trained:
        _fit(network, _batches(inputs, split.training, epochs, seed), stop)
        rows = np.arange(len(held_out))
        scores = predict(network, inputs, (held_out.source, held_out.target), (rows, rows))
        return Trained(name, network, validate(scores, held_out.positive))

    with torch_threads(1), ThreadPoolExecutor(usable_cores(), initializer=_prepare_thread) as pool:
        networks = [build_network(name, inputs.steps, inputs.embedding.width, seed) for name in names]
        try:
            return list(pool.map(fit, names, networks))
        finally:
            stop.set()


def _prepare_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Adam's fading moments would slow every step.


def _fit(network: Network, batches: Iterator[tuple[Tensor, ...]], stop: Event) -> None:
    optimiser = torch.optim.Adam(network.parameters(), lr=network.learning_rate, fused=True)
    for batch in batches:
        if stop.is_set():
            return
        optimiser.zero_grad()
        torch.autograd.backward(network.loss(*batch))
        optimiser.step()


def _batches(inputs: Inputs, samples: Samples, epochs: int, seed: int) -> Iterator[tuple[Tensor, ...]]:
    random, size = np.random.default_rng(seed), max(BATCH, len(samples) // _MOST_BATCHES)
    for _ in range(epochs):
        for rows in _blocks(random.permutation(len(samples)), size * max(1, _BLOCK // size)):
            source, target = (_tensor(inputs, paths[rows]) for paths in (samples.source, samples.target))
            columns = source, target, torch.from_numpy(samples.positive[rows])
            yield from zip(*(torch.split(column, size) for column in columns), strict=True)


def predict(network: Network, inputs: Inputs, paths: tuple[Ints, Ints], rows: tuple[Ints, Ints]) -> Floats:
    """Score pairs of paths.

    :param network: A trained one.
    :param inputs: How classes become a network's input.
    :param paths: The source paths and the target paths.
    :param rows: For each pair, its row among the former and among the latter.
    """
    scores = np.zeros(len(rows[0]), dtype=np.float32)
    if not len(scores):
        return scores
    pairs = ((block, rows[0][block], rows[1][block]) for block in _blocks(np.arange(len(scores))))
    with torch.inference_mode():
        if isinstance(network, Siamese):  # A tower sees each class once, however many pairs it is in.
            source, target = (
                torch.cat([tower(_tensor(inputs, block)) for block in _blocks(side)])
                for tower, side in zip((network.source, network.target), paths, strict=True)
            )
            for block, left, right in pairs:
                scores[block] = 1 - normalised_distance(source[left], target[right]).numpy()
        else:
            for block, left, right in pairs:
                both = _tensor(inputs, paths[0][left]), _tensor(inputs, paths[1][right])
                scores[block] = network(*both).numpy()
    return scores.clip(0, 1)


def _blocks(rows: Ints, size: int = _BLOCK) -> Iterator[Ints]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def _tensor(inputs: Inputs, paths: Ints) -> Tensor:
    return torch.from_numpy(inputs.vectors(paths))
