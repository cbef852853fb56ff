"""Fitting and trying the global weights on gathered evidence."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from rows import Row, Truth, f1, inputs, read_truth

from matcher.bases.file import FileBase
from matcher.core.arrays import Mask, sigmoid
from matcher.core.pairs import Pairs
from matcher.learning.model import Evidence, Weights, all_features, log_odds
from matcher.learning.scoring import gather_evidence
from matcher.learning.seeds import choose_seeds
from matcher.learning.threshold import calibrated_threshold
from matcher.lexicon.identifiers import same_iris
from matcher.ontology.model import Kind
from matcher.selection.selecting import select
from matcher.settings.match import Settings
from matcher.task.stages import Scored
from matcher.task.task import Task, open_task

# The tasks have too few examples of these, so their weights are priors.
UNFITTED = ("contradictions", "cross-references, background and instances", "known mappings")
VOTES = "base matchers"
_RIDGE = 3e-4


@dataclass(frozen=True, eq=False)
class Case:
    row: Row
    folder: Path
    task: Task
    evidence: Evidence
    truth: Truth
    base: str

    def counted(self, pairs: Pairs) -> Mask:
        """The pairs that the row asks for and its reference judges."""
        classes = (
            self.task.source.having(Kind.CLASS)[pairs.source]
            & self.task.target.having(Kind.CLASS)[pairs.target]
        )
        wanted = (classes | (len(self.row.entities) > 1)) & ~pairs.within(
            same_iris(self.task.source, self.task.target)
        )
        return self.truth.judged(pairs) & wanted


def open_tasks(rows: list[Row]) -> Iterator[tuple[Row, Path, Task]]:
    opened = cache(lambda folder: open_task(*inputs(folder), Settings()))
    return ((row, folder, opened(folder)) for row in rows for folder in row.folders)


def gather(row: Row, folder: Path, task: Task, base: Path | None = None) -> Case:
    """The evidence on a task, with the votes in the file `base`."""
    base_results = [FileBase(base).match(task)] if base else []
    evidence = gather_evidence(task, base_results, choose_seeds(task, base_results), Pairs.of())
    return Case(row, folder, task, evidence, read_truth(row, folder, task), base.stem if base else "")


def fitted_kinds(weights: Weights) -> list[str]:
    return [kind for kind in weights if kind not in (*UNFITTED, VOTES)]


def fit(cases: list[Case], start: Weights, kinds: list[str], rounds: int = 3) -> Weights:
    """Refit the weights of these kinds of evidence. Features depend on the weights, hence the rounds."""
    weights = {kind: dict(group) for kind, group in start.items()}
    free = [(kind, name) for kind in kinds for name in start[kind]]
    sizes: dict[tuple[str, str], int] = defaultdict(int)
    for case in cases:
        sizes[case.row.name, case.base] += case.truth.expected
    for _ in range(rounds):
        tables = [_examples(case, weights, free, sizes[case.row.name, case.base]) for case in cases]
        steps = _logistic_steps(
            *map(np.concatenate, zip(*tables, strict=True)), np.array([weights[k][n] for k, n in free])
        )
        for (kind, name), step in zip(free, steps.tolist(), strict=True):
            weights[kind][name] = round(weights[kind][name] + step, 2)
    return weights


def scored_pairs(case: Case, weights: Weights) -> Pairs:
    return case.evidence.pairs.with_score(sigmoid(log_odds(all_features(case.evidence, weights), weights)))


def mappings(case: Case, scored: Pairs, threshold: float | None = None, **settings) -> Pairs:
    case.task.settings = Settings(entities=case.row.entities, **settings)
    return select(
        case.task,
        Scored(
            scored,
            threshold or calibrated_threshold(scored.score),
            externally_supported=case.evidence.externally_supported,
        ),
    ).mappings


def f1_by_row(cases: list[Case], found: list[Pairs]) -> dict[str, float]:
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))
    for case, pairs in zip(cases, found, strict=True):
        counts[case.row.name] += case.truth.counts(pairs)
    return {name: f1(row) for name, row in counts.items()}


def _examples(case: Case, weights: Weights, free: list[tuple[str, str]], size: int) -> list[np.ndarray]:
    """Features, present log-odds, labels and importance. Each row counts about equally."""
    pairs, features = case.evidence.pairs, all_features(case.evidence, weights)
    odds, labels = log_odds(features, weights), pairs.within(case.truth.true)
    # Hopeless pairs hardly move the fit, so every tenth stands for ten.
    hopeless = (odds < -7) & ~labels
    used = case.counted(pairs)
    used &= ~hopeless | (np.arange(len(pairs)) % 10 == 0)
    table = np.column_stack([features.get(name, odds * 0)[used] for _, name in free])
    return [table, odds[used], labels[used], np.where(hopeless, 10, 1)[used] / (size + 100)]


def _logistic_steps(
    table: np.ndarray, odds: np.ndarray, labels: np.ndarray, importance: np.ndarray, start: np.ndarray
) -> np.ndarray:
    """Newton's method, with a ridge that spares the constant."""
    table, importance = table.astype(float), importance / importance[labels].sum()
    ridge = np.diag(np.where((table == 1).all(axis=0), 1e-9, _RIDGE))
    steps = np.zeros(len(start))
    for _ in range(8):
        chance = sigmoid(odds + table @ steps)
        curvature = (table * (importance * chance * (1 - chance))[:, None]).T @ table + ridge
        step = np.linalg.solve(
            curvature, table.T @ (importance * (labels - chance)) - ridge @ (start + steps)
        )
        steps += step / max(1, np.abs(step).max() / 2)
    return steps
