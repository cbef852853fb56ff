"""Bio-ML's local ranking files: for each query, a source class and a list of candidates."""

import ast
from collections.abc import Iterable
from os import PathLike
from typing import NamedTuple

from matcher.alignment.formats.columns import find_header, read_columns, records
from matcher.alignment.formats.reading import read_file
from matcher.core.files import local_path, replacing
from matcher.core.tables import at_line, format_row, read_table
from matcher.errors import InputError


class Query(NamedTuple):
    source: str
    candidates: tuple[str, ...]


def read_queries(path: str | PathLike[str]) -> list[Query]:
    """The queries in file order, by which the scorer pairs them up. The answer column is left unused."""
    name = str(path)
    rows = read_table(read_file(local_path(path), name), name).rows
    place = find_header(rows, name)
    if place is None or not {"source", "candidates"} <= read_columns(rows[place], name).keys():
        raise InputError(f"{name}: no header has SrcEntity and TgtCandidates; give a Bio-ML candidate file")
    queries = []
    for row, record in records(rows[place], rows[place + 1 :], name, read_columns(rows[place], name)):
        with at_line(name, row):
            if not record["source"]:
                raise ValueError("SrcEntity is empty; correct or remove the row")
            queries.append(Query(record["source"], _candidates(record["candidates"])))
    if not queries:
        raise InputError(f"{name}: it has no queries under its header; give a Bio-ML candidate file")
    return queries


def _candidates(cell: str) -> tuple[str, ...]:
    """A Python list or tuple, of IRIs or of (IRI, score) pairs."""
    try:
        items = ast.literal_eval(cell)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        items = None
    if isinstance(items, list | tuple):
        iris = tuple(item[0] if item and isinstance(item, list | tuple) else item for item in items)
        if all(isinstance(iri, str) for iri in iris):
            return iris
    raise ValueError("TgtCandidates is not a whole list of IRIs; write it as ['http://…', 'http://…']")


def write_rankings(queries: Iterable[Query], path: str | PathLike[str]) -> None:
    """Write each query with its candidates in the order given, best first."""
    with replacing(path) as file:
        file.write(format_row(("SrcEntity", "TgtCandidates")).encode())
        for query in queries:
            source = format_row([query.source]).rstrip("\n")
            # The list stands unquoted, as it does in Bio-ML's own files.
            file.write(f"{source}\t{[str(iri) for iri in query.candidates]}\n".encode())
