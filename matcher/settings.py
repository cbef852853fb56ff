"""Everything that a user can choose about a match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal

from matcher.errors import InputError
from matcher.paper_settings import PaperSettings

File = str | PathLike[str]

BASES = ("builtin", "logmap", "aml")
METHODS = ("default", "paper", "base")
ENTITIES = ("classes", "properties", "object-properties", "data-properties", "individuals")
CARDINALITIES = ("auto", "one-to-one")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """See docs/usage.md for each setting."""

    bases: Sequence[str] = ()
    base_alignments: Sequence[File] = ()
    base_commands: Sequence[str] = ()
    base_urls: Sequence[str] = ()
    base_timeout: float = 3600.0
    on_base_failure: Literal["stop", "builtin"] = "stop"
    logmap_home: File | None = None
    aml_home: File | None = None
    java_memory: str | None = None

    method: str = "default"
    paper: PaperSettings = field(default_factory=PaperSettings)
    entities: Sequence[str] = ("classes", "properties", "individuals")
    input_alignment: File | None = None
    disjoint: File | None = None
    background: Sequence[File] = ()
    encoder: str | None = None
    threshold: float | None = None
    cardinality: str = "auto"
    repair: bool = True
    seed: int = 0

    subtasks: int | Literal["auto"] = "auto"
    max_subtask_size: int | None = None
    workers: int | None = None
    scheduler: str | None = None

    label_properties: Sequence[str] = ()
    synonym_properties: Sequence[str] = ()
    imports: Literal["none", "local", "remote"] = "local"

    def __post_init__(self) -> None:
        for name, chosen, known in (
            ("base", self.bases, BASES),
            ("method", [self.method], METHODS),
            ("entities", self.entities, ENTITIES),
            ("cardinality", [self.cardinality], CARDINALITIES),
            ("on_base_failure", [self.on_base_failure], ("stop", "builtin")),
            ("imports", [self.imports], ("none", "local", "remote")),
        ):
            for value in chosen:
                if value not in known:
                    raise InputError(f"{name}: {value!r} is unknown; choose from {', '.join(known)}")
