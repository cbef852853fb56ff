"""What each part of the default method adds, how well the weights carry to a track that they were not
fitted on, and how well the confidences are calibrated. The weights are refitted for each variant."""

import argparse
from collections.abc import Callable
from threading import Event
from unittest.mock import patch

import numpy as np
from fitting import Case, f1_by_row, fit, fitted_kinds, gather, mappings, open_tasks, scored_pairs
from rows import read_rows

from matcher.embedding.encoder import Encoder
from matcher.learning import scoring
from matcher.learning.model import Weights, default_weights
from matcher.paper.owl2vec.corpus import corpus, wording_of
from matcher.paper.owl2vec.vectors import owl2vec
from matcher.settings.paper import PaperSettings
from matcher.task.task import Task


class TunedWords:
    """An encoder whose words OWL2Vec* has tuned on each ontology. A word in both gets the mean."""

    def __init__(self, task: Task, encoder: Encoder) -> None:
        self._encoder = encoder
        self._tuned: dict[str, list[np.ndarray]] = {}
        for ontology in (task.source, task.target):
            wording = wording_of(ontology)
            sentences = corpus(ontology, wording, PaperSettings().documents, np.random.default_rng(0))
            vectors = owl2vec(sentences, wording, encoder.encode(wording.words), 0, Event())[wording.size :]
            for word, vector in zip(wording.words, vectors, strict=True):
                self._tuned.setdefault(word, []).append(vector / np.linalg.norm(vector))

    def encode(self, texts):
        vectors = self._encoder.encode(texts)
        for row, text in enumerate(texts):
            vectors[row] = np.mean(self._tuned.get(text, [vectors[row]]), axis=0)
        return vectors


def with_encoder(case: Case, encoder: Encoder | None) -> Case:
    with patch.object(Task, "encoder", encoder):
        return gather(case.row, case.folder, Task(case.task.source, case.task.target))


def regathered(case: Case, *replaced) -> Case:
    with patch.object(*replaced):
        return gather(case.row, case.folder, case.task)


VARIANTS: dict[str, Callable[[Case], Case]] = {
    "without the Siamese network": lambda case: regathered(case, scoring, "_LEAST_TO_TRAIN", np.inf),
    "without pretrained vectors": lambda case: with_encoder(case, None),
}


def with_owl2vec(case: Case) -> Case:
    return with_encoder(case, TunedWords(case.task, case.task.encoder))


def quality(
    cases: list[Case], weights: Weights, threshold: float | None = None, **settings
) -> dict[str, float]:
    return f1_by_row(
        cases, [mappings(case, scored_pairs(case, weights), threshold, **settings) for case in cases]
    )


def refitted(cases: list[Case], weights: Weights) -> dict[str, float]:
    return quality(cases, fit(cases, weights, fitted_kinds(weights), rounds=2))


def held_out(cases: list[Case], weights: Weights) -> dict[str, float]:
    scores = {}
    for track in sorted({case.row.track for case in cases}):
        others = fit([case for case in cases if case.row.track != track], weights, fitted_kinds(weights))
        scores |= quality([case for case in cases if case.row.track == track], others)
    return scores


def calibration_error(cases: list[Case], weights: Weights) -> float:
    """Expected calibration error in ten bins, over the judged pairs with a confidence of at least 0.05."""
    judged = []
    for case in cases:
        pairs = scored_pairs(case, weights)
        pairs = pairs.where(case.counted(pairs) & (pairs.score >= 0.05))
        judged.append([pairs.score, pairs.within(case.truth.true)])
    confidence, right = np.concatenate(judged, axis=1)
    return float(np.abs(np.bincount((confidence * 10).astype(int), confidence - right)).sum() / len(right))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--owl2vec", nargs="*", default=[], metavar="ROW", help="also try OWL2Vec* on these rows"
    )
    slow_rows = parser.parse_args().owl2vec
    rows, weights = read_rows(), default_weights()
    cases = [gather(*opened) for opened in open_tasks(rows)]
    full, unseen = quality(cases, weights), held_out(cases, weights)
    print(f"{'row':20} {'F1':>5} {'track left out':>15} {'calibration error':>18}")
    errors = {
        name: calibration_error([case for case in cases if case.row.name == name], weights) for name in full
    }
    for name in full:
        print(f"{name:20} {full[name]:.3f} {unseen[name]:15.3f} {errors[name]:18.3f}")
    print(f"{'mean':20} {_mean(full):.3f} {_mean(unseen):15.3f} {_mean(errors):18.3f}")

    def show(variant: str, scores: dict[str, float]) -> None:
        changes = {name: score - full[name] for name, score in scores.items()}
        worst, best = (pick(changes, key=changes.__getitem__) for pick in (min, max))
        print(
            f"{variant:40} {_mean(changes):+.4f}  {worst} {changes[worst]:+.3f}, {best} {changes[best]:+.3f}",
            flush=True,
        )

    for kind in fitted_kinds(weights)[1:]:
        show(f"without {kind}", refitted(cases, {k: group for k, group in weights.items() if k != kind}))
    show("threshold 0.5", quality(cases, weights, 0.5))
    show("one-to-one", quality(cases, weights, cardinality="one-to-one"))
    show("without repair", quality(cases, weights, repair=False))
    for variant, change in VARIANTS.items():
        show(variant, refitted(list(map(change, cases)), weights))
    if slow_rows:
        tuned = [with_owl2vec(case) if case.row.name in slow_rows else case for case in cases]
        show(
            "with OWL2Vec*", {name: f1 for name, f1 in refitted(tuned, weights).items() if name in slow_rows}
        )


def _mean(scores: dict[str, float]) -> float:
    return float(np.mean(list(scores.values())))


if __name__ == "__main__":
    main()
