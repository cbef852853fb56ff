"""Training and validation samples: seeds, random replacements of their classes, and rejected anchors."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.core.pairs import Pairs
from matcher.ontology.model import Ontology
from matcher.paper.paths import Inputs
from matcher.paper.seeds import Case, live_classes


@dataclass(frozen=True, eq=False)
class Samples:
    source: Ints
    """A path in each row."""
    target: Ints
    positive: Mask

    def __len__(self) -> int:
        return len(self.positive)


@dataclass(frozen=True, eq=False)
class Split:
    training: Samples
    validation: Samples
    held_seeds: list[Pairs]
    """Each case's seeds that are kept out of training."""


def draw_samples(cases: list[Case], inputs: Inputs, share: float, random: np.random.Generator) -> Split:
    """A seed's replacements stay on its side of the split."""
    held_seeds = _held_out([len(case.seeds) for case in cases], share, random)
    held_rejected = _held_out([len(case.rejected) for case in cases], share, random)
    training, validation = [], []
    for case, seeds, rejected in zip(cases, held_seeds, held_rejected, strict=True):
        training += _samples(case, case.seeds.where(~seeds), case.rejected.where(~rejected), inputs, random)
        validation += _samples(case, case.seeds.where(seeds), case.rejected.where(rejected), inputs, random)
    held = [case.seeds.where(seeds) for case, seeds in zip(cases, held_seeds, strict=True)]
    return Split(_joined(training), _joined(validation), held)


def _held_out(sizes: list[int], share: float, random: np.random.Generator) -> list[Mask]:
    """The share is of all the cases together, and leaves neither side empty."""
    total = sum(sizes)
    held = random.permutation(total) < min(max(1, round(share * total)), total - 1)
    return np.split(held, np.cumsum(sizes)[:-1])


def _samples(
    case: Case, seeds: Pairs, rejected: Pairs, inputs: Inputs, random: np.random.Generator
) -> list[Samples]:
    replaced = Pairs.union(
        Pairs.of(_replacements(seeds.source, case.task.source, random), seeds.target),
        Pairs.of(seeds.source, _replacements(seeds.target, case.task.target, random)),
    )
    negatives = Pairs.union(replaced.without(case.seeds).without(case.rejected), rejected)
    return [_as_paths(case, pairs, pairs is seeds, inputs, random) for pairs in (seeds, negatives)]


def _replacements(classes: Ints, ontology: Ontology, random: np.random.Generator) -> Ints:
    live = live_classes(ontology)
    return random.choice(live, len(classes)) if len(live) else classes


def _as_paths(
    case: Case, pairs: Pairs, positive: bool, inputs: Inputs, random: np.random.Generator
) -> Samples:
    """Two paths are drawn for each class, which gives up to four distinct samples for a pair."""
    sources = [inputs.paths(case.task, 0, pairs.source, random) for _ in range(2)]
    targets = [inputs.paths(case.task, 1, pairs.target, random) for _ in range(2)]
    rows = np.unique(np.concatenate([np.hstack(both) for both in product(sources, targets)]), axis=0)
    return Samples(rows[:, : inputs.lengths[0]], rows[:, inputs.lengths[0] :], np.full(len(rows), positive))


def _joined(parts: list[Samples]) -> Samples:
    columns = zip(*((part.source, part.target, part.positive) for part in parts), strict=True)
    return Samples(*map(np.concatenate, columns))
