"""Training and validation samples: seeds, random replacements of their classes, and rejected anchors."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.core.pairs import Pairs
from matcher.ontology.model import Ontology
from matcher.paper.paths import Inputs
from matcher.paper.seeds import Case, live_classes

MOST_FOLDS = 10


@dataclass(frozen=True, eq=False)
class Samples:
    """Pairs of paths, and which of them are mappings."""

    source: Ints
    """A path in each row."""
    target: Ints
    positive: Mask

    def __len__(self) -> int:
        return len(self.positive)


@dataclass(frozen=True, eq=False)
class Split:
    """One fold of a cross-validation."""

    training: Samples
    validation: Samples
    held_seeds: list[Pairs]
    """Each case's seeds that are kept out of training."""


def draw_splits(
    cases: list[Case], inputs: Inputs, share: float, random: np.random.Generator
) -> Iterator[Split]:
    """Give the folds of a cross-validation, at most `MOST_FOLDS`. A seed's replacements stay on its side.

    :param cases: The tasks that share one model, with their seeds.
    :param inputs: How classes become a network's input.
    :param share: Of all the seeds, held out in each fold. No seed is held out twice.
    :param random: The source of every random choice.
    """
    seed_folds = _folds([len(case.seeds) for case in cases], share, random)
    rejected_folds = _folds([len(case.rejected) for case in cases], share, random)
    for fold in range(min(MOST_FOLDS, np.concatenate(seed_folds).max() + 1)):
        training, validation, held = [], [], []
        for case, of_seeds, of_rejected in zip(cases, seed_folds, rejected_folds, strict=True):
            seeds, rejected = of_seeds == fold, of_rejected == fold
            training += _samples(
                case, case.seeds.where(~seeds), case.rejected.where(~rejected), inputs, random
            )
            validation += _samples(
                case, case.seeds.where(seeds), case.rejected.where(rejected), inputs, random
            )
            held.append(case.seeds.where(seeds))
        yield Split(_joined(training), _joined(validation), held)


def _folds(sizes: list[int], share: float, random: np.random.Generator) -> list[Ints]:
    """Each item's fold, or -1 for those left over. No fold is empty, and none holds all the items."""
    total = sum(sizes)
    size = max(1, min(round(share * total), total - 1))
    folds = random.permutation(total) // size
    folds[(folds >= total // size) | (total == 1)] = -1
    return np.split(folds, np.cumsum(sizes)[:-1])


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
