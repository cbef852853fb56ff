"""Writing SSSOM that a validating reader accepts, row for row."""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

import yaml

from matcher.alignment.correspondence import Correspondence, MappingSet
from matcher.alignment.formats.columns import is_full_iri
from matcher.alignment.formats.sssom.prefixes import choose_curies
from matcher.alignment.formats.sssom.reading import relation_of
from matcher.alignment.formats.sssom.slots import (
    BUILT_IN_PREFIXES,
    COLUMNS,
    ENTITY_TYPES,
    JUSTIFICATIONS,
    LITERAL,
    PREDICATES,
    REFERENCES,
    UNSPECIFIED,
    UNSPECIFIED_LICENSE,
)
from matcher.core.tables import format_row

USUAL_COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "predicate_modifier", "object_id", "object_label"),
    *("mapping_justification", "confidence"),
)
_URI = r"[A-Za-z][\w+.-]*:[!#-;=?-Z_a-z~]+"
_FORMS = {
    slot: re.compile(form)
    for slots, form in {
        "subject_type object_type predicate_type": "|".join(ENTITY_TYPES),
        "mapping_date publication_date review_date": r"\d{4}-\d\d-\d\d",
        "similarity_score reviewer_agreement": r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?",
        "mapping_cardinality": "[01n]:[01n]",
        "license mapping_provider": _URI,
        "see_also": rf"{_URI}(\|{_URI})*",
    }.items()
    for slot in slots.split()
}
_JUSTIFICATIONS = {term.lower(): term for term in JUSTIFICATIONS}
_WOULD_BE_PREFIX = re.compile(r"([A-Za-z_][\w.-]{0,99}):")


class _Dumper(yaml.SafeDumper):
    """It keeps each text on one line, where nothing can be taken for a slot or a remark."""

    def analyze_scalar(self, scalar: str) -> yaml.emitter.ScalarAnalysis:
        analysis: yaml.emitter.ScalarAnalysis = super().analyze_scalar(scalar)
        analysis.allow_single_quoted &= not analysis.multiline
        return analysis

    def ignore_aliases(self, data: Any) -> bool:
        return True


def write_sssom(mappings: MappingSet) -> Iterator[str]:
    """Give the text of an SSSOM file. Equal mappings give equal text.

    :param mappings: Unless their metadata has one, the set's identifier is derived from the content.
    """
    mappings = mappings.with_provenance()
    rows = [_row(cell) for cell in mappings]
    metadata = dict(mappings.metadata)
    curies, prefixes = choose_curies(set(_iris([metadata, *rows])), mappings.prefixes)
    # Categories and extension slots may hold CURIEs too, which are kept as text.
    mentioned = set(_WOULD_BE_PREFIX.findall(str([metadata, *(cell.slots for cell in mappings)])))
    prefixes = {
        prefix: mappings.prefixes[prefix] for prefix in mentioned & mappings.prefixes.keys()
    } | prefixes
    curie_map = {prefix: prefixes[prefix] for prefix in sorted(prefixes.keys() - BUILT_IN_PREFIXES.keys())}
    used = {slot for row in rows for slot in row}
    columns = [*USUAL_COLUMNS, *(slot for slot in COLUMNS if slot in used and slot not in USUAL_COLUMNS)]
    columns += sorted(used.difference(COLUMNS))
    table = "".join(
        format_row(_compress(slot, row.get(slot, ""), curies) for slot in columns) for row in rows
    )
    digest = hashlib.sha256(f"{curie_map}{table}".encode()).hexdigest()
    header = {
        "curie_map": curie_map,
        "mapping_set_id": f"https://w3id.org/sssom/mappings/{digest[:32]}",
        "license": UNSPECIFIED_LICENSE,
    } | {slot: _compress(slot, value, curies) for slot, value in metadata.items()}
    text = yaml.dump(header, Dumper=_Dumper, allow_unicode=True, width=math.inf)
    remarks = (
        " ".join("".join(filter(str.isprintable, word)) for word in each.split()) for each in mappings.remarks
    )
    yield "".join(f"# # {remark}\n" for remark in remarks)
    yield "".join(f"#{line}\n" for line in text.rstrip("\n").split("\n"))
    yield format_row(columns)
    yield table


def _row(cell: Correspondence) -> dict[str, str]:
    """The text of each slot, with full IRIs. A value that SSSOM forbids moves to the slot `other`."""
    row = {slot: text for slot, text in cell.slots if text}
    row |= _predicate(cell)
    invalid = {slot: row.pop(slot) for slot in list(row) if not _is_valid(slot, row[slot])}
    justification = _JUSTIFICATIONS.get(cell.justification.lower(), UNSPECIFIED)
    if cell.justification and cell.justification.lower() not in _JUSTIFICATIONS:
        invalid["mapping_justification"] = cell.justification
    if "predicate_id" in invalid:
        row |= _usual_predicate(cell.relation)
    if invalid:
        moved = [f"{slot}={part}" for slot, text in sorted(invalid.items()) for part in text.split("|")]
        row["other"] = "|".join(filter(None, [row.get("other"), *moved]))
    for side, iri, label in (
        ("subject", cell.source, cell.source_label),
        ("object", cell.target, cell.target_label),
    ):
        row[f"{side}_label"] = " ".join(label.split())
        row |= {f"{side}_id": iri} if iri else {f"{side}_type": LITERAL}
    unstated = cell.confidence == 1 and ("confidence", "") in cell.slots
    row["confidence"] = "" if unstated else str(min(max(cell.confidence, 0.0), 1.0))
    return row | {"mapping_justification": f"semapv:{justification}"}


def _predicate(cell: Correspondence) -> dict[str, str]:
    """The row's own predicate, unless the relation has been changed since it was read."""
    own = {slot: cell.slot(slot) for slot in ("predicate_id", "predicate_modifier")}
    with suppress(ValueError):
        if cell.relation == "?" or relation_of(*own.values()) == cell.relation:
            return own
    return _usual_predicate(cell.relation)


def _usual_predicate(relation: str) -> dict[str, str]:
    prefix, _, local = PREDICATES.get(relation, PREDICATES["~"]).partition(":")
    negated = relation in ("!=", "?")
    return {"predicate_id": BUILT_IN_PREFIXES[prefix] + local, "predicate_modifier": "Not" * negated}


def _is_valid(slot: str, text: str) -> bool:
    if slot in REFERENCES:
        return all(map(is_full_iri, text.split("|")))
    if slot in _FORMS and slot.endswith("_date"):
        try:
            date.fromisoformat(text)
        except ValueError:
            return False
    return slot not in _FORMS or bool(_FORMS[slot].fullmatch(text))


def _iris(records: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for record in records:
        for slot in record.keys() & REFERENCES:
            value = record[slot]
            if slot in ("subject_id", "object_id") and isinstance(value, str):
                yield value
            else:
                parts = value if isinstance(value, list) else str(value).split("|")
                yield from (part for part in parts if isinstance(part, str) and is_full_iri(part))


def _compress(slot: str, value: Any, curies: Mapping[str, str]) -> Any:
    if slot in REFERENCES and isinstance(value, list):
        return [_compress(slot, item, curies) for item in value]
    if slot in REFERENCES and isinstance(value, str):
        return curies.get(value) or "|".join(curies.get(part, part) for part in value.split("|"))
    return value
