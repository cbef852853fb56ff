"""What each part of the default method adds, how well the weights carry to a track that they were not
fitted on, and how well the confidences are calibrated. The weights are refitted for each variant."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from unittest.mock import patch

import numpy as np
from fitting import OWN_KEYS, Case, data_arguments, f1_by_row, fit, gather_cases, regathered
from quality import CONFIDENT

from matcher.comparison import word_alignment
from matcher.features.table import SOURCES
from matcher.learning import evidence
from matcher.learning.weights import Weights, shipped_weights
from matcher.task.task import Task

_LEAST_COUNTED = 0.05
_BINS = 10

WITHOUT: dict[str, AbstractContextManager] = {
    "training the Siamese network": patch.object(evidence, "_LEAST_TO_TRAIN", np.inf),
    "pretrained vectors": patch.object(Task, "encoder", None),
    "the English tables": patch.multiple(
        word_alignment, synonyms=frozenset, variants=lambda words: set(), contrasts=lambda words: set()
    ),
}


def held_out(cases: Sequence[Case], weights: Weights) -> dict[str, float]:
    """Each real row's F1 with weights that were fitted without its whole track."""
    scores = {}
    for track in sorted({case.row.track for case in cases if case.table != "generated"}):
        others = fit([case for case in cases if case.row.track != track], weights, OWN_KEYS, rounds=1)
        scores |= f1_by_row([case for case in cases if case.row.track == track], others)
    return scores


def calibration(cases: Sequence[Case], weights: Weights) -> tuple[float, float]:
    """The expected calibration error, and the precision of the confident mappings."""
    judged, counts = [], np.zeros(3)
    for case in cases:
        pairs, mappings = case.scored(weights).pairs, case.mappings(weights)
        pairs = pairs.where(case.counted(pairs) & (pairs.score >= _LEAST_COUNTED))
        judged.append([pairs.score, pairs.within(case.truth.true)])
        counts += case.truth.counts(mappings.where(mappings.score >= CONFIDENT))
    confidence, right = np.concatenate(judged, axis=1)
    error = np.abs(np.bincount((confidence * _BINS).astype(int), confidence - right)).sum() / len(right)
    return float(error), float(counts[0] / max(1, counts[1]))


def compare(variant: str, cases: Sequence[Case], scores: dict[str, float], full: dict[str, float]) -> None:
    """Print the mean change on each table."""
    changes: dict[str, dict[str, float]] = {}
    for case in cases:
        changes.setdefault(case.table, {})[case.row.name] = scores[case.row.name] - full[case.row.name]
    means = (f"{table} {np.mean(list(rows.values())):+.4f}" for table, rows in changes.items())
    print(f"{variant:40}", *means, flush=True)


def main() -> None:
    parser = data_arguments(__doc__)
    parser.add_argument("--without", nargs="*", choices=WITHOUT, default=WITHOUT, help="the slow variants")
    arguments = parser.parse_args()
    cases, weights = gather_cases(arguments), shipped_weights()
    full, unseen = f1_by_row(cases, weights), held_out(cases, weights)
    print(f"{'row':20} {'F1':>5} {'track left out':>15} {'calibration error':>18} {'right from 0.8':>15}")
    for name, score in unseen.items():
        error, precision = calibration([case for case in cases if case.row.name == name], weights)
        print(f"{name:20} {full[name]:.3f} {score:15.3f} {error:18.3f} {precision:15.3f}", flush=True)
    compare("track left out", [case for case in cases if case.row.name in unseen], unseen, full)

    for source in SOURCES[1:]:
        silenced = {feature.key: 0.0 for feature in source.features}
        if any(key in case.evidence.features or key in OWN_KEYS for key in silenced for case in cases):
            refitted = fit(
                cases, {**weights, **silenced}, [key for key in OWN_KEYS if key not in silenced], 2
            )
            compare(f"without {source.heading}", cases, f1_by_row(cases, refitted), full)
    for name, setting in {"threshold": 0.5, "cardinality": "one-to-one", "repair": False}.items():
        compare(f"{name} {setting}", cases, f1_by_row(cases, weights, **{name: setting}), full)
    for variant in arguments.without:
        with WITHOUT[variant]:
            changed = list(map(regathered, cases))
        compare(f"without {variant}", changed, f1_by_row(changed, fit(changed, weights, OWN_KEYS, 2)), full)


if __name__ == "__main__":
    main()
