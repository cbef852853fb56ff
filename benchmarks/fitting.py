"""Gathering the evidence on many tasks once, to fit and try the global weights on it."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from gapped import Copier
from rows import Row, Truth, f1, inputs, read_rows, read_truth

import matcher
from matcher.bases.file import FileBase
from matcher.core.arrays import Mask
from matcher.core.pairs import Pairs
from matcher.features import votes
from matcher.learning.evidence import Evidence, gather_evidence
from matcher.learning.fitting import Example, fit_weights
from matcher.learning.model import all_features, log_odds
from matcher.learning.scoring import EvidenceScorer
from matcher.learning.weights import FITTED, WEIGHTS_FILE, Weights, with_priors
from matcher.lexicon.identifiers import same_iris
from matcher.ontology.model import Kind
from matcher.selection.selecting import Selector
from matcher.task.known import KnownMappings
from matcher.task.task import Task, open_task

VOTE_KEYS = [feature.key for feature in votes.SOURCE.features if feature.key in FITTED]
OWN_KEYS = [key for key in FITTED if key not in VOTE_KEYS]
IMPORTANCE = {"rows": 1.0, "gaps": 0.35, "released": 0.5, "generated": 0.2}
"""How much a row of each table counts in the fit."""

_UNSEEN_MAPPINGS = 100  # So that a mapping of a tiny row does not count for too much.
_SHORT_LISTS = 6
_HOPELESS = -8.5  # log-odds
_MANY_CANDIDATES = 20_000


@dataclass(frozen=True, eq=False)
class Case:
    """One task of a row, with its evidence."""

    table: str
    row: Row
    folder: Path
    evidence: Evidence
    base: str = ""

    @cached_property
    def truth(self) -> Truth:
        return read_truth(self.row, self.folder, self.evidence.task)

    def counted(self, pairs: Pairs) -> Mask:
        """The pairs that the row asks for and its reference judges."""
        source, target = self.evidence.task.source, self.evidence.task.target
        classes = source.having(Kind.CLASS)[pairs.source] & target.having(Kind.CLASS)[pairs.target]
        wanted = (classes | (len(self.row.entities) > 1)) & ~pairs.within(same_iris(source, target))
        return self.truth.judged(pairs) & wanted

    def scored(self, weights: Weights):
        return EvidenceScorer(self.evidence, weights).score(self.evidence.task.known)

    def mappings(self, weights: Weights, **settings) -> Pairs:
        task = self.evidence.task
        task.settings = matcher.Settings(entities=self.row.entities, **settings)
        return Selector(task).select(self.scored(weights), task.known).mappings

    def having(self, evidence: Evidence, base: str = "") -> "Case":
        changed = replace(self, evidence=evidence, base=base or self.base)
        changed.__dict__["truth"] = self.truth  # A generated task's folder is gone by now.
        return changed

    def with_base(self, path: Path) -> "Case":
        task = self.evidence.task
        return _without_hopeless(self.having(gather_evidence(task, [FileBase(path).match(task)]), path.stem))


def data_arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "tables", type=Path, help="the folder with rows.tsv, gaps.tsv, released.tsv and data/"
    )
    parser.add_argument("ontologies", type=Path, nargs="+", help="ontologies to generate more tasks from")
    parser.add_argument("--skip", nargs="*", default=[], metavar="ROW", help="rows to leave out")
    return parser


def gather_cases(arguments: argparse.Namespace) -> list[Case]:
    """The tables' tasks, and tasks with gaps made from each ontology."""
    with TemporaryDirectory() as scratch:
        rows = [
            (table, row)
            for table in IMPORTANCE
            if table != "generated"
            for row in read_rows(table, arguments.tables)
        ]
        rows += [
            ("generated", row) for path in arguments.ontologies for row in _generated(path, Path(scratch))
        ]
        gathered: dict[Path, Evidence] = {}
        cases = []
        for table, row in rows:
            for folder in row.folders if row.name not in arguments.skip else ():
                if folder not in gathered:
                    gathered[folder] = gather_evidence(open_task(*inputs(folder), matcher.Settings()), [])
                cases.append(_without_hopeless(Case(table, row, folder, gathered[folder])))
    return cases


def _without_hopeless(case: Case) -> Case:
    """Nine in ten of a large task's candidates move neither the fit nor the result, and slow both down."""
    evidence, weights = case.evidence, starting_weights()
    odds = log_odds(all_features(evidence, weights, KnownMappings()), weights)
    kept = (odds > _HOPELESS) | evidence.pairs.within(Pairs.union(case.truth.true, *evidence.votes))
    if len(kept) < _MANY_CANDIDATES:
        return case
    features = {key: values[kept] for key, values in evidence.features.items()}
    return case.having(replace(evidence, pairs=evidence.pairs.where(kept), features=features))


def starting_weights() -> Weights:
    """The shipped weights, with 0 for a feature that is new."""
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return with_priors({key: stored.get(key, 0.0) for key in FITTED})


def _generated(path: Path, scratch: Path) -> Iterator[Row]:
    copier, folder = Copier(matcher.load(path)), scratch / path.stem
    tasks = {
        "leaves": [copier.leaves(folder / "leaves")],
        "flat": [copier.flat(folder / "flat", 1000)],
        "short": [copier.short_list(folder / f"short{n}", 10 + 5 * n, 6 + n) for n in range(_SHORT_LISTS)],
    }
    for name, folders in tasks.items():
        yield Row(f"{path.stem}-{name}", tuple(folders), ("classes",), "reference.rdf", partial=False)


def fit(cases: Sequence[Case], start: Weights, keys: Sequence[str], rounds: int = 3) -> Weights:
    """Refit some weights. The rows of one table count about equally, whatever their size."""
    sizes: Counter[tuple[str, str]] = Counter()
    for case in cases:
        sizes[case.row.name, case.base] += case.truth.expected
    examples = [
        Example(
            case.evidence,
            case.evidence.pairs.within(case.truth.true),
            case.counted(case.evidence.pairs),
            IMPORTANCE[case.table] / (sizes[case.row.name, case.base] + _UNSEEN_MAPPINGS),
        )
        for case in cases
    ]
    return fit_weights(examples, start, keys, rounds)


def f1_by_row(cases: Sequence[Case], weights: Weights, **settings) -> dict[str, float]:
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))
    for case in cases:
        counts[case.row.name] += case.truth.counts(case.mappings(weights, **settings))
    return {name: f1(row) for name, row in counts.items()}


def regathered(case: Case) -> Case:
    """The same case, with its lexicon and evidence made anew."""
    task = case.evidence.task
    return _without_hopeless(case.having(gather_evidence(Task(task.source, task.target), [])))
