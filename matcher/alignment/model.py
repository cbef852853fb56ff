"""An alignment: correspondences between the IRIs of two ontologies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


class Correspondence(NamedTuple):
    source: str
    target: str
    relation: str = "="
    """`=`, `<` (the source is narrower), `>`, `%` (incompatible), `?` (neutral) or `!=` (known to be false)."""
    confidence: float = 1.0
    source_label: str = ""
    target_label: str = ""
    kind: str = "class"
    """`class`, `concept`, `object-property`, `data-property` or `individual`."""


@dataclass(frozen=True)
class Alignment:
    correspondences: tuple[Correspondence, ...] = ()
    source_iri: str = ""
    target_iri: str = ""

    def __iter__(self) -> Iterator[Correspondence]:
        return iter(self.correspondences)

    def __len__(self) -> int:
        return len(self.correspondences)
