"""Tables of mappings: SSSOM, Bio-ML's TSV, and the text outputs of AML and LogMap."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from matcher.alignment import sssom_format
from matcher.alignment.columns import find_header, is_full_iri, read_columns, records
from matcher.alignment.model import Alignment, Correspondence
from matcher.alignment.values import KIND_BY_SPELLING, known_relation, parse_confidence, parse_relation
from matcher.core.tables import Row, Table, at_line, column_key, format_row, read_table, restore_text
from matcher.errors import InputError

_IDENTIFIER = re.compile(r"[\w.+-]+:[^\t\n]*")
# AML keeps a reviewer's verdict in the Status column.
_REJECTED = ("-", "incorrect", "rejected")
_NOT_REJECTED = ("", "+", "?", "!", "correct", "accepted", "unknown", "unrevised", "flagged")


def read_mapping_table(data: bytes, name: str, path: Path | None) -> Alignment:
    """`path` is where the file lies, if anywhere: SSSOM may keep its metadata beside it."""
    table = read_table(data, name)
    place = find_header(table.rows, name)
    if place is None:
        return Alignment(tuple(filter(None, _read_headless(table.rows, name))))
    header, body = table.rows[place], table.rows[place + 1 :]
    columns = read_columns(header, name)
    is_sssom = "predicate" in columns or "subjectid" in map(column_key, header.cells)
    _require_columns(columns, is_sssom, header, name)
    prefixes = sssom_format.read_prefixes(table.comments, name, path) if is_sssom else None
    cells = []
    for row, record in records(header, sorted(body + _false_comments(table, header, columns)), name):
        with at_line(name, row):
            cells.append(_plain_cell(record) if prefixes is None else _sssom_cell(record, prefixes))
    if left_out := cells.count(None):
        logging.getLogger(__name__).warning(
            "%s: left out %d rows that state no match, map to a literal or deny a mere relation",
            name,
            left_out,
        )
    return Alignment(
        tuple(filter(None, cells)), _aml_ontology(table, "source"), _aml_ontology(table, "target")
    )


def _false_comments(table: Table, header: Row, columns: dict[str, int]) -> list[Row]:
    """Mappings whose first cell is free text that begins with `#`."""
    places = [columns.get(side, 0) for side in ("source", "target")]
    return [
        row
        for row in table.commented
        if row.line > header.line
        and 0 < min(places) < max(places) < len(row.cells)
        and all(_IDENTIFIER.fullmatch(row.cells[place]) for place in places)
    ]


def _require_columns(columns: dict[str, int], is_sssom: bool, header: Row, name: str) -> None:
    titles = {"source": "SrcEntity", "target": "TgtEntity"}
    if is_sssom:
        titles = {"source": "subject_id", "predicate": "predicate_id", "target": "object_id"}
    for side, title in titles.items():
        # A set of mappings to literals has a type and a label in place of an identifier.
        if side not in columns and not (is_sssom and f"{side}_type" in columns):
            raise InputError(f"{name}: line {header.line}: the header has no {title} column; add it")


def _plain_cell(record: dict[str, str]) -> Correspondence | None:
    source, target = _identifier(record["source"], "source"), _identifier(record["target"], "target")
    relation = parse_relation(record.get("relation", ""))
    status = record.get("status", "").removeprefix("'").lower()
    if status in _REJECTED:
        record["modifier"] = "Not"
    elif status not in _NOT_REJECTED:
        raise ValueError(f"the status {status[:60]!r} is unknown; write + (correct), - (incorrect) or ?")
    return _described(source, target, sssom_format.modified(relation, record), record)


def _sssom_cell(record: dict[str, str], prefixes: dict[str, str]) -> Correspondence | None:
    if not sssom_format.maps_two_entities(record):
        return None
    source = sssom_format.expand(_identifier(record.get("source", ""), "subject_id"), prefixes)
    target = sssom_format.expand(_identifier(record.get("target", ""), "object_id"), prefixes)
    cell = _described(source, target, sssom_format.relation_of(record), record)
    if cell and not 0 <= cell.confidence <= 1:
        raise ValueError(f"the confidence {record['confidence']!r} is out of range; write one from 0 to 1")
    return cell


def _described(
    source: str, target: str, relation: str | None, record: dict[str, str]
) -> Correspondence | None:
    if relation is None:
        return None
    justification = record.get("justification", "").replace("/", ":").rpartition(":")[2]
    return Correspondence(
        source,
        target,
        relation,
        parse_confidence(record.get("confidence", "")),
        " ".join(restore_text(record.get("source_label", "")).split()),
        " ".join(restore_text(record.get("target_label", "")).split()),
        KIND_BY_SPELLING.get(record.get("source_type", "").lower(), ""),
        "" if justification == sssom_format.UNSPECIFIED else justification,
    )


def _identifier(cell: str, column: str) -> str:
    if cell.startswith("<") and cell.endswith(">"):
        cell = cell[1:-1]
    if not _IDENTIFIER.fullmatch(cell):
        found = f"{cell[:60]!r} is not an identifier" if cell else "is empty"
        raise ValueError(f"the {column} {found}; correct or remove the row")
    return cell


def _read_headless(rows: list[Row], name: str) -> Iterator[Correspondence | None]:
    """LogMap's files. Rows above the first IRI are titles."""
    first = next((place for place, row in enumerate(rows) if any(map(is_full_iri, row.cells[:2]))), None)
    if first is None or len(rows[first].cells) < 2:
        raise InputError(
            f"{name}: it is no alignment: found neither XML, nor a header with subject_id or SrcEntity,"
            " nor rows of two IRIs; give Alignment RDF, SSSOM, Bio-ML TSV, or LogMap's or AML's text output"
        )
    if first and len(rows[first - 1].cells) >= len(rows[first].cells) > 2:
        raise InputError(
            f"{name}: line {rows[first - 1].line}: these column titles are unknown;"
            " use SrcEntity, TgtEntity, Score and Relation"
        )
    for row in rows[first:]:
        with at_line(name, row):
            yield _plain_cell(_headless_record(row.cells))


def _headless_record(cells: list[str]) -> dict[str, str]:
    """Two IRIs, with or without a label after each, then any of a relation, a confidence and a kind."""
    fields = ["source", "target"]
    if len(cells) > 4 and is_full_iri(cells[2]) and not is_full_iri(cells[1]) and known_relation(cells[4]):
        fields = ["source", "source_label", "target", "target_label"]
    record = dict(zip(fields, [*cells, ""], strict=False))
    for cell in filter(None, cells[len(fields) :]):
        field = _field_of(cell)
        if not field or field in record:
            raise ValueError(f"cannot tell what {cell[:60]!r} is; add a header that names the columns")
        record[field] = cell
    return record


def _field_of(cell: str) -> str:
    if cell.lower() in KIND_BY_SPELLING:
        return "source_type"
    if known_relation(cell):
        return "relation"
    return "confidence" if re.match(r"'?[-+.,]?\d", cell) else ""


def _aml_ontology(table: Table, side: str) -> str:
    found = (re.match(rf"{side} ontology:\W*(\S+)", line, re.IGNORECASE) for line in table.comments)
    return next((match[1] for match in found if match), "")


def write_bio_ml(alignment: Alignment) -> Iterator[str]:
    """Subsumptions get a fourth column, which Bio-ML's scorer passes over."""
    width = 3 if all(cell.relation == "=" for cell in alignment) else 4
    yield format_row(("SrcEntity", "TgtEntity", "Score", "Relation")[:width])
    for cell in alignment:
        yield format_row((cell.source, cell.target, str(cell.confidence), cell.relation)[:width])
