"""Precision, recall and F1 on the rows of a table. Any option of `twinmap match` may follow.

In `--base-alignment`, `{task}` stands for each task's folder.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from rows import Row, f1, inputs, read_rows

import matcher

TABLES = ("rows", "gaps", "released", "instances", "relations")
CONFIDENT = 0.8


def counts(alignment: matcher.Alignment, reference: Path, row: Row) -> np.ndarray:
    """Right, judged and expected."""
    if row.typed:
        return typed_counts(alignment, matcher.Alignment.read(reference))
    scores = matcher.evaluate(alignment, reference, partial=row.partial)
    return np.array([scores.right, scores.right + scores.wrong, scores.expected])


def typed_counts(alignment: matcher.Alignment, reference: matcher.Alignment) -> np.ndarray:
    """All relations together. A mapping is judged if the reference says where its narrower entity belongs."""

    def narrower_ends(cell: matcher.Correspondence) -> set[tuple[str, str]]:
        return {end for end in (("<", cell.source), (">", cell.target)) if cell.relation in ("=", end[0])}

    truth = {cell[:2]: cell.relation for cell in reference}
    placed = set().union(*map(narrower_ends, reference))
    judged = [cell for cell in alignment if cell[:2] in truth or narrower_ends(cell) & placed]
    return np.array([sum(truth.get(cell[:2]) == cell.relation for cell in judged), len(judged), len(truth)])


def score_row(row: Row, settings: matcher.Settings) -> np.ndarray:
    """The counts of all the mappings, and of the confident ones."""
    total = np.zeros((2, 3))
    settings = replace(settings, entities=row.entities, relations="all" if row.typed else settings.relations)
    for folder in row.folders:
        bases = [str(path).replace("{task}", str(folder)) for path in settings.base_alignments]
        found = matcher.match(*inputs(folder), replace(settings, base_alignments=bases))
        confident = matcher.Alignment(tuple(cell for cell in found if cell.confidence >= CONFIDENT))
        total += [counts(each, folder / row.reference, row) for each in (found, confident)]
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="the folder with the tables and data/")
    parser.add_argument("--table", choices=TABLES, default="rows")
    parser.add_argument("--rows", nargs="+", metavar="ROW")
    matcher.add_settings(parser)
    arguments = parser.parse_args()
    print(f"{'row':20} {'P':>5} {'R':>5} {'F1':>5}  P from {CONFIDENT}")
    scores = []
    for row in read_rows(arguments.table, arguments.tables):
        if arguments.rows is None or row.name in arguments.rows:
            every, confident = score_row(row, matcher.read_settings(arguments))
            scores.append(f1(every))
            figures = (
                every[0] / max(1, every[1]),
                every[0] / every[2],
                scores[-1],
                confident[0] / max(1, confident[1]),
            )
            print(f"{row.name:20}", *(f"{figure:.3f}" for figure in figures), flush=True)
    print(f"mean F1 {np.mean(scores):.4f}")


if __name__ == "__main__":
    main()
