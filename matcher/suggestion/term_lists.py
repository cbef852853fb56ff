"""Reading terms from a plain list, or from a column of a table as a spreadsheet saves it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from matcher.core.tables import SEPARATORS, Row, column_key, read_table, restore_text
from matcher.errors import InputError

MOST_TERMS = 100_000
LONGEST_TERM = 1000  # characters
_MOST_BYTES = 50 << 20
_LATEST_HEADER = 20  # rows
_MOST_TITLES = 3  # rows above a single column
_MOST_ROWS = 0.8
_TITLES = frozenset(("term", "terms", "label", "labels", "subjectlabel"))
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_ONTOLOGY_SUFFIXES = (
    *(".owl", ".rdf", ".rdfs", ".xml", ".ttl", ".nt", ".n3", ".nq", ".trig", ".obo", ".ofn", ".omn", ".owx"),
    *(".json", ".jsonld", ".gz", ".bz2", ".xz", ".zip"),
)
_ONTOLOGY_START = re.compile(
    rb"(?m)^\W{0,3}(?:\?xml|rdf:RDF|(?i:prefix)[ (][\w-]*:|format-version:|Term\]|http\S*> <)"
)
# Prose puts a space after its commas, and chemistry puts them between digits.
_SEPARATED = re.compile(r"(?<!\d),(?! )|,(?![ \d])|[;|](?! )")
_REMARK = re.compile(r"#(\s|$)|sep=.?$|```")
_TOTAL = re.compile(r"(?:grand )?totals?:?", re.I)
# What R, pandas and spreadsheets write for no value. Readers of SSSOM would drop such a row too.
_MISSING_VALUES = frozenset(("NA", "N/A", "n/a", "#N/A", "#NA", "<NA>", "NaN", "nan", "NULL", "null", "None"))
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


class TermList(NamedTuple):
    """The terms to look up."""

    terms: list[str]
    """Distinct, in the order in which they first come."""
    note: str
    """How they were read, and what was passed over."""


def holds_an_ontology(path: Path) -> bool:
    """Tell an ontology from a list of terms, by its suffix or else its first lines.

    :param path: A file that may not exist, or a stream, which counts as a list.
    """
    if path.suffix.lower() in _ONTOLOGY_SUFFIXES:
        return True
    if not path.is_file() or path.suffix.lower() in _TABLE_SUFFIXES:
        return False
    with path.open("rb") as file:
        return bool(_ONTOLOGY_START.search(file.read(1024)))


def listed_terms(texts: Iterable[str], origin: str, passed_over: int = 0) -> TermList:
    """Tidy the spaces in some texts, and keep each one once.

    >>> listed_terms(["goat  cheese", "", "goat cheese"], "the list").note
    '1 term from the list; passed over: 1 repeated, 1 empty'

    :param texts: The terms.
    :param origin: Where they come from, for messages.
    :param passed_over: How many titles, totals and comments their file had besides.
    """
    tidy = [" ".join(_INVISIBLE.sub("", text).split()) for text in texts]
    missing = [text for text in tidy if text in _MISSING_VALUES]
    terms = list(dict.fromkeys(text for text in tidy if text and text not in _MISSING_VALUES))
    if not terms:
        raise InputError(f"{origin}: it has no terms; give one to a line")
    if len(terms) > MOST_TERMS:
        raise InputError(f"{origin}: it has over {MOST_TERMS:,} distinct terms; split it")
    if len(longest := max(terms, key=len)) > LONGEST_TERM:
        raise InputError(
            f"{origin}: {longest[:40]!r}… has over {LONGEST_TERM:,} characters; shorten it to a term"
        )
    empty = tidy.count("")
    counts = {
        "repeated": len(tidy) - empty - len(missing) - len(terms),
        "empty": empty,
        f"marked as missing ({', '.join(sorted(set(missing)))})": len(missing),
        "of titles, totals or comments": passed_over,
    }
    rest = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    note = f"{len(terms):,} term{'s' * (len(terms) > 1)} from {origin}"
    return TermList(terms, f"{note}; passed over: {rest}" if rest else note)


def read_terms(path: Path, column: str | None) -> TermList:
    """Read a file of terms.

    :param path: One term to a line, or a table with a header.
    :param column: The title of the column to read. It is needed unless one is called `term` or `label`.
    :raises InputError: If the file cannot be read, or it is not clear where the terms are.
    """
    name, data = str(path), _content(path)
    lines, _ = _rows(data, name, "\t")
    # A spreadsheet ends every line with the separator if a further column was once in use.
    closing = [each for each in SEPARATORS if lines and all(line.cells[-1].endswith(each) for line in lines)]
    rows, remarks = _rows(data, name, closing[0] if closing else SEPARATORS)
    found = _header(rows, column, path)
    if found and (len(rows[found[0]].cells) > 1 or _is_table(rows[found[0] :], lines, path)):
        start, place = found
        body = rows[start + 1 :]
        if body and _TOTAL.fullmatch(body[-1].cells[0]) and body[-1].cells[1:]:
            body, remarks = body[:-1], remarks + 1
        _check_widths(body, rows[start], name)
        cells = ("".join(row.cells[place : place + 1]) for row in body)
    elif _is_table(rows, lines, path) or (column is not None and not found):
        raise _which_column(rows, column, name)
    else:
        # A single column: a separator inside a line is part of its term.
        start, whole = found[0] if found else -1, {line: " ".join(cells) for line, cells in lines}
        place = 0
        cells = (row.cells[0] if len(row.cells) == 1 else whole[row.line] for row in rows[start + 1 :])
    origin = f"{name}, column {rows[start].cells[place]!r}" if found else name
    return listed_terms(map(restore_text, cells), origin, remarks + max(start, 0))


def _content(path: Path) -> bytes:
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise InputError(f"{path}: it is a workbook; save its sheet as CSV in UTF-8")
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}); give a file of terms") from error
    if len(data) > _MOST_BYTES:
        raise InputError(f"{path}: it is over {_MOST_BYTES >> 20} MB; save the column of terms alone")
    return data


def _rows(data: bytes, name: str, separators: str) -> tuple[list[Row], int]:
    """The rows, and how many comments there are besides. `#2 fuel oil` and `#SampleID` are no comments."""
    table = read_table(data, name, separators)
    rows = sorted(row for row in table.rows + table.commented if row.cells)
    kept = [row for row in rows if not _REMARK.match(row.cells[0]) or (row.cells[0] == "#" and row.cells[1:])]
    return kept, len(rows) - len(kept)


def _header(rows: list[Row], column: str | None, path: Path) -> tuple[int, int] | None:
    """The header's place among the rows, and that of the terms in it."""
    titles = _TITLES if column is None else {column_key(column)}
    hits = []
    for start, row in enumerate(rows[:_LATEST_HEADER]):
        places = [place for place, cell in enumerate(row.cells) if column_key(cell) in titles]
        if places and (column is not None or _may_be_header(row, rows[:start], path)):
            hits.append((start, places))
    if not hits:
        return None
    start, places = max(hits, key=lambda hit: len(rows[hit[0]].cells) > 1)
    if len(places) > 1:
        raise InputError(
            f"{path}: line {rows[start].line}: several columns could hold the terms;"
            " name one with --column, by a title that no other has"
        )
    return start, places[0]


def _may_be_header(row: Row, above: list[Row], path: Path) -> bool:
    """A header comes after titles at most. Further down, `label` is a term."""
    if len(row.cells) == 1:
        return len(above) <= _MOST_TITLES * (path.suffix.lower() in _TABLE_SUFFIXES)
    return all(sum(map(bool, title.cells)) < len(row.cells) for title in above)


def _is_table(rows: list[Row], lines: list[Row], path: Path) -> bool:
    """Whether the rows have several columns, and are not terms with commas in them."""
    split = sum(len(row.cells) > 1 for row in rows)
    if not split:
        return False
    if any(len(line.cells) > 1 for line in lines):
        return True
    separated = sum(bool(_SEPARATED.search(line.cells[0])) for line in lines)
    return max(separated, split * (path.suffix.lower() in _TABLE_SUFFIXES)) >= _MOST_ROWS * len(rows)


def _check_widths(body: list[Row], header: Row, name: str) -> None:
    for row in body:
        if len(row.cells) > len(header.cells):
            raise InputError(
                f"{name}: line {row.line} has {len(row.cells)} cells and the header {len(header.cells)};"
                " put quotes around a cell that holds the separator, or give every column a title"
            )


def _which_column(rows: list[Row], column: str | None, name: str) -> InputError:
    widest = max((row.cells for row in rows[:_LATEST_HEADER]), key=len, default=[])
    titles = ", ".join(repr(cell[:30]) for cell in widest[:_LATEST_HEADER] if cell)
    fault = "it has several columns" if column is None else f"no column is titled {column!r}"
    return InputError(
        f"{name}: {fault}; name the one with the terms by --column (its header seems to be {titles})"
    )
