"""Fitting and checking the weights of a model that chooses one of several candidates, or none."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from matcher.core.arrays import Ints, Mask
from matcher.core.pairs import Pairs
from matcher.lookup.choice import ChoiceModel, Features, favourites

_RANKING_RIDGE, _TRUST_RIDGE = 1e-3, 3e-4
_BANDS = (0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 1.01)


class Choices(NamedTuple):
    """The candidates of one task."""

    askers: Ints
    """Sorted."""
    features: Mapping[str, np.ndarray]
    right: Mask
    importance: float = 1.0


def joined(batches: Iterable[tuple[Pairs, Features]]) -> tuple[Pairs, Features]:
    pairs, features = zip(*batches, strict=True)
    return Pairs.union(*pairs), {key: np.concatenate([each[key] for each in features]) for key in features[0]}


def fit(tasks: Sequence[Choices]) -> ChoiceModel:
    """Fit the ranking on the askers that have a right candidate, and the trust on every favourite."""
    answered = [_some(task, np.isin(task.askers, task.askers[task.right])) for task in tasks]
    model = ChoiceModel(
        _likeliest([task for task in answered if task.right.any()], _RANKING_RIDGE, none=0), {}
    )
    firsts = []
    for task in tasks:
        first, features = favourites(task.askers, model.shares(task.askers, task.features), task.features)
        firsts.append(Choices(task.askers[first], features, task.right[first], task.importance))
    return model._replace(trust=_likeliest(firsts, _TRUST_RIDGE, none=1))


def _some(task: Choices, kept: Mask) -> Choices:
    features = {key: values[kept] for key, values in task.features.items()}
    return Choices(task.askers[kept], features, task.right[kept], task.importance)


def _likeliest(tasks: Sequence[Choices], ridge: float, none: float) -> dict[str, float]:
    """Maximise the likelihood of a right choice. Choosing no candidate has the odds `none`."""
    keys = list(tasks[0].features)
    table = np.vstack([np.column_stack([task.features[key] for key in keys]) for task in tasks]).astype(
        np.float32
    )
    right = np.concatenate([task.right for task in tasks])
    firsts = [np.diff(task.askers, prepend=-1) != 0 for task in tasks]
    share = np.concatenate(
        [np.full(f.sum(), t.importance / f.sum()) for f, t in zip(firsts, tasks, strict=True)]
    )
    share /= share.sum()
    starts, group = np.flatnonzero(np.concatenate(firsts)), np.cumsum(np.concatenate(firsts)) - 1
    unanswered = np.add.reduceat(right, starts) == 0
    # Whitened features let the optimiser finish in a few dozen steps.
    sample = table[:: 1 + len(table) // 50_000].astype(float)
    values, vectors = np.linalg.eigh(sample.T @ sample / len(sample) + 10 * ridge * np.eye(len(keys)))
    basis = vectors / np.sqrt(values)
    penalty = ridge * ((np.array(keys) != "constant") | (not none))

    def loss(free: np.ndarray) -> tuple[float, np.ndarray]:
        weights = basis @ free
        odds = np.exp(np.clip(table @ weights.astype(np.float32), -80, 80).astype(float))
        total, good = np.add.reduceat(odds, starts) + none, np.add.reduceat(odds * right, starts) + unanswered
        slope = odds * ((share / total)[group] - right * (share / good)[group])
        value = share @ np.log(total / good) + penalty @ weights**2 / 2
        return value, basis.T @ (slope.astype(np.float32) @ table + penalty * weights)

    best = minimize(loss, np.zeros(len(keys)), jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    return dict(zip(keys, (basis @ best.x).round(2).tolist(), strict=True))


def save(model: ChoiceModel, path: Path) -> None:
    path.write_text(json.dumps(model._asdict(), indent=2) + "\n")


def calibration(confidence: np.ndarray, right: np.ndarray) -> str:
    """For each band of confidence: its mean, the share that is right, and how many it holds."""
    band = np.digitize(confidence, _BANDS)
    bands = (band == number for number in range(1, len(_BANDS)))
    return "  ".join(
        f"{confidence[inside].mean():.2f}:{right[inside].mean():.2f} ({inside.sum()})"
        for inside in bands
        if inside.any()
    )
