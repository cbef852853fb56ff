"""Disjointness constraints as a table of two columns: a source class and a target class."""

import logging
import os

from matcher.core.files import local_path
from matcher.core.pairs import Pairs
from matcher.core.tables import Row, at_line, column_key, format_row, read_table, restore_text
from matcher.errors import InputError
from matcher.ontology.model import Ontology
from matcher.settings.match import File
from matcher.task.class_names import ClassFinder

AUTO = "auto"
"""Given in place of a file, it has the constraints derived."""
MOST_CONSTRAINTS = 1000
_MOST_BYTES = 10 << 20
_ENDINGS = ("", "class", "iri", "id", "entity", "branch", "label")
_TITLES = [
    [side + ending for ending in _ENDINGS for side in sides] + numbered
    for sides, numbered in (
        (("source", "subject", "src"), ["class1", "entity1"]),
        (("target", "object", "tgt"), ["class2", "entity2"]),
    )
]


def read_disjoint(path: File, source: Ontology, target: Ontology) -> Pairs:
    """Read a table of constraints as pairs of classes, or raise an `InputError` that names the line.

    :param path: Its cells are IRIs, CURIEs or labels.
    :param source: The first ontology.
    :param target: The second ontology.
    """
    name, finders = os.fspath(path), (ClassFinder(source), ClassFinder(target))
    rows, columns = _body(read_table(_content(name), name).rows, finders)
    if len(rows) > MOST_CONSTRAINTS:
        raise InputError(f"{name}: it has over {MOST_CONSTRAINTS} constraints; name more general classes")
    if not rows:
        logging.getLogger(__name__).warning("%s: it holds no constraint", name)
    pairs = []
    for row in rows:
        with at_line(name, row):
            cells = [restore_text(row.cells[place]) for place in columns if place < len(row.cells)]
            pairs.append(_resolved(cells, *finders))
    return Pairs.of(*zip(*pairs, strict=True))


def format_disjoint(roots: Pairs, source: Ontology, target: Ontology) -> bytes:
    """Give constraints as a table that `read_disjoint` reads.

    The labels are for the reader: only the first two columns are read back.

    :param roots: The pairs of classes.
    :param source: The first ontology.
    :param target: The second ontology.
    """
    rows = [("source", "target", "source label", "target label")]
    for left, right in zip(roots.source.tolist(), roots.target.tolist(), strict=True):
        rows.append((source.iris[left], target.iris[right], source.label(left), target.label(right)))
    return "".join(map(format_row, rows)).encode(errors="replace")


def _content(name: str) -> bytes:
    try:
        with local_path(name).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"{name}: cannot read it ({error.strerror}); give a table of constraints, or the word auto"
        ) from error
    if len(data) > _MOST_BYTES:
        raise InputError(f"{name}: it is over {_MOST_BYTES >> 20} MB; give a table of constraints")
    return data


def _body(rows: list[Row], finders: tuple[ClassFinder, ClassFinder]) -> tuple[list[Row], list[int]]:
    """The rows below any title and header, and the columns of the source and the target."""
    start = 0
    while start < len(rows) - 1 and len(rows[start].cells) == 1:
        if any(finder.matches(rows[start].cells[0]) for finder in finders):
            break  # Half a constraint, not a title.
        start += 1
    keys = [column_key(cell) for row in rows[start : start + 1] for cell in row.cells]
    columns = [next((keys.index(title) for title in titles if title in keys), -1) for titles in _TITLES]
    return (rows[start + 1 :], columns) if min(columns) >= 0 else (rows[start:], [0, 1])


def _resolved(cells: list[str], source: ClassFinder, target: ClassFinder) -> tuple[int, int]:
    """A row that fits only the other way round is read that way."""
    if len(cells) < 2 or not all(cells):
        raise ValueError("it does not name two classes; give a source class, a tab and a target class")
    first, second = cells
    fits = source.matches(first) and target.matches(second)
    if not fits and source.matches(second) and target.matches(first):
        first, second = second, first
    return source.find(first), target.find(second)
