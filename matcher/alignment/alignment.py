"""An alignment: correspondences between the IRIs of two ontologies, read from and written to files."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING

from matcher.alignment.correspondence import Correspondence, MappingSet
from matcher.alignment.formats.reading import read_mapping_set
from matcher.alignment.formats.writing import serialise, write_mapping_set
from matcher.errors import TwinmapError

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Alignment(MappingSet):
    """Correspondences, with what their file said about them.

    >>> alignment = Alignment((Correspondence("http://a#cat", "http://b#cat", "=", 0.9),))
    >>> alignment.to_bytes("tsv").split()[3:]
    [b'http://a#cat', b'http://b#cat', b'0.9']
    """

    @staticmethod
    def read(path: str | PathLike[str], *, skip_faulty_cells: bool = False) -> Alignment:
        """Read a file in any supported format, recognised by its content.

        :param path: A path or a `file:` URL.
        :param skip_faulty_cells: In Alignment RDF, warn of a cell that cannot be read, and go on.
        """
        return Alignment(**vars(read_mapping_set(path, skip_faulty_cells=skip_faulty_cells)))

    def write(self, path: str | PathLike[str], *, default_format: str | None = None) -> None:
        """Write a file. A failure leaves an earlier file whole.

        :param path: Its suffix names the format.
        :param default_format: The format for a suffix that names none, which is otherwise an error.
        """
        write_mapping_set(self, path, default_format)

    def to_bytes(self, format: str = "rdf") -> bytes:
        """Give what `write` would write.

        :param format: A suffix without its dot: rdf, xml, sssom.tsv, tsv, owl, ttl or skos.ttl.
        """
        return serialise(self, format)

    def to_frame(self) -> DataFrame:
        """Give one row for each correspondence, and a column for each field and for each slot in use."""
        try:
            from pandas import DataFrame
        except ImportError as error:
            raise TwinmapError(
                "a data frame needs pandas; run `pip install '.[frame]'` in the clone"
            ) from error
        frame = DataFrame(list(self), columns=Correspondence._fields).drop(columns="slots")
        for name in sorted({name for cell in self for name, _ in cell.slots}.difference(frame.columns)):
            frame[name] = [cell.slot(name) for cell in self]
        return frame.astype({"confidence": float})


def read_alignment(source: str | PathLike[str] | bytes, *, name: str | None = None) -> Alignment:
    """Read an alignment in any supported format.

    :param source: A path, a `file:` URL or a file's bytes.
    :param name: What messages call it.
    """
    return Alignment(**vars(read_mapping_set(source, name=name)))


def named_alignment(given: Alignment | str | PathLike[str], role: str) -> tuple[Alignment, str]:
    """Give the alignment, and what messages call it.

    :param given: An alignment, or the path of one, which is then its name.
    :param role: The name for one that has no path.
    """
    return (given, role) if isinstance(given, Alignment) else (read_alignment(given), str(given))
