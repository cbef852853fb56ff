"""What answers gain: training mappings, a simulated oracle at several error rates, or a language model.

python benchmarks/answers.py training DATA
python benchmarks/answers.py oracle DATA --plot docs/questions.png
python benchmarks/answers.py model DATA --url http://localhost:8080/v1 --model NAME
python benchmarks/answers.py speed DATA

DATA holds a folder for each track, and in it one for each task, with source.*, target.* and reference.rdf.
"""

import argparse
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from rows import f1

import matcher
from matcher.api.result import build_result
from matcher.core.pairs import Pairs
from matcher.oracle.choosing import choose_questions, worth_asking
from matcher.oracle.consulting import consult
from matcher.oracle.function import FunctionOracle
from matcher.oracle.opening import open_oracle
from matcher.oracle.simulated import SimulatedOracle
from matcher.pipeline import PreparedMatch, prepare
from matcher.task.stages import Run

TASKS = {
    "anatomy": "anatomy/*",
    "fma-nci": "largebio/*",
    "ncit-doid": "bio-ml-rebuilt/*",
    "doid-ordo": "disease-mondo/doid-ordo",
    "uberon-emapa": "obo-curated/uberon-emapa",
    "conference": "conference/*",
}
TRAINING_SHARE = 0.3
ERRORS = (0.0, 0.1, 0.2, 0.3)
BUDGETS = {"conference": (3, 6, 13, 20)}  # for each of its 21 tasks
USUAL_BUDGETS = (50, 100, 190, 400)
EARLIER_ANSWERS, TIMED_ANSWERS = 100, 10


@dataclass(frozen=True)
class Case:
    """One task, matched without any answer."""

    prepared: PreparedMatch
    reference: matcher.Alignment

    def counts(self, run: Run, without: frozenset[str] = frozenset()) -> np.ndarray:
        """Right, judged and expected, leaving out some source entities."""
        found, true, neutral = (
            {cell[:2] for cell in cells if cell.relation == relation and cell.source not in without}
            for cells, relation in (
                (build_result(run, seconds=0), "="),
                (self.reference, "="),
                (self.reference, "?"),
            )
        )
        return np.array([len(found & true), len(found - neutral), len(true)])


class TrackOracle(SimulatedOracle):
    """Takes up to three rivals as one request, as the OAEI's does."""

    requests = 0

    def ask_together(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """Answer each pair."""
        self.requests += 1
        return [self(*pair) for pair in pairs]


def open_cases(data: Path, row: str) -> list[Case]:
    """Prepare the tasks of a row."""
    settings = matcher.Settings() if row == "conference" else matcher.Settings(entities="classes")
    return [
        Case(
            prepare(next(folder.glob("source.*")), next(folder.glob("target.*")), settings),
            matcher.Alignment.read(folder / "reference.rdf"),
        )
        for folder in sorted(data.glob(TASKS[row]))
    ]


def training(arguments: argparse.Namespace) -> None:
    """Give the true mappings of some mapped source entities, and score the other entities."""
    gains = []
    for row in arguments.rows or [name for name in TASKS if name != "conference"]:
        (case,) = open_cases(arguments.data, row)
        task, alone = case.prepared.task, case.prepared.decide()
        true = [cell for cell in case.reference if cell.relation == "="]
        mapped = sorted({cell.source for cell in true})
        scores = []
        for seed in range(arguments.runs):
            shuffled = np.random.default_rng(seed).permutation(mapped).tolist()
            given = frozenset(shuffled[: int(TRAINING_SHARE * len(mapped))])
            known = matcher.Alignment(tuple(cell for cell in true if cell.source in given))
            taught = matcher.match(task.source, task.target, task.settings, input_alignment=known).run
            scores.append([f1(case.counts(run, given)) for run in (alone, taught)])
        before, after = np.mean(scores, axis=0)
        each = " ".join(f"{gain:+.3f}" for gain in np.diff(scores).ravel())
        print(f"{row:14} {before:.3f} -> {after:.3f}  {after - before:+.4f}  ({each})", flush=True)
        gains.append(after - before)
    print(f"mean gain {np.mean(gains):+.4f}")


def ask(cases: list[Case], questions: int | None, error: float, arguments: argparse.Namespace) -> np.ndarray:
    """The mean number of questions in all, and the mean F1."""
    results = []
    for seed in range(arguments.runs if error else 1):
        asked, counts = 0, np.zeros(3)
        for case in cases:
            oracle = (TrackOracle if arguments.grouped else SimulatedOracle)(case.reference, error, seed)
            run = consult(case.prepared, FunctionOracle(oracle, error), questions)
            asked += getattr(oracle, "requests", len(run.known.answers))
            counts += case.counts(run)
        results.append([asked, f1(counts)])
    return np.mean(results, axis=0)


def oracle(arguments: argparse.Namespace) -> None:
    """Ask a simulated oracle, with several budgets and without one."""
    curves = {}
    for row in arguments.rows or ("anatomy", "conference"):
        cases = open_cases(arguments.data, row)
        alone = np.array([0, f1(sum(case.counts(case.prepared.decide()) for case in cases))])
        print(f"{row}: {alone[1]:.4f} alone; F1 (questions) for each budget, and then without one")
        for error in arguments.errors:
            budgets = *(arguments.budgets or BUDGETS.get(row, USUAL_BUDGETS)), None
            points = [ask(cases, budget, error, arguments) for budget in budgets]
            print(f"  error {error}", *(f"{score:.4f} ({asked:.0f})" for asked, score in points), flush=True)
            curves.setdefault(row, {})[error] = np.array([alone, *points[:-1]])
    if arguments.plot:
        plot(curves, arguments.plot)


def plot(curves: dict[str, dict[float, np.ndarray]], path: Path) -> None:
    """Draw F1 against questions: a panel for each row, and a line for each error rate."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.5 * len(curves), 3.2), layout="constrained")
    panels = figure.subplots(1, len(curves), squeeze=False)[0]
    for panel, (row, lines) in zip(panels, curves.items(), strict=True):
        for error, points in lines.items():
            panel.plot(*points.T, marker="o", markersize=3, label=f"error rate {error:g}")
        panel.set(title=row, xlabel="questions", ylabel="F1")
        panel.grid(alpha=0.3)
    panels[0].legend()
    figure.savefig(path, dpi=100)


def model(arguments: argparse.Namespace) -> None:
    """Ask a language model."""
    for row in arguments.rows or ("anatomy",):
        counts = np.zeros((2, 3))
        for case in open_cases(arguments.data, row):
            settings = replace(
                case.prepared.task.settings, oracle_url=arguments.url, oracle_model=arguments.model
            )
            run = consult(case.prepared, open_oracle(settings), arguments.questions)
            print(*run.oracle_notes, sep="\n")
            counts += case.counts(case.prepared.decide()), case.counts(run)
        print(f"{row}: {f1(counts[0]):.4f} -> {f1(counts[1]):.4f}")


def speed(arguments: argparse.Namespace) -> None:
    """Time the decision that follows one more answer."""
    for row in arguments.rows or ("anatomy", "ncit-doid"):
        (case,) = open_cases(arguments.data, row)
        truth = FunctionOracle(SimulatedOracle(case.reference, error=0, seed=0), error=0)
        run, seconds = consult(case.prepared, truth, EARLIER_ANSWERS), []
        for _ in range(TIMED_ANSWERS):
            answer = truth.ask(run, choose_questions(worth_asking(run), count=1, size=1))
            known = replace(run.known, answers=Pairs.union(run.known.answers, answer))
            start = time.process_time()
            run = case.prepared.decide(known)
            seconds.append(time.process_time() - start)
        print(f"{row:14} median {np.median(seconds):.3f} CPU s, slowest {max(seconds):.3f}", flush=True)


def main() -> None:
    """Run the experiment that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    experiments = {each.__name__: each for each in (training, oracle, model, speed)}
    add = parser.add_argument
    add("experiment", choices=experiments)
    add("data", type=Path)
    add("--rows", nargs="+", choices=TASKS)
    add("--runs", type=int, default=3, help="samples of the training mappings, or of the oracle's errors")
    add("--errors", nargs="+", type=float, default=ERRORS)
    add("--budgets", nargs="+", type=int, help="questions for each task")
    add("--grouped", action="store_true", help="count up to three rivals as one question, as the OAEI does")
    add("--plot", type=Path)
    add("--url")
    add("--model")
    add("--questions", type=int, help="for the language model")
    arguments = parser.parse_args()
    experiments[arguments.experiment](arguments)


if __name__ == "__main__":
    main()
