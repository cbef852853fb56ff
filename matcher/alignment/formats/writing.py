"""Choosing an output format by suffix, and writing it."""

import logging
import os
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from matcher.alignment.correspondence import MappingSet
from matcher.alignment.formats.bridges import write_owl_turtle, write_owl_xml, write_skos
from matcher.alignment.formats.rdf import write_rdf
from matcher.alignment.formats.sssom.slots import PREDICATES
from matcher.alignment.formats.sssom.writing import write_sssom
from matcher.alignment.formats.tables import write_bio_ml
from matcher.alignment.formats.values import SKOS_MATCHES
from matcher.core.files import check_writable, is_stream, local_path, replacing
from matcher.errors import InputError


class Format(NamedTuple):
    """How one kind of file is written."""

    write: Callable[[MappingSet], Iterator[str]]
    relations: Collection[str]
    """Those that it can state."""


_RDF = Format(write_rdf, (*PREDICATES, "?"))
FORMATS = {  # A suffix comes before any shorter one that it ends with.
    "rdf": _RDF,
    "xml": _RDF,
    "sssom.tsv": Format(write_sssom, PREDICATES),
    "tsv": Format(write_bio_ml, SKOS_MATCHES),
    "owl": Format(write_owl_xml, SKOS_MATCHES),
    "skos.ttl": Format(write_skos, SKOS_MATCHES),
    "ttl": Format(write_owl_turtle, SKOS_MATCHES),
}


def check_output(path: str | os.PathLike[str]) -> None:
    """Refuse, before a long run, a path that `write_mapping_set` would refuse after it.

    :param path: Its suffix names the format.
    """
    _suffix_of(local_path(path))
    check_writable(local_path(path))


def write_mapping_set(
    alignment: MappingSet, path: str | os.PathLike[str], default: str | None = None
) -> None:
    """Write a file. A failure leaves an earlier file whole.

    :param alignment: The correspondences to write.
    :param path: Its suffix names the format.
    :param default: The format for a suffix that names none.
    """
    place = local_path(path)
    suffix = _suffix_of(place, default)
    check_writable(place)
    chunks = _chunks(alignment, suffix, str(path))
    with replacing(place) as file:
        file.writelines(chunks)


def serialise(alignment: MappingSet, suffix: str) -> bytes:
    """Give the bytes of a file.

    :param alignment: The correspondences to write.
    :param suffix: A key of `FORMATS`.
    """
    return b"".join(_chunks(alignment, suffix, "the alignment"))


def _chunks(alignment: MappingSet, suffix: str, name: str) -> Iterator[bytes]:
    if suffix not in FORMATS:
        raise InputError(f"there is no format {suffix!r}; choose from {', '.join(FORMATS)}")
    write, relations = FORMATS[suffix]
    others = tuple(cell for cell in alignment if not cell.needs_sssom)
    if lost := sorted({cell.relation for cell in others}.difference(relations)):
        raise InputError(f"{name}: a .{suffix} file cannot state the relation {lost[0]}; write .rdf")
    if write is not write_sssom and (left_out := len(alignment) - len(others)):
        logging.getLogger(__name__).warning(
            "%s: left out %d rows that state no match, map a literal or deny a mere relation;"
            " a .sssom.tsv file keeps them",
            name,
            left_out,
        )
        alignment = replace(alignment, correspondences=others)
    return map(str.encode, write(alignment))


def _suffix_of(path: Path, default: str | None = None) -> str:
    for suffix in FORMATS:
        if path.name.lower().endswith(f".{suffix}"):
            return suffix
    if default or is_stream(path):
        return default or "rdf"
    raise InputError(f"{path}: its suffix names no format; end it in one of .{', .'.join(FORMATS)}")
