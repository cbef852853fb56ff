"""Tables as people and spreadsheets save them: bytes to rows of cells, and cells that stay text."""

from __future__ import annotations

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from matcher.errors import InputError

SEPARATORS = "\t;|,"  # A tie goes to the one least likely to be part of a value.
_SAMPLED_ROWS = 200
_MOST_LINES_IN_A_ROW = 100
_FORMULA = re.compile(r"'*[=+\-@].", re.DOTALL)
_NEEDS_QUOTES = re.compile('["\t\r\n,;]')  # An import dialog may split at commas and semicolons too.


class Row(NamedTuple):
    """A row's cells, and the number of its first line."""

    line: int
    cells: list[str]
    """Trimmed. Empty cells at the end are dropped, so a row may be shorter than its header."""


class Table(NamedTuple):
    """A table's rows and its comments."""

    rows: list[Row]
    """Every row that is neither empty nor a comment: titles and the header too."""
    comments: list[str]
    """What follows the `#` of each comment line, without a spreadsheet's quotes and padding."""
    commented: list[Row]
    """The same lines as rows, for tables in which a first cell may really begin with `#`."""


def read_table(data: bytes, name: str, separators: str = SEPARATORS) -> Table:
    """Split UTF-8 text at whichever separator it uses.

    :param data: The file's content.
    :param name: What messages call it.
    :param separators: Those that it may use: by default, tabs, semicolons, bars and commas.
    """
    lines = decode_text(data, name).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    separator = max(separators, key=lambda candidate: _fitness(lines, candidate))
    table = Table([], [], [])
    for line, cells in _split(lines, separator):
        if _is_comment(cells):
            table.comments.append(separator.join(cells).rstrip(separator + " ").partition("#")[2])
            table.commented.append(Row(line, _trim(cells)))
        elif trimmed := _trim(cells):
            table.rows.append(Row(line, trimmed))
    margin = min((_empty_cells_before(row.cells) for row in table.rows), default=0)
    if margin:
        for rows in (table.rows, table.commented):
            rows[:] = [Row(line, cells[margin:]) for line, cells in rows]
    return table


def column_key(title: str) -> str:
    """Give a column's title without its letter case, spaces and punctuation.

    :param title: As it stands in the header.
    """
    return re.sub(r"[\W_]", "", title).lower()


@contextmanager
def at_line(name: str, row: Row) -> Iterator[None]:
    """Turn a ValueError into a message that names the file and the line.

    :param name: What messages call the table.
    :param row: The one that the block reads.
    """
    try:
        yield
    except ValueError as error:
        raise InputError(f"{name}: line {row.line}: {error}") from error


def format_row(cells: Iterable[str]) -> str:
    """Give one tab-separated line, none of whose cells a spreadsheet takes for a formula.

    :param cells: Any texts.
    """
    return "\t".join(map(_format_cell, cells)) + "\n"


def restore_text(cell: str) -> str:
    """Take off the apostrophe that `format_row` puts before a would-be formula.

    :param cell: As it stands in the table.
    """
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _format_cell(text: str) -> str:
    if _FORMULA.match(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def decode_text(data: bytes, name: str) -> str:
    """Read UTF-8, or UTF-16 that has its mark.

    :param data: A file's content.
    :param name: What messages call it.
    """
    encoding = "UTF-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "UTF-8"
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}: line {line} is not {encoding} text; save the table as UTF-8") from error
    if "\0" in text:
        raise InputError(f"{name}: it holds NUL bytes, so it is not UTF-8 text; save the table as UTF-8")
    return text


def _fitness(lines: list[str], separator: str) -> tuple[bool, int]:
    """Whether this is a tab that splits most rows, and how many rows it gives one width."""
    filled = (cells for _, cells in _split(lines, separator) if _trim(cells) and not _is_comment(cells))
    sample = list(islice(filled, _SAMPLED_ROWS))
    widths = Counter(len(cells) for cells in sample if len(_trim(cells)) > 1)
    return separator == "\t" and 2 * widths.total() > len(sample), max(widths.values(), default=0)


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    start = width = 0
    while start < len(lines):
        cells, used = lines[start].split(separator), 1
        if '"' in lines[start]:
            cells, used = _unquote(lines[start : start + _MOST_LINES_IN_A_ROW], separator, width)
        yield start + 1, cells
        start += used
        if len(cells) > 1:
            width = len(cells)


def _unquote(lines: list[str], separator: str, width: int) -> tuple[list[str], int]:
    """The first row and its number of lines. A stray quotation mark is text, and swallows no rows."""
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, strict=True, skipinitialspace=True
    )
    plain = lines[0].split(separator)
    try:
        cells = next(reader)
    except csv.Error:
        return plain, 1
    last = lines[reader.line_num - 1].split(separator)
    if reader.line_num > 1 and len(plain) == len(last) >= max(width, 2):
        return plain, 1
    return cells, reader.line_num


def _is_comment(cells: list[str]) -> bool:
    first = next((cell for cell in cells if cell), "").lstrip(" ")
    # A lone `#` titles a column of row numbers, and `#NAME?` is a spreadsheet's damage to a value.
    return first.startswith("#") and not (re.fullmatch(r"#([A-Z/0]+[?!]|N/A)?", first) and any(cells[1:]))


def _trim(cells: list[str]) -> list[str]:
    trimmed = [cell.strip() for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed


def _empty_cells_before(cells: list[str]) -> int:
    return next(place for place, cell in enumerate(cells) if cell)
