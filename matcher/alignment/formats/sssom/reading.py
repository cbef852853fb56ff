"""From the rows of an SSSOM table to correspondences, losing no column."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from matcher.alignment.correspondence import NO_TERM_FOUND, Correspondence, MappingSet
from matcher.alignment.formats.columns import identifier_pairs, identifiers, read_columns, records
from matcher.alignment.formats.sssom.header import Header, read_header
from matcher.alignment.formats.sssom.slots import COLUMNS, LITERAL, PREDICATES, REFERENCES, UNSPECIFIED
from matcher.alignment.formats.values import KIND_BY_SPELLING, known_relation, parse_confidence, plain_label
from matcher.core.tables import Row, at_line, column_key, restore_text
from matcher.errors import InputError
from matcher.ontology.vocabulary import OWL, SKOS

_SLOT_BY_KEY = {column_key(slot): slot for slot in COLUMNS}
_SLOT_BY_FIELD = {
    "source": "subject_id",
    "target": "object_id",
    "source_label": "subject_label",
    "target_label": "object_label",
    "source_type": "subject_type",
    "confidence": "confidence",
    "justification": "mapping_justification",
}
_HEADER_DEFAULTS = ("predicate_id", "predicate_modifier", "mapping_justification", "confidence")
"""The standard keeps these in the rows, but people write them once, in the header."""
_NO_MATCH = "noMatch"
"""The predicate with which early files say what `sssom:NoTermFound` says now."""


def read_sssom(comments: list[str], titles: Row, body: list[Row], name: str, path: Path | None) -> MappingSet:
    """Read an SSSOM table.

    :param comments: What follows the `#` of each comment line.
    :param titles: The row of column titles.
    :param body: The rows under it.
    :param name: What messages call the table.
    :param path: Where it lies, if anywhere: its metadata may lie beside it.
    """
    header = read_header(comments, name, path)
    columns = _columns(titles, name)
    defaults = {slot: str(header.metadata.pop(slot)) for slot in _HEADER_DEFAULTS if slot in header.metadata}
    defaults |= {slot: LITERAL for slot in ("subject_type", "object_type") if _is_literal(header, slot)}
    for slot in ("subject_id", "predicate_id", "object_id"):
        if not {slot, slot.replace("_id", "_type")} & {*columns, *defaults}:
            raise InputError(f"{name}: line {titles.line}: the header has no {slot} column; add it")
    cells: list[Correspondence] = []
    for row, record in records(titles, body, name, columns):
        with at_line(name, row):
            cells += _correspondences(
                defaults | {slot: text for slot, text in record.items() if text}, header
            )
    return MappingSet(
        tuple(cells), metadata=header.metadata, prefixes=header.prefixes, remarks=tuple(header.remarks)
    )


def _is_literal(header: Header, slot: str) -> bool:
    return str(header.metadata.get(slot)).lower() == LITERAL


def _columns(titles: Row, name: str) -> dict[str, int]:
    """The place of every column: by its slot, or else by its own title."""
    fields = read_columns(titles, name)
    columns = {_SLOT_BY_FIELD[field]: place for field, place in fields.items() if field in _SLOT_BY_FIELD}
    taken = set(columns.values())
    for place, title in enumerate(titles.cells):
        if place not in taken:
            slot = _SLOT_BY_KEY.get(column_key(title), " ".join(restore_text(title).split()))
            columns[slot if slot and slot not in columns else f"{slot or 'column'}_{place + 1}"] = place
    return columns


def _correspondences(record: dict[str, str], header: Header) -> Iterator[Correspondence]:
    """One for each pair of the identifiers in the row. What the fields take is popped from the record."""
    if record.get("predicate_id") == _NO_MATCH:
        record |= {"predicate_id": PREDICATES["="], "object_id": NO_TERM_FOUND}
    sources, targets = _entities(record, "subject", header), _entities(record, "object", header)
    relation = relation_of(record.get("predicate_id", ""), record.get("predicate_modifier", ""))
    _pop_implied_predicate(record, relation, header)
    confidence = parse_confidence(stated := record.pop("confidence", ""))
    if not 0 <= confidence <= 1:
        raise ValueError(f"the confidence {stated!r} is out of range; write one from 0 to 1")
    left, right = (plain_label(record.pop(f"{side}_label", "")) for side in ("subject", "object"))
    kind = KIND_BY_SPELLING.get(record.get("subject_type", "").lower(), "")
    justification = read_justification(record.pop("mapping_justification", ""))
    slots = {
        slot: header.expand_leniently(text) if slot in REFERENCES else restore_text(text)
        for slot, text in record.items()
    }
    rest = tuple(sorted((slots if stated else slots | {"confidence": ""}).items()))
    for source, target in identifier_pairs(sources, targets):
        yield Correspondence(source, target, relation, confidence, left, right, kind, justification, rest)


def _entities(record: dict[str, str], side: str, header: Header) -> list[str]:
    if record.get(f"{side}_type", "").lower() == LITERAL:
        if f"{side}_label" not in record:
            raise ValueError(f"the {side} is a literal, but {side}_label is empty; correct or remove the row")
        del record[f"{side}_type"]
        return [""]
    return [header.expand(curie) for curie in identifiers(record.pop(f"{side}_id", ""), f"{side}_id")]


def _pop_implied_predicate(record: dict[str, str], relation: str, header: Header) -> None:
    """Leave the predicate in the record only if the relation alone would be written otherwise."""
    negated = bool(record.pop("predicate_modifier", ""))
    usual = header.expand_leniently(PREDICATES.get(relation, ""))
    if header.expand_leniently(record["predicate_id"]) == usual and negated == (relation == "!="):
        del record["predicate_id"]
    elif negated:
        record["predicate_modifier"] = "Not"


def read_justification(text: str) -> str:
    """Give the SEMAPV term in a cell, or nothing if it is unspecified.

    :param text: A CURIE, an IRI or a bare term.
    """
    term = text.replace("/", ":").rpartition(":")[2]
    return "" if term == UNSPECIFIED else term


def relation_of(predicate: str, modifier: str) -> str:
    """Give the relation that a row states, or raise a ValueError.

    :param predicate: A CURIE or an IRI.
    :param modifier: `Not`, or nothing.

    >>> relation_of("skos:exactMatch", "Not"), relation_of("skos:broadMatch", "Not")
    ('!=', '?')
    """
    relation = known_relation(predicate)
    # Any property may be a predicate, but an unknown one from SKOS or OWL is a slip of the hand.
    if not relation and (":" not in predicate or predicate.lower().startswith(("skos:", "owl:", SKOS, OWL))):
        raise ValueError(f"the predicate_id {predicate[:60]!r} is unknown; write one such as skos:exactMatch")
    if not modifier:
        return relation or "~"
    if modifier.lower() != "not":
        raise ValueError(f"the predicate_modifier {modifier[:60]!r} is unknown; write Not, or nothing")
    # Denying, say, a broader match leaves equivalence open.
    return "!=" if relation == "=" or predicate.lower().endswith(("closematch", "subclassof")) else "?"
