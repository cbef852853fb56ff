"""Choosing an output format by suffix, and writing it."""

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from matcher.alignment.bridge_formats import write_owl_turtle, write_owl_xml, write_skos
from matcher.alignment.model import Alignment
from matcher.alignment.rdf_format import write_rdf
from matcher.alignment.sssom_format import PREDICATES, write_sssom
from matcher.alignment.table_formats import write_bio_ml
from matcher.alignment.values import SKOS_MATCHES
from matcher.core.files import check_writable, is_stream, replacing
from matcher.errors import InputError


class Format(NamedTuple):
    write: Callable[[Alignment], Iterator[str]]
    relations: Collection[str]
    """Those that it can state."""


_RDF = Format(write_rdf, (*PREDICATES, "?"))
FORMATS = {  # A suffix comes before any shorter one that it ends with.
    "rdf": _RDF,
    "xml": _RDF,
    "sssom.tsv": Format(write_sssom, PREDICATES),
    "tsv": Format(write_bio_ml, ("=", "<", ">")),
    "owl": Format(write_owl_xml, SKOS_MATCHES),
    "skos.ttl": Format(write_skos, SKOS_MATCHES),
    "ttl": Format(write_owl_turtle, SKOS_MATCHES),
}


def check_output(path: str | os.PathLike[str]) -> None:
    """Refuse, before a long run, a path that `write_alignment` would refuse after it."""
    _suffix_of(Path(path))
    check_writable(path)


def write_alignment(alignment: Alignment, path: str | os.PathLike[str]) -> None:
    check_output(path)
    chunks = _chunks(alignment, _suffix_of(Path(path)), str(path))
    with replacing(Path(path)) as file:
        file.writelines(chunks)


def serialise(alignment: Alignment, suffix: str) -> bytes:
    if suffix not in FORMATS:
        raise InputError(f"there is no format {suffix!r}; choose from {', '.join(FORMATS)}")
    return b"".join(_chunks(alignment, suffix, "the alignment"))


def _chunks(alignment: Alignment, suffix: str, name: str) -> Iterator[bytes]:
    write, relations = FORMATS[suffix]
    if lost := sorted({cell.relation for cell in alignment}.difference(relations)):
        raise InputError(f"{name}: a .{suffix} file cannot state the relation {lost[0]}; write .rdf")
    return map(str.encode, write(alignment))


def _suffix_of(path: Path) -> str:
    for suffix in FORMATS:
        if path.name.lower().endswith(f".{suffix}"):
            return suffix
    if is_stream(path):
        return "rdf"
    raise InputError(f"{path}: its suffix names no format; end it in one of .{', .'.join(FORMATS)}")
