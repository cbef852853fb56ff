"""A file's bytes, unpacked and within the limits."""

import bz2
import gzip
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader
from itertools import chain
from pathlib import PurePosixPath
from typing import IO

import numpy as np

from matcher.ontology.syntaxes import problems
from matcher.ontology.syntaxes.problems import Unreadable

SUFFIXES = (
    *(".owl", ".rdf", ".rdfs", ".xml", ".owx", ".ofn", ".omn", ".obo"),
    *(".ttl", ".n3", ".nt", ".nq", ".trig", ".json", ".jsonld"),
)
"""Only for picking ontologies out of an archive or a folder. Content decides the syntax."""
_CHUNK = 1 << 18
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.S)
_STEPS, _NOT_BRACKETS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff"), bytes(set(range(256)) - set(b"[{]}"))
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class Document:
    """It can be read once, in one of the ways below."""

    def __init__(self, chunks: Iterator[bytes], base: str) -> None:
        """Read the first chunk, from which the syntax is told.

        :param chunks: The unpacked bytes.
        :param base: What relative IRIs are resolved against.
        """
        self.base = base
        """What relative IRIs are resolved against."""
        self.head = next(chunks, b"")
        self.size = 0
        """The number of bytes handed out so far."""
        self.prefixes: dict[str, str] = {}
        """Those that it declares. The reader fills them in."""
        self._rest = chunks

    def chunks(self) -> Iterator[bytes]:
        """Give the bytes as they come, up to the limit of size."""
        for chunk in chain([self.head], self._rest):
            self.size += len(chunk)
            if self.size > problems.MAX_BYTES:
                raise problems.too_large()
            yield chunk

    def preview(self) -> str:
        """Give the first chunk as text. It does not count as a reading."""
        return self.head.decode(json.detect_encoding(self.head), errors="replace")

    def utf8(self) -> bytes:
        """The whole of a document that is not XML, with Unix line ends, as XML has them."""
        data = b"".join(self.chunks())
        try:
            data = data.decode(json.detect_encoding(data)).encode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise Unreadable(f"line {line} is not UTF-8; save the file as UTF-8") from error
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data

    def json(self) -> bytes:
        """Like `utf8`, for JSON, whose parsers recurse."""
        data = self.utf8()
        steps = np.frombuffer(_JSON_STRING.sub(b"", data).translate(_STEPS, _NOT_BRACKETS), dtype=np.int8)
        if steps.cumsum(dtype=np.int32).max(initial=0) > problems.MAX_NESTING:
            raise problems.too_deep()
        return data


def unpack(file: BufferedReader) -> Iterator[bytes]:
    """Give a file's content in chunks, unpacked if it is compressed or an archive.

    :param file: Open at its start.
    """
    packed = _Counted(file)
    try:
        stream = _unpacking(file.peek(10), packed)
        size = 0
        while chunk := stream.read(_CHUNK):
            size += len(chunk)
            if size > problems.FREE_BYTES + problems.MAX_COMPRESSION * packed.count:
                raise Unreadable(
                    f"unpacks to over {problems.MAX_COMPRESSION} times its size; "
                    "if it is really an ontology, unpack it first"
                )
            yield chunk
    except _DAMAGE as error:
        raise problems.malformed("as a compressed file", error) from error


def _unpacking(magic: bytes, file: "_Counted") -> BufferedIOBase | IO[bytes]:
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file, mode="rb")
    if re.match(rb"BZh[1-9]", magic):
        return bz2.BZ2File(file)
    if magic.startswith(b"\xfd7zXZ"):
        return lzma.LZMAFile(file)  # type: ignore[arg-type]
    if magic.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        archive = zipfile.ZipFile(file)
        return archive.open(_only_ontology(archive))
    return file


def _only_ontology(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/")
        and not PurePosixPath(member.filename).name.startswith((".", "catalog-v"))
    ]
    members = [m for m in members if m.filename.lower().endswith(SUFFIXES)] or members
    if len(members) != 1:
        raise Unreadable(f"the archive holds {len(members)} files; unpack it and name the ontology")
    if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile unpacks the other methods in blocks of unbounded size.
        raise Unreadable("the archive is not compressed with Deflate; unpack it and name the ontology")
    return members[0]


class _Counted(BufferedIOBase):
    """Counts the bytes read. A pipe cannot tell its position, and an archive's says nothing."""

    def __init__(self, file: BufferedReader) -> None:
        self._file = file
        self.count = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = self._file.read(size)
        self.count += len(data)
        return data

    def seekable(self) -> bool:
        return self._file.seekable()

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return self._file.seek(offset, whence)
