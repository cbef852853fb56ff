"""The rows of the quality table, and how a set of mappings scores on one."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from matcher.alignment.alignment import Alignment
from matcher.core.arrays import Mask
from matcher.core.pairs import Pairs
from matcher.settings.match import Settings
from matcher.task.task import Task

# Folders that share ontologies, and so are left out together.
_ONE_TRACK = {
    "multifarm": "conference",
    "archaeology": "digital-humanities",
    "bio-ml-rebuilt": "disease-mondo",
    "large-derived": "disease-mondo",
}


@dataclass(frozen=True)
class Row:
    name: str
    folders: tuple[Path, ...]
    entities: tuple[str, ...]
    reference: str
    partial: bool
    typed: bool = False
    """Whether a mapping needs the right relation too."""

    @property
    def track(self) -> str:
        folder = self.folders[0].parent.name
        return _ONE_TRACK.get(folder, folder)


@dataclass(frozen=True, eq=False)
class Truth:
    true: Pairs
    neutral: Pairs
    expected: int
    partial: bool

    def judged(self, pairs: Pairs) -> Mask:
        """The pairs that the reference calls right or wrong."""
        covered = np.isin(pairs.source, self.true.source) | np.isin(pairs.target, self.true.target)
        return ~pairs.within(self.neutral) & (covered | (not self.partial))

    def counts(self, pairs: Pairs) -> np.ndarray:
        """Right, judged and expected."""
        return np.array([pairs.within(self.true).sum(), self.judged(pairs).sum(), self.expected])


def read_rows(table: str, folder: Path) -> list[Row]:
    with (folder / f"{table}.tsv").open(encoding="utf-8") as file:
        return [
            Row(
                name=row["name"],
                folders=tuple(sorted((folder / "data").glob(row["tasks"]))),
                entities=tuple(Settings().entities) if row["entities"] == "all" else (row["entities"],),
                reference=row["reference"],
                partial=row["completeness"] == "partial",
                typed=row["completeness"] == "typed",
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def inputs(folder: Path) -> tuple[Path, Path]:
    return next(folder.glob("source.*")), next(folder.glob("target.*"))


def read_truth(row: Row, folder: Path, task: Task) -> Truth:
    cells = Alignment.read(folder / row.reference)

    def pairs(relation: str) -> Pairs:
        found = [
            (task.source.index.get(c.source), task.target.index.get(c.target))
            for c in cells
            if c.relation == relation
        ]
        return Pairs.of(*np.array([pair for pair in found if None not in pair], dtype=int).reshape(-1, 2).T)

    return Truth(pairs("="), pairs("?"), sum(cell.relation == "=" for cell in cells), row.partial)


def f1(counts: np.ndarray) -> float:
    return float(2 * counts[0] / max(1, counts[1] + counts[2]))
