"""Fit the weights of the model for records, or check them with each task left out of the fit.

The real tasks mostly match completely, so each is also used with only a third and a tenth of its pairs whole.
Generated tasks add namesakes, nesting and very small files.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from generated_graphs import PROPERTIES, Recipe, World
from scipy.optimize import minimize
from scipy.special import expit

import matcher
from matcher.core.arrays import Mask
from matcher.core.assignment import one_to_one
from matcher.core.pairs import Pairs
from matcher.instances.evidence import RecordEvidence
from matcher.instances.model import COMPETITION, Weighing, weigh
from matcher.instances.weights import FEATURES, WEIGHTS_FILE
from matcher.learning.threshold import calibrated_threshold
from matcher.ontology.triples import Triples
from matcher.ontology.view import build_view
from matcher.task.task import Task

KEYS = [key for features in FEATURES.values() for key in features]
AGAINST = ("differ", "clash", "crowding")
"""A feature with one of these in its key may only count against a pair, and any other only for it."""
FIXED = {
    # The real tasks have few namesakes and relatives, so a free fit makes too little of these.
    "key_differs": -1.3,
    "text_differs": -1.7,
    "name_differs": -0.8,
    "values_differ": -0.2,
    "neighbours_differ": -0.8,
    # A lead over rivals says as much in a large task, but a small one has no rivals.
    "log_likeness": 1.1,
    # With more, doubt feeds on itself from round to round, which a fit to one round cannot see.
    "few_have_partners": -0.4,
}
GENERATED = "generated"
GENERATED_WORTH = 3  # groups of a real task, so that the two sorts weigh about the same
START = dict.fromkeys(KEYS, 0.0) | {
    "constant": -1,
    "lesser_lead": 2,
    "values_differ": -0.5,
    "neighbours_cosine": 4,
}
RIDGE, MOST_COST, REFITS = 1e-3, 8, 4
HOPELESS, STANDS_FOR = 1e-4, 10  # Pairs below that probability hardly move the fit, so one stands for ten.
Iris = set[tuple[str, str]]


class Case(NamedTuple):
    evidence: RecordEvidence
    true: Pairs
    judged: Mask

    def weighed(self, weights: dict[str, float], rounds: int = 5) -> Weighing:
        return weigh(self.evidence, weights, self.evidence.pairs, {}, rounds)


def cases(source: matcher.Ontology, target: matcher.Ontology, reference: Iris, *, whole: bool) -> list[Case]:
    """One, unless the individuals are no records. A partial reference judges only those that it lists."""
    if not (records := Task(source, target).records):
        return []
    rows = np.array([(source.index.get(one, -1), target.index.get(other, -1)) for one, other in reference])
    pairs = records.evidence.pairs
    judged = whole | np.isin(pairs.source, rows[:, 0]) | np.isin(pairs.target, rows[:, 1])
    return [Case(records.evidence, Pairs.of(*rows[(rows >= 0).all(axis=1)].T), judged)]


def without(ontology: matcher.Ontology, iris: set[str]) -> matcher.Ontology:
    triples = ontology.triples
    gone = np.array([term in iris for term in triples.terms])
    return build_view(Triples(triples.terms, triples.rows[~gone[triples.rows].any(axis=1)]), ontology.name)


def real_groups(folder: Path) -> Iterator[tuple[str, list[Case]]]:
    source, target = (matcher.load(next(folder.glob(side + ".*"))) for side in ("source", "target"))
    listed = sorted((cell.source, cell.target) for cell in matcher.Alignment.read(folder / "reference.rdf"))
    yield "", cases(source, target, set(listed), whole=False)
    for variant, share in ((", thinned", 1 / 3), (", sparse", 1 / 10)):
        parted = random.Random(0).sample(listed, round((1 - share) * len(listed)))
        ours, theirs = {one for one, _ in parted[::2]}, {other for _, other in parted[1::2]}
        yield variant, cases(without(source, ours), without(target, theirs), set(listed), whole=False)


def generated_cases(sizes: list[int], count: int) -> Iterator[Case]:
    rng = random.Random(count)
    for seed in range(count):
        size, said = rng.choice(sizes), tuple(key for key in PROPERTIES if rng.random() < 0.4) or ("date",)
        recipe = Recipe(
            sources=size * rng.choice([1, 1, 3]),
            targets=size,
            overlap=max(rng.choice([0.03, 0.1, 0.3, 0.5, 0.8, 1]), 1 / size),
            decoys=rng.choice([0, 0.3, 0.6]) if {"date", "code", "street"} & set(said) else 0,
            noise=rng.choice([0, 0.03, 0.1, 0.2]),
            labelled=rng.random() < 0.7,
            retold=rng.choice([0.1, 0.3, 0.5, 0.9]),
            links=3,
            said=said,
            seed=seed,
        )
        yield from _generated(recipe)


def registers(count: int) -> Iterator[Case]:
    """Lists in which a value or two are all that tells a namesake or a relative from a partner."""
    rng = random.Random(count)
    for seed in range(count):
        size, overlap = rng.choice([5, 10, 30, 100]), rng.choice([0.5, 0.8])
        said = tuple(rng.sample(["date", "code", "street"], rng.choice([1, 1, 2])))
        recipe = Recipe(size, size, overlap, decoys=0.8, relatives=0.3, noise=0.03, said=said, seed=seed)
        yield from _generated(recipe)


def wikis(count: int) -> Iterator[Case]:
    """Graphs in which only texts and links tell a namesake from a partner."""
    rng = random.Random(count)
    for seed in range(count):
        overlap, decoys = rng.choice([0.1, 0.3, 0.7]), rng.choice([0, 0.05, 0.3])
        retold, said = rng.choice([0.1, 0.3, 0.5]), ("text", "link", "genre", "home")
        yield from _generated(Recipe(600, 200, overlap, decoys, retold=retold, links=5, said=said, seed=seed))


def _generated(recipe: Recipe) -> list[Case]:
    with TemporaryDirectory() as scratch:
        world = World(recipe)
        return cases(*map(matcher.load, world.write(Path(scratch))), world.reference(), whole=True)


def generated_groups() -> dict[str, list[Case]]:
    return {
        "": list(generated_cases([100, 300], 24)),
        ", small": list(generated_cases([6, 10, 20], 40)),
        ", tiny": list(generated_cases([2, 3, 4], 60)),
        ", registers": list(registers(40)),
        ", wikis": list(wikis(9)),
    }


def fit(tracks: dict[str, dict[str, list[Case]]]) -> dict[str, float]:
    """The features depend on the weights, so the fit is repeated and damped."""
    weights = START | FIXED
    groups = [
        (group, GENERATED_WORTH if name == GENERATED else 1)
        for name, track in tracks.items()
        for group in track.values()
    ]
    for refit in range(REFITS):
        rows = [
            _rows(case, weights, sum(len(each.true) for each in group) / worth)
            for group, worth in groups
            for case in group
        ]
        features, offset, true, importance = map(np.concatenate, zip(*rows, strict=True))
        before = np.array([weights[key] for key in KEYS])
        importance /= sum(worth for _, worth in groups)
        fitted = _regress(features.astype(float), offset, true, importance, before)
        weights = dict(zip(KEYS, ((fitted + before) / 2 if refit else fitted).round(2).tolist(), strict=True))
    return weights


def _rows(case: Case, weights: dict[str, float], matches: float) -> list[np.ndarray]:
    weighing = case.weighed(weights, rounds=3)
    true = weighing.pairs.within(case.true)
    hopeless = (weighing.pairs.score < HOPELESS) & ~true
    used = case.judged & (~hopeless | (np.arange(len(true)) % STANDS_FOR == 0))
    columns = (
        np.column_stack([weighing.features[key] for key in KEYS]),
        weighing.added[COMPETITION].clip(-MOST_COST),
        true,
        np.where(hopeless, STANDS_FOR, 1) / matches,
    )
    return [column[used] for column in columns]


def _regress(
    features: np.ndarray, offset: np.ndarray, true: Mask, importance: np.ndarray, start: np.ndarray
) -> np.ndarray:
    ridge = RIDGE * (np.array(KEYS) != "constant")

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = features @ weights + offset
        value = importance @ (np.logaddexp(0, odds) - true * odds) + ridge @ weights**2 / 2
        return value, features.T @ (importance * (expit(odds) - true)) + ridge * weights

    bounds = [(None, 0) if key == "constant" or any(w in key for w in AGAINST) else (0, None) for key in KEYS]
    bounds = [(FIXED[key],) * 2 if key in FIXED else bound for key, bound in zip(KEYS, bounds, strict=True)]
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x


def scores(group: list[Case], weights: dict[str, float]) -> str:
    counts = np.zeros(5, dtype=int)
    for case in group:
        pairs = case.weighed(weights).pairs
        found = one_to_one(pairs.where(pairs.score >= calibrated_threshold(pairs.score)))
        found = found.where(found.within(pairs.where(case.judged)))
        right, sure = found.within(case.true), found.score >= 0.95
        counts += right.sum(), len(found), len(case.true), (sure & ~right).sum(), sure.sum()
    right, found, true, sure_but_wrong, sure = counts.tolist()
    figures = f"P {right / max(found, 1):.3f} R {right / true:.3f} F1 {2 * right / (found + true):.3f}"
    return f"{figures}; from 0.95 up, {sure_but_wrong} wrong of {sure}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="a folder of tasks, each with source.*, target.*, reference.rdf"
    )
    parser.add_argument("--leave-out", action="store_true", help="check, and keep the weights as they are")
    args = parser.parse_args()
    tracks = {folder.name: dict(real_groups(folder)) for folder in sorted(args.data.iterdir())}
    tracks[GENERATED] = generated_groups()

    def fitted_without(left_out: str) -> dict[str, float]:
        return fit({name: track for name, track in tracks.items() if name != left_out})

    if not args.leave_out:
        weights = fitted_without("")
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")
    for name, track in tracks.items():
        weights = fitted_without(name) if args.leave_out else weights
        for variant, group in track.items():
            print(f"{name + variant:30} {scores(group, weights)}", flush=True)


if __name__ == "__main__":
    main()
