"""The published method's three tables beside the paper's figures, and the six networks' training time.

Usage: python benchmarks/paper_tables.py DATA [food] [conference] [ablation] [time]

DATA holds food/helis-foodon and conference/*. Each ontology is embedded once, from seed 0; a row is the
mean over the training seeds.
"""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from matcher.alignment.alignment import read_alignment
from matcher.alignment.resolving import resolve
from matcher.api.track import track_cases
from matcher.bases.choice import open_bases
from matcher.bases.file import FileBase
from matcher.core.pairs import Pairs
from matcher.division.running import run_shared_bases
from matcher.paper.embedding import Recipe, embed, pretrained_vectors
from matcher.paper.paths import Inputs
from matcher.paper.prediction import predicted
from matcher.paper.samples import draw_splits
from matcher.paper.seeds import Case, case_of
from matcher.paper.threshold import threshold_of
from matcher.paper.training import train
from matcher.selection.selecting import Selector
from matcher.settings.match import File, Settings
from matcher.settings.paper import DOCUMENTS, NETWORKS, PaperSettings
from matcher.task.seeds import between_classes
from matcher.task.stages import BaseResult
from matcher.task.task import Task, open_task

SEEDS = (0, 1, 2)
SETTINGS = Settings(method="paper", bases=["logmap"], entities=["classes"])
PAPER = SETTINGS.paper
ABLATION_F1 = {  # in the order of NETWORKS
    "words": (".803", ".827", ".859", ".903", ".874", ".884"),
    "owl2vec": (".815", ".830", ".820", ".911", ".874", ".862"),
    "owl2vec-pretrained": (".835", ".859", ".842", ".927", ".897", ".871"),
}
Proposals = list[list[BaseResult]]


class Track:
    def __init__(self, folder: Path, reference: str) -> None:
        cases = track_cases(folder, SETTINGS)
        self.folders = [folder / case.name for case in cases]
        self.tasks = [open_task(case.source, case.target, SETTINGS) for case in cases]
        self.references = [
            resolve(read_alignment(each / reference), task.source, task.target, name=reference).true
            for each, task in zip(self.folders, self.tasks, strict=True)
        ]
        self.logmap = run_shared_bases(self.tasks, [open_bases(SETTINGS) for _ in cases])
        self.inputs = cache(self._inputs)

    def published(self, name: str) -> Proposals:
        files = (FileBase(each / "published" / name) for each in self.folders)
        return [[file.match(task)] for file, task in zip(files, self.tasks, strict=True)]

    def cases(self, base_results: Proposals, disjoint: File | None = None, **paper: Any) -> list[Case]:
        settings = replace(SETTINGS, disjoint=disjoint, paper=PaperSettings(**paper))
        return list(
            map(case_of, (Task(each.source, each.target, settings) for each in self.tasks), base_results)
        )

    def augmented(self, cases: list[Case]) -> Iterator[list[Pairs]]:
        inputs = self.inputs(PAPER.embedding)
        for seed in SEEDS:
            splits = list(draw_splits(cases, inputs, PAPER.validation_share, np.random.default_rng(seed)))
            (trained,) = train([PAPER.network], inputs, splits[0], PAPER.epochs, seed)
            threshold = threshold_of(trained, inputs, cases, splits)
            yield [
                Selector(case.task, case.base_results)
                .select(predicted(case, trained, inputs, threshold), case.task.known)
                .mappings
                for case in cases
            ]

    def counts(self, outputs: list[Pairs]) -> tuple[int, int]:
        """The class mappings of all the test cases, and how many of them the references hold."""
        found = [
            pairs.where(between_classes(task, pairs)) for task, pairs in zip(self.tasks, outputs, strict=True)
        ]
        return sum(map(len, found)), sum(
            int(hits.sum()) for hits in map(Pairs.within, found, self.references)
        )

    def _inputs(self, embedding: str) -> Inputs:
        pretrained = None if embedding == "owl2vec" else pretrained_vectors(self.tasks)[0]
        if pretrained is None and embedding != "owl2vec":
            sys.exit("the pretrained word vectors cannot be had")
        return Inputs(
            embed(self.tasks, Recipe(embedding, DOCUMENTS, "words", 0), pretrained), "class", (1, 1)
        )


def food_table(track: Track) -> None:
    def show(name: str, runs: Iterator[list[Pairs]] | list[list[Pairs]], paper: str = "") -> None:
        found, right = np.array([track.counts(run) for run in runs]).T
        recall = right / len(track.references[0])
        spread = (
            f"{found.min()}-{found.max()}, {recall.min():.3f}-{recall.max():.3f}" if len(found) > 1 else ""
        )
        row(name, f"{found.mean():.0f}", recall.mean(), spread, paper)

    (base,), four = track.logmap[0], track.folders[0] / "disjoint.tsv"
    header("HeLiS-FoodOn", "Mappings", "Recall", "Range", "Paper")
    show("LogMap's anchors", [[base.anchors]], "311, .602")
    show("LogMap", [[base.mappings]], "417, .712")
    rows: tuple[tuple[str, File | None, dict[str, Any], str], ...] = (
        ("Four constraints", four, {}, "1207, .839"),
        ("  --no-ensemble", four, {"ensemble": False}, "1154, .806"),
        ("  --threshold-search samples", four, {"threshold_search": "samples"}, ""),
        ("  --violation any-path", four, {"violation": "any-path"}, ""),
        ("Derived constraints", "auto", {}, ""),
        ("No constraints", None, {}, ""),
    )
    for name, disjoint, paper, figures in rows:
        show(name, track.augmented(track.cases(track.logmap, disjoint, **paper)), figures)
    header("Constraints", "Anchors barred", "Candidates barred", "Reference barred", "Highest recall left")
    for name, disjoint, paper, _ in (rows[0], *rows[3:5]):
        barred = track.cases(track.logmap, disjoint, **paper)[0].constraints.violated
        reference = track.references[0]
        left = (reference.within(base.candidates) & ~barred(reference)).mean()
        row(
            name,
            *(f"{barred(each).sum()} of {len(each)}" for each in (base.anchors, base.candidates, reference)),
            left,
        )


def conference_table(track: Track) -> None:
    def show(name: str, runs: Iterator[list[Pairs]] | list[list[Pairs]], paper: str) -> None:
        found, right = np.array([track.counts(run) for run in runs]).T
        precision, recall = (right / found).mean(), right.mean() / sum(map(len, track.references))
        row(
            name,
            f"{found.mean():.0f}",
            precision,
            recall,
            2 * precision * recall / (precision + recall),
            paper,
        )

    header("Conference", "Mappings", "Precision", "Recall", "F1", "Paper's F1")
    for name, base_results, seeds, before, after in (
        ("LogMap's anchors", track.logmap, "anchors", ".629", ".691"),
        ("LogMap", track.logmap, "mappings", ".713", ".745"),
        ("LogMap at the OAEI", track.published("LogMap-2018.rdf"), "mappings", ".731", ".756"),
        ("AML at the OAEI", track.published("AML-2018.rdf"), "mappings", ".760", ".778"),
    ):
        cases = track.cases(base_results, seeds=seeds, candidates="all")
        show(name, [[case.seeds for case in cases]], before)
        show("  augmented", track.augmented(cases), after)
    cases = track.cases(base_results, seeds=seeds, candidates="all", threshold_search="samples")
    show("  --threshold-search samples", track.augmented(cases), "")


def ablation_table(track: Track) -> None:
    cases = track.cases(track.logmap, track.folders[0] / "disjoint.tsv")
    header("Embedding", "Network", "Precision", "Recall", "F1", "Accuracy", "Paper's F1")
    for embedding, figures in ABLATION_F1.items():
        inputs, runs = track.inputs(embedding), []
        for seed in SEEDS:
            split = next(draw_splits(cases, inputs, PAPER.validation_share, np.random.default_rng(seed)))
            results = [each.validation for each in train(NETWORKS, inputs, split, PAPER.epochs, seed)]
            runs.append([(each.precision, each.recall, each.f1, each.accuracy) for each in results])
        for network, means, figure in zip(NETWORKS, np.mean(runs, axis=0), figures, strict=True):
            row(embedding, network, *means, figure)


def training_time(track: Track) -> None:
    cases, inputs = (
        track.cases(track.logmap, track.folders[0] / "disjoint.tsv"),
        track.inputs(PAPER.embedding),
    )
    split = next(draw_splits(cases, inputs, PAPER.validation_share, np.random.default_rng(0)))
    wall, cpu = time.perf_counter(), time.process_time()
    train(NETWORKS, inputs, split, PAPER.epochs, 0)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"\nSix networks on {len(split.training)} samples: {wall:.1f} s, {cpu:.1f} CPU s (paper: 78 s)")


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("|", *(f"{cell:.3f} |" if isinstance(cell, float) else f"{cell} |" for cell in cells), flush=True)


TABLES = {
    "food": food_table,
    "conference": conference_table,
    "ablation": ablation_table,
    "time": training_time,
}


def main(data: Path, names: list[str]) -> None:
    track = cache(Track)
    for name in names or TABLES:
        folder, reference = (
            ("conference", "reference-classes") if name == "conference" else ("food", "reference")
        )
        TABLES[name](track(data / folder, reference + ".rdf"))


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(TABLES):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
