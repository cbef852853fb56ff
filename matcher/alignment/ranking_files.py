"""Bio-ML's ranking tables and DISO's JSON Lines: for each query, a source entity and its candidates."""

from __future__ import annotations

import ast
import codecs
import json
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import NamedTuple

from matcher.alignment.formats.columns import find_header, read_columns, records
from matcher.alignment.formats.reading import read_file
from matcher.core.files import local_path, replacing
from matcher.core.tables import Row, at_line, decode_text, format_row, read_table
from matcher.errors import InputError

NIL = "https://oaei.ontologymatching.org/2026/diso/NIL"
"""DISO's candidate for "none of these"."""

_BEFORE_JSON = codecs.BOM_UTF8 + codecs.BOM_UTF16 + b"\0 \t\r\n"


class _SourceAndCandidates(NamedTuple):
    source: str
    candidates: tuple[str, ...]


class Query(_SourceAndCandidates):
    """A source class, and the IRIs of the target classes that it may be."""

    qid: int | str | None = None
    """What a DISO pool calls it."""
    scores: tuple[float, ...] = ()
    """Once it is ranked, each candidate's confidence."""

    def ranked(self, scores: Sequence[float]) -> Query:
        """The same query with its candidates in order, best first. Ties go by the IRI.

        :param scores: One for each candidate.
        """
        order = sorted(zip(scores, self.candidates, strict=True), key=lambda each: (-each[0], each[1]))
        query = Query(self.source, tuple(iri for _, iri in order))
        query.qid, query.scores = self.qid, tuple(score for score, _ in order)
        return query


def read_queries(path: str | PathLike[str]) -> list[Query]:
    """Give the queries in file order, by which Bio-ML's scorer pairs them up. No answer column is used.

    :param path: A Bio-ML table or DISO pools; its content tells which.
    """
    name = str(path)
    data = read_file(local_path(path), name)
    return _read_pools(data, name) if data.lstrip(_BEFORE_JSON).startswith(b"{") else _read_table(data, name)


def _read_pools(data: bytes, name: str) -> list[Query]:
    queries: dict[object, Query] = {}
    for number, line in enumerate(decode_text(data, name).encode().splitlines(), 1):
        if line.strip():
            with at_line(name, Row(number, [])):
                query = _pool(line)
                if queries.setdefault(query.qid, query) is not query:
                    raise ValueError(f"an earlier line has the qid {query.qid} too; give each query its own")
    return list(queries.values())


def _pool(line: bytes) -> Query:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError("it is not a whole JSON object; write one query on each line") from None
    match record:
        case {"qid": int() | str() as qid, "source": str(source), "candidates": list(iris)} if all(
            isinstance(iri, str) for iri in iris
        ):
            query = Query(source, tuple(iris))
            query.qid = qid
            return query
    raise ValueError("it lacks a qid, a source IRI or a list of IRIs as its candidates; give DISO's pools")


def _read_table(data: bytes, name: str) -> list[Query]:
    rows = read_table(data, name).rows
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


def write_rankings(queries: Sequence[Query], path: str | PathLike[str], *, scores: bool = False) -> None:
    """Write each query with its candidates in the order given, in the form that its track takes.

    :param queries: Those of DISO's pools become JSON Lines, and the others a Bio-ML table.
    :param path: The file.
    :param scores: Whether to write the confidences too.
    """
    if any(query.qid is not None for query in queries):
        lines = _json_lines(queries, scores)
    else:
        lines = _scored_rows(queries) if scores else _list_rows(queries)
    with replacing(path) as file:
        file.writelines(line.encode() for line in lines)


def _json_lines(queries: Iterable[Query], scores: bool) -> Iterator[str]:
    for query in queries:
        record = {"qid": query.qid, "ranking": query.candidates}
        yield json.dumps(record | {"scores": query.scores} if scores else record) + "\n"


def _scored_rows(queries: Iterable[Query]) -> Iterator[str]:
    yield format_row(("SrcEntity", "TgtEntity", "Score"))
    for query in queries:
        for iri, score in zip(query.candidates, query.scores, strict=True):
            yield format_row((query.source, iri, repr(score)))


def _list_rows(queries: Iterable[Query]) -> Iterator[str]:
    yield format_row(("SrcEntity", "TgtCandidates"))
    for query in queries:
        source = format_row([query.source]).rstrip("\n")
        # The list stands unquoted, as it does in Bio-ML's own files.
        yield f"{source}\t{[str(iri) for iri in query.candidates]}\n"
