"""Moving SSSOM's slots between the header and the rows, so that sets can be joined."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.formats.sssom.slots import PROPAGATED, UNSPECIFIED_LICENSE

_POOLED = ("creator_id", "creator_label", "extension_definitions", "mapping_set_source", "see_also")
_OF_ONE_SET = ("mapping_set_id", "mapping_set_version", "mapping_set_confidence", "publication_date")


def combine(alignments: Sequence[Alignment]) -> Alignment:
    """Make a new set of the rows of several, in which no row takes on what another's header says.

    :param alignments: Their creators are pooled, and their identifiers become the `mapping_set_source`.
        Licences that differ go into the rows. Of other slots and of prefixes, the first counts.

    >>> cell = Correspondence("http://a#1", "http://b#1")
    >>> dated = Alignment((cell,), metadata={"mapping_date": "2020-01-31"})
    >>> [row.slot("mapping_date") for row in combine([dated, Alignment((cell,))])]
    ['2020-01-31', '']
    """
    licences = {stated_licence(each) for each in alignments} - {""}
    to_rows = (*PROPAGATED, "license") if len(licences) > 1 else PROPAGATED
    cells: list[Correspondence] = []
    metadata: dict[str, Any] = {}
    prefixes: dict[str, str] = {}
    for alignment in alignments:
        header = {slot: value for slot, value in alignment.metadata.items() if value != UNSPECIFIED_LICENSE}
        shared = {slot: "|".join(map(str, _listed(header[slot]))) for slot in to_rows if slot in header}
        cells += (with_defaults(cell, shared) for cell in alignment) if shared else alignment
        if "mapping_set_id" in header:
            header["mapping_set_source"] = header["mapping_set_id"]
        for slot in sorted(header.keys() - {*to_rows, *_OF_ONE_SET}):
            if slot in _POOLED:
                pool = metadata.setdefault(slot, [])
                pool += [item for item in _listed(header[slot]) if item not in pool]
            else:
                metadata.setdefault(slot, header[slot])
        prefixes |= {prefix: space for prefix, space in alignment.prefixes.items() if prefix not in prefixes}
    first = alignments[0] if alignments else Alignment()
    return Alignment(tuple(cells), first.source_iri, first.target_iri, metadata=metadata, prefixes=prefixes)


def condense(alignment: Alignment, slots: Sequence[str]) -> Alignment:
    """Move to the header each slot that has one value in all the rows.

    :param alignment: Any alignment.
    :param slots: Those that may move.
    """
    texts = {slot: {cell.slot(slot) for cell in alignment} for slot in slots}
    shared = {slot: min(found) for slot, found in texts.items() if len(found) == 1 and "" not in found}
    cells = tuple(cell.with_slots(**dict.fromkeys(shared, "")) for cell in alignment)
    return replace(alignment, correspondences=cells, metadata={**alignment.metadata, **shared})


def with_defaults(cell: Correspondence, slots: Mapping[str, str]) -> Correspondence:
    """Fill the slots that a row leaves empty.

    :param cell: The row.
    :param slots: The text for each slot.
    """
    return cell.with_slots(**{slot: text for slot, text in slots.items() if not cell.slot(slot)})


def stated_licence(alignment: Alignment) -> str:
    """Give the licence in the header, or nothing if it is unspecified.

    :param alignment: Any alignment.
    """
    return str(alignment.metadata.get("license", "")).removeprefix(UNSPECIFIED_LICENSE)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
