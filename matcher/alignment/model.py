"""An alignment: correspondences between the IRIs of two ontologies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from matcher.errors import TwinmapError

if TYPE_CHECKING:
    from pandas import DataFrame


class Correspondence(NamedTuple):
    source: str
    target: str
    relation: str = "="
    """`=`, `<` (the source is narrower), `>`, `~` (otherwise related), `%` (incompatible), `?` (neutral)
    or `!=` (known to be false)."""
    confidence: float = 1.0
    source_label: str = ""
    target_label: str = ""
    kind: str = ""
    """`class`, `concept`, `object-property`, `data-property` or `individual`; empty where unknown."""
    justification: str = ""
    """How it was found, as a SEMAPV term such as `ManualMappingCuration`; empty where unknown."""


@dataclass(frozen=True)
class Alignment:
    correspondences: tuple[Correspondence, ...] = field(default=(), repr=False)
    source_iri: str = ""
    target_iri: str = ""

    def __iter__(self) -> Iterator[Correspondence]:
        return iter(self.correspondences)

    def __len__(self) -> int:
        return len(self.correspondences)

    @staticmethod
    def read(path: str | PathLike[str]) -> Alignment:
        """Read a file in any supported format, recognised by its content."""
        from matcher.alignment.reading import read_alignment

        return read_alignment(path)

    def write(self, path: str | PathLike[str]) -> None:
        """Write the format that the suffix names. A failure leaves an earlier file whole."""
        from matcher.alignment.writing import write_alignment

        write_alignment(self, path)

    def to_bytes(self, format: str = "rdf") -> bytes:
        """`format` is a suffix without its dot: rdf, xml, sssom.tsv, tsv, owl, ttl or skos.ttl."""
        from matcher.alignment.writing import serialise

        return serialise(self, format)

    def to_frame(self) -> DataFrame:
        """One row for each correspondence, one column for each of its fields."""
        try:
            from pandas import DataFrame
        except ImportError as error:
            raise TwinmapError(
                "a data frame needs pandas; run `pip install '.[frame]'` in the clone"
            ) from error
        return DataFrame(list(self), columns=Correspondence._fields).astype({"confidence": float})
