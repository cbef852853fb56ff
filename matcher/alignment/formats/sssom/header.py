"""Reading SSSOM's YAML header, one entry at a time, so that a flaw in one costs no other."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from matcher.alignment.formats.columns import is_full_iri
from matcher.alignment.formats.sssom.slots import BUILT_IN_PREFIXES, REFERENCES
from matcher.alignment.iris import checked_namespace
from matcher.errors import InputError

_ENTRY = re.compile(r"( *)(curie_map(?= *:)|\w+(?= *:(?:\s|$))) *:", re.IGNORECASE)
_WITH_PLAIN_VALUE = re.compile(r"""[^:]*: +([^\s"'{\[|>#]|(["']).*\2\s*$)""")
_DEEPEST_VALUE = 4


class Header(NamedTuple):
    """The `curie_map`, the other slots, and the lines that are neither."""

    prefixes: dict[str, str]
    metadata: dict[str, Any]
    remarks: list[str]

    def expand(self, curie: str) -> str:
        """Give the IRI of a CURIE, or raise a ValueError.

        :param curie: A CURIE with a declared prefix, or a full IRI.
        """
        prefix, colon, local = curie.partition(":")
        namespace = self.prefixes.get(prefix, BUILT_IN_PREFIXES.get(prefix))
        if colon and namespace is not None:
            return checked_namespace(namespace) + local
        if is_full_iri(curie):
            return curie
        raise ValueError(
            f"the prefix {prefix!r} is not declared; add it to the curie_map in the # lines above the header,"
            " or in a .sssom.yml file of the same name"
        )

    def expand_leniently(self, value: Any) -> Any:
        """Expand the CURIEs of an optional slot, and leave all else as it is.

        :param value: Text, in which `|` separates values, or a list of such.
        """
        if isinstance(value, list):
            return [self.expand_leniently(item) for item in value]
        if not isinstance(value, str):
            return value
        if "|" in value:
            return "|".join(self.expand_leniently(item.strip()) for item in value.split("|"))
        try:
            return self.expand(value)
        except ValueError:
            return value


def read_header(comments: list[str], name: str, path: Path | None) -> Header:
    """Read the comment lines and, unless they have a `curie_map`, a metadata file beside the table.

    :param comments: What follows the `#` of each comment line.
    :param name: What messages call the table.
    :param path: Where the table lies, if anywhere.
    """
    entries = list(_entries(comments))
    if all(slot != "curie_map" for slot, _ in entries) and path and (beside := _metadata_file(path)):
        name = str(beside)
        try:
            entries += _entries(beside.read_text(encoding="utf-8-sig").splitlines())
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"{name}: cannot read it ({error}); save it as readable UTF-8 text") from error
    header = Header({}, {}, [])
    for slot, text in entries:
        if slot == "curie_map":
            for prefix, namespace in _parse_prefixes(text, name):
                if header.prefixes.setdefault(prefix, namespace) != namespace:
                    raise InputError(
                        f"{name}: curie_map gives the prefix {prefix!r} two meanings; rename one"
                    )
        elif not slot or header.metadata.setdefault(slot, value := _parse_value(text)) != value:
            header.remarks.append(text)
    for slot in header.metadata.keys() & REFERENCES:
        header.metadata[slot] = header.expand_leniently(header.metadata[slot])
    return header


def _metadata_file(path: Path) -> Path | None:
    stem = path.stem.removesuffix(".sssom")
    beside = (path.with_name(stem + end) for end in (".sssom.yml", ".sssom.yaml", ".yml", ".yaml"))
    return next((file for file in beside if file.is_file()), None)


def _entries(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each slot with its lines of YAML, and each other line under no slot."""
    slot, body = "", list[str]()
    for line in filter(str.strip, lines):
        is_comment = line.lstrip().startswith("#")
        if slot and not is_comment and _continues(body, line):
            body.append(line)
        elif not is_comment and (entry := _ENTRY.match(line)):
            if slot:
                yield slot, textwrap.dedent("\n".join(body))
            slot, body = entry[2].lower(), [line]
        else:
            yield "", line.lstrip("# ")
    if slot:
        yield slot, textwrap.dedent("\n".join(body))


def _continues(body: list[str], line: str) -> bool:
    """Whether a line belongs to an entry. Someone's `# note`, with its one space, does not."""
    depth, text = _indent(line) - _indent(body[0]), line.lstrip()
    if text.lower().startswith("curie_map:"):
        return False
    if _WITH_PLAIN_VALUE.match(body[0]):
        return depth > 1 and not _ENTRY.match(line)
    if text[0] in "}]" or (depth >= 0 and text.startswith("- ")):
        return True
    return depth > 0 and (len(body) == 1 or _indent(line) >= _indent(body[1]) > _indent(body[0]) or depth > 1)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _parse_value(entry: str) -> Any:
    """What is not plain YAML is kept as text. That includes aliases, which could fill the memory."""
    try:
        depth = 0
        for event in yaml.parse(entry, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or depth > _DEEPEST_VALUE:
                raise ValueError(entry)
        [value] = yaml.load(entry, yaml.BaseLoader).values()
    except (yaml.YAMLError, AttributeError, ValueError):
        return " ".join(entry.partition(":")[2].split())
    return value


def _parse_prefixes(entry: str, name: str) -> list[tuple[str, str]]:
    """Composed, not loaded: a repeated prefix stays visible, and one named `NO` stays text."""
    fault = f"{name}: its curie_map is not a YAML map; write one indented `prefix: IRI` on each line"
    try:
        document: Any = yaml.compose(entry, yaml.BaseLoader)
        pairs = [(key.value, value.value) for key, value in document.value[0][1].value]
    except (yaml.YAMLError, RecursionError, AttributeError, TypeError, ValueError, IndexError) as error:
        raise InputError(fault) from error
    if not all(isinstance(part, str) for pair in pairs for part in pair):
        raise InputError(fault)
    return pairs
