"""Reading an alignment in any format, recognised by its content."""

import codecs
import re
from os import PathLike
from pathlib import Path

from matcher.alignment.correspondence import MappingSet
from matcher.alignment.formats.rdf import read_rdf
from matcher.alignment.formats.tables import read_mapping_table
from matcher.core.files import local_path
from matcher.errors import InputError

# A table may open with an IRI in angle brackets, which is no XML tag.
_XML = re.compile(rb"<([?!]|[\w.:-]+(\s|/?>))")
_OTHER_CONTENT = {
    rb"(<\?xml[^>]*>\s*)?<(!doctype\s+)?html": "it is a web page; download the raw file",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "it is a workbook or an archive; save the table as TSV or CSV",
    rb"\x1f\x8b|BZh\d|\xfd7zXZ": "it is compressed; unpack it first",
    rb"(@prefix|prefix)\s+[\w.-]*:\s*<|@base\s": "it is Turtle; give Alignment RDF as XML, or a table",
    rb"\Z": "it is empty; give a file of mappings",
}


def read_mapping_set(
    source: str | PathLike[str] | bytes, *, name: str | None = None, skip_faulty_cells: bool = False
) -> MappingSet:
    """Read a file in any supported format.

    :param source: A path, a `file:` URL or a file's bytes.
    :param name: What messages call it.
    :param skip_faulty_cells: In Alignment RDF, warn of a cell that cannot be read, and go on.
    """
    if isinstance(source, bytes):
        return _recognise(source, name or "the alignment", None, skip_faulty_cells)
    name = name or str(source)
    if re.match("https?:/", str(source), re.IGNORECASE):
        raise InputError(f"{name}: only local files are read; download it first")
    path = local_path(source)
    return _recognise(read_file(path, name), name, path, skip_faulty_cells)


def read_file(path: Path, name: str) -> bytes:
    """Give a file's bytes, or raise an `InputError`.

    :param path: Where it is.
    :param name: What messages call it.
    """
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{name}: cannot read it ({error.strerror}); check the path") from error


def _recognise(data: bytes, name: str, path: Path | None, skip_faulty_cells: bool) -> MappingSet:
    content = data.removeprefix(codecs.BOM_UTF8).lstrip()
    # Without its mark and NULs, the opening of UTF-16 XML reads as ASCII.
    opening = content[:1000].lstrip(codecs.BOM_UTF16).replace(b"\0", b"").lstrip()
    for pattern, fault in _OTHER_CONTENT.items():
        if re.match(pattern, opening, re.IGNORECASE):
            raise InputError(f"{name}: {fault}")
    if _XML.match(opening):
        return read_rdf(
            content if opening.startswith(b"<?xml") else data, name, skip_faulty_cells=skip_faulty_cells
        )
    return read_mapping_table(data, name, path)
