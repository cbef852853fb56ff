"""Tables of mappings: SSSOM, Bio-ML's TSV, and the text outputs of AML and LogMap."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from matcher.alignment.correspondence import Correspondence, MappingSet
from matcher.alignment.formats.columns import (
    IDENTIFIER,
    find_header,
    identifier_pairs,
    identifiers,
    is_full_iri,
    read_columns,
    records,
)
from matcher.alignment.formats.sssom.reading import read_justification, read_sssom, relation_of
from matcher.alignment.formats.values import (
    KIND_BY_SPELLING,
    SKOS_MATCHES,
    known_relation,
    parse_confidence,
    parse_relation,
    plain_label,
)
from matcher.core.tables import Row, Table, at_line, column_key, format_row, read_table
from matcher.errors import InputError
from matcher.ontology.vocabulary import SKOS

# AML keeps a reviewer's verdict in the Status column.
_REJECTED = ("-", "incorrect", "rejected")
_NOT_REJECTED = ("", "+", "?", "!", "correct", "accepted", "unknown", "unrevised", "flagged")


def read_mapping_table(data: bytes, name: str, path: Path | None) -> MappingSet:
    """Read any table of mappings.

    :param data: The file's bytes.
    :param name: What messages call it.
    :param path: Where it lies, if anywhere: SSSOM may keep its metadata beside it.
    """
    table = read_table(data, name)
    place = find_header(table.rows, name)
    if place is None:
        return MappingSet(tuple(_read_headless(table.rows, name)))
    header = table.rows[place]
    columns = read_columns(header, name)
    mistaken = _false_comments(table, header, columns)
    body = sorted(table.rows[place + 1 :] + mistaken)
    if "predicate" in columns or {"subjectid", "objectid"} & set(map(column_key, header.cells)):
        lines = {row.line for row in mistaken}
        titles = ["#" + " ".join(row.cells) for row in table.rows[:place]]
        comments = [
            text for text, row in zip(table.comments, table.commented, strict=True) if row.line not in lines
        ]
        return read_sssom(titles + comments, header, body, name, path)
    for side, title in {"source": "SrcEntity", "target": "TgtEntity"}.items():
        if side not in columns:
            raise InputError(f"{name}: line {header.line}: the header has no {title} column; add it")
    cells: list[Correspondence] = []
    for row, record in records(header, body, name, columns):
        with at_line(name, row):
            cells += _plain_cells(record)
    return MappingSet(tuple(cells), _aml_ontology(table, "source"), _aml_ontology(table, "target"))


def _false_comments(table: Table, header: Row, columns: dict[str, int]) -> list[Row]:
    """Mappings whose first filled cell is free text that begins with `#`."""
    places = [columns[side] for side in ("source", "target") if side in columns]

    def is_mapping(row: Row) -> bool:
        named = [cell for place in places for cell in row.cells[place : place + 1] if cell]
        return row.line > header.line and bool(named) and all(map(IDENTIFIER.fullmatch, named))

    return list(filter(is_mapping, table.commented))


def _plain_cells(record: dict[str, str]) -> Iterator[Correspondence]:
    """One for each pair of the identifiers in the row."""
    sources, targets = identifiers(record["source"], "source"), identifiers(record["target"], "target")
    relation = parse_relation(record.get("relation", ""))
    status = record.get("status", "").removeprefix("'").lower()
    if status not in (*_REJECTED, *_NOT_REJECTED):
        raise ValueError(f"the status {status[:60]!r} is unknown; write + (correct), - (incorrect) or ?")
    modifier = "Not" if status in _REJECTED else record.get("modifier", "")
    cell = Correspondence(
        "",
        "",
        relation_of(relation, modifier),
        parse_confidence(record.get("confidence", "")),
        plain_label(record.get("source_label", "")),
        plain_label(record.get("target_label", "")),
        KIND_BY_SPELLING.get(record.get("source_type", "").lower(), ""),
        read_justification(record.get("justification", "")),
    )
    if modifier and cell.relation == "?":
        denied = SKOS + SKOS_MATCHES.get(relation, SKOS_MATCHES["~"])
        cell = cell.with_slots(predicate_id=denied, predicate_modifier="Not")
    for source, target in identifier_pairs(sources, targets):
        yield cell._replace(source=source, target=target)


def _read_headless(rows: list[Row], name: str) -> Iterator[Correspondence]:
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
            yield from _plain_cells(_headless_record(row.cells))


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


def write_bio_ml(alignment: MappingSet) -> Iterator[str]:
    """Give the text of Bio-ML's TSV.

    Relations other than equivalence get a fourth column, which Bio-ML's scorer passes over.

    :param alignment: The correspondences to write.
    """
    width = 3 if all(cell.relation == "=" for cell in alignment) else 4
    yield format_row(("SrcEntity", "TgtEntity", "Score", "Relation")[:width])
    for cell in alignment:
        yield format_row((cell.source, cell.target, str(cell.confidence), cell.relation)[:width])
