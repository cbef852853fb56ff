"""Finding the header of a table of mappings, and reading the rows under it by column."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from matcher.core.tables import Row, at_line, column_key
from matcher.errors import InputError

# SSSOM's titles come first, then Bio-ML's, AML's and the plain words.
_TITLES = {
    "source": "subjectid srcentity sourceuri entity1uri sourceiri entity1 source",
    "target": "objectid tgtentity targeturi entity2uri targetiri entity2 target",
    "predicate": "predicateid",
    "modifier": "predicatemodifier",
    "relation": "relation relationship",
    "confidence": "confidence score similarity measure",
    "source_label": "subjectlabel sourcelabel",
    "target_label": "objectlabel targetlabel",
    "source_type": "subjecttype kind",
    "target_type": "objecttype",
    "justification": "mappingjustification justification",
    "status": "status",
    "candidates": "tgtcandidates",
}
_FIELDS = {title: field for field, titles in _TITLES.items() for title in titles.split()}
_CURIE = re.compile(r"[A-Za-z][\w.-]*:\S+")
_FULL_IRI = re.compile(r"<?([a-z][a-z0-9+.-]*:/|urn:)", re.IGNORECASE)
_LIST_SEPARATOR = r"(?<![|;,\s])[|;,\s]+"
_BEFORE_IRI = re.compile(rf"{_LIST_SEPARATOR}(?=<?(?:https?://|urn:))")
_BEFORE_CURIE = re.compile(rf"{_LIST_SEPARATOR}(?=<?[A-Za-z][\w.-]*:\S)")
IDENTIFIER = re.compile(r"[\w.+-]+:[^\t\n]*")


def is_full_iri(cell: str) -> bool:
    """Tell whether a cell holds an IRI, and not a CURIE or plain text.

    :param cell: Its text.
    """
    return bool(_FULL_IRI.match(cell))


def find_header(rows: list[Row], name: str) -> int | None:
    """Give the header's place, if there is one: below any titles, and above the first row of two IRIs.

    :param rows: All the table's rows.
    :param name: What messages call the table.
    """
    for place, row in enumerate(rows):
        fields = {_FIELDS.get(column_key(cell)) for cell in row.cells}
        if fields & {"source", "target", "predicate"} and len(fields - {None}) > 1:
            _refuse_mappings_among_titles(rows[:place], name)
            return place
        if sum(map(is_full_iri, row.cells)) > 1:
            break
    return None


def _refuse_mappings_among_titles(titles: list[Row], name: str) -> None:
    """Sorting a sheet can move its header down."""
    for row in titles:
        if sum(bool(_CURIE.fullmatch(cell)) for cell in row.cells) > 1:
            raise InputError(
                f"{name}: line {row.line}: a mapping stands above the header; move the header up"
            )


def read_columns(header: Row, name: str) -> dict[str, int]:
    """Give the place of each field that a header names.

    :param header: The row of column titles.
    :param name: What messages call the table.
    """
    keys = [column_key(cell) for cell in header.cells]
    columns: dict[str, int] = {}
    with at_line(name, header):
        for title, field in _FIELDS.items():
            if keys.count(title) > 1:
                raise ValueError(f"two columns are titled {header.cells[keys.index(title)]!r}; remove one")
            if title in keys:
                columns.setdefault(field, keys.index(title))
        # Passing over this one would turn each rejected mapping into an accepted one.
        if "modifier" not in columns and (close := get_close_matches("predicatemodifier", keys, 1, 0.8)):
            raise ValueError(f"the column {header.cells[keys.index(close[0])]!r} must be predicate_modifier")
    return columns


def records(
    header: Row, rows: list[Row], name: str, columns: dict[str, int]
) -> Iterator[tuple[Row, dict[str, str]]]:
    """Give each row with its cells by field.

    :param header: The column titles. They may repeat, as they do in files that were joined.
    :param rows: The rows under it.
    :param name: What messages call the table.
    :param columns: The place of each field.
    """
    width = len(header.cells)
    for row in rows:
        if len(row.cells) > width:
            with at_line(name, row):
                raise ValueError(
                    f"it has {len(row.cells)} cells under {width} column titles;"
                    " title every column, and quote values that hold the separator"
                )
        if row.cells != header.cells:
            cells = row.cells + [""] * (width - len(row.cells))
            yield row, {field: cells[place] for field, place in columns.items()}


def identifiers(cell: str, column: str) -> list[str]:
    """Give the identifier in a cell, or each one of a list. Raise a ValueError if it holds none.

    :param cell: IRIs or CURIEs.
    :param column: What messages call the column.

    >>> identifiers("B:1|B:2", "object_id"), identifiers("<http://a#x,y>", "source")
    (['B:1', 'B:2'], ['http://a#x,y'])
    """
    # After an IRI only another IRI begins a new item, since `http://a/x,y:z` is one.
    separator = _BEFORE_IRI if is_full_iri(cell) else _BEFORE_CURIE
    items = [item[1:-1] if item[:1] + item[-1:] == "<>" else item for item in separator.split(cell)]
    if not all(map(IDENTIFIER.fullmatch, items)):
        found = f"{cell[:60]!r} is not an identifier" if cell else "is empty"
        raise ValueError(f"the {column} {found}; correct or remove the row")
    return items


def identifier_pairs(sources: list[str], targets: list[str]) -> list[tuple[str, str]]:
    """Pair a row's one identifier with each on its other side. Raise a ValueError if both are lists.

    :param sources: The identifiers in the source's cell.
    :param targets: Those in the target's.
    """
    if len(sources) > 1 and len(targets) > 1:
        raise ValueError("both sides list several identifiers; give each mapping a row of its own")
    return [(source, target) for source in sources for target in targets]
