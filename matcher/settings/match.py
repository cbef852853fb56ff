"""Everything that a user can choose about a match."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from importlib.util import find_spec
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Literal, cast

from matcher.errors import InputError
from matcher.settings.methods import METHODS, Method
from matcher.settings.paper import PaperSettings

if TYPE_CHECKING:
    from matcher.alignment.alignment import Alignment

File = str | PathLike[str]

BASES = ("builtin", "logmap", "aml")
ENTITIES = ("classes", "properties", "object-properties", "data-properties", "individuals")
RELATIONS = ("equivalence", "all")
CARDINALITIES = ("auto", "one-to-one")
_ORACLES = ("oracle", "oracle_reference", "oracle_url")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything that a user can choose about a match. A wrong value is an `InputError` at once.

    The fields come in groups: the base matchers; the method and its output; the oracle; the scope; the
    division; how ontologies are read; and the SSSOM header. docs/usage.md says what each one means.

    >>> Settings(bases="logmap").bases
    ('logmap',)
    """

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
    input_alignment: File | Alignment | Sequence[File | Alignment] | None = None
    disjoint: File | None = None
    background: Sequence[File] = ()
    encoder: str | None = None
    threshold: float | None = None
    cardinality: str = "auto"
    repair: bool = True
    seed: int = 0

    oracle: Callable[[str, str], bool | None] | None = None
    oracle_reference: File | Alignment | None = None
    oracle_url: str | None = field(default=None, repr=False)
    oracle_model: str | None = None
    oracle_error: float | None = None
    questions: int | None = None

    source_prefix: Sequence[str] = ()
    target_prefix: Sequence[str] = ()
    source_branch: Sequence[str] = ()
    target_branch: Sequence[str] = ()
    relations: str = "equivalence"
    new_only: bool = False

    subtasks: int | Literal["auto"] = "auto"
    max_subtask_size: int | None = None
    workers: int | None = None
    scheduler: str | None = None

    label_properties: Sequence[str] = ()
    synonym_properties: Sequence[str] = ()
    imports: Literal["none", "local", "remote"] = "local"

    license: str | None = None
    mapping_set_id: str | None = None

    def __post_init__(self) -> None:
        for each in fields(self):
            if each.type in ("Sequence[str]", "Sequence[File]"):  # One value may stand for a list of one.
                given = getattr(self, each.name)
                object.__setattr__(
                    self,
                    each.name,
                    (given,) if isinstance(given, str) or not isinstance(given, Iterable) else tuple(given),
                )
        for name, chosen, known in (
            ("base", self.bases, BASES),
            ("method", [self.method], tuple(METHODS)),
            ("entities", self.entities, ENTITIES),
            ("cardinality", [self.cardinality], CARDINALITIES),
            ("relations", [self.relations], RELATIONS),
            ("on_base_failure", [self.on_base_failure], ("stop", "builtin")),
            ("imports", [self.imports], ("none", "local", "remote")),
        ):
            for value in chosen:
                if value not in known:
                    raise InputError(f"{name}: {value!r} is unknown; choose from {', '.join(known)}")
        self._check_ranges()
        self._check_torch()
        self._check_oracle()
        if self.background and not self.preset.weighs_evidence:
            raise InputError(f"background: the method {self.method} has no use for it; leave one of them out")
        if not all(isinstance(each, str | PathLike) or _is_alignment(each) for each in self.input_alignments):
            raise InputError("input_alignment: give a file, an Alignment, or a list of them")

    @property
    def preset(self) -> Method:
        """The method that `method` names."""
        return METHODS[self.method]

    @property
    def input_alignments(self) -> tuple[File | Alignment, ...]:
        """`input_alignment` as any number of alignments."""
        given = self.input_alignment
        if given is None:
            return ()
        return tuple(given) if isinstance(given, list | tuple) else (cast("File | Alignment", given),)

    def _check_oracle(self) -> None:
        given = [name for name in _ORACLES if getattr(self, name) is not None]
        if len(given) > 1:
            raise InputError(f"{' and '.join(given)}: a match has one oracle; keep one of them")
        if given and not self.preset.weighs_evidence:
            raise InputError(f"{given[0]}: the method {self.method} has no use for it; leave one of them out")
        if self.oracle is not None and not callable(self.oracle):
            raise InputError("oracle: it is no function; give one that takes two IRIs and returns a bool")
        if (self.oracle_url is None) != (self.oracle_model is None):
            raise InputError("oracle_url and oracle_model: each needs the other; give both")
        if self.oracle_error is not None and not 0 <= self.oracle_error < 0.5:
            raise InputError(
                f"oracle_error: {self.oracle_error} is out of range; give one from 0 to under 0.5"
            )
        if self.questions is not None and not (isinstance(self.questions, Integral) and self.questions >= 0):
            raise InputError(f"questions: {self.questions!r} is no count; give a whole number from 0")

    def _check_torch(self) -> None:
        for name, wanted, library in (
            (f"method {self.method}", self.preset.needs_torch, "torch"),
            ("encoder", self.encoder, "sentence_transformers"),
        ):
            if wanted and find_spec(library) is None:
                raise InputError(f"{name}: it needs {library}; run `pip install '.[torch]'` in the clone")

    def _check_ranges(self) -> None:
        counts = {
            "subtasks": None if self.subtasks == "auto" else self.subtasks,
            "max_subtask_size": self.max_subtask_size,
            "workers": self.workers,
        }
        for name, count in counts.items():
            if count is not None and (not isinstance(count, int) or count < 1):
                raise InputError(f"{name}: {count!r} is no count; give a whole number from 1")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"threshold: {self.threshold} is no confidence; give a number from 0 to 1")
        if not 0 < self.base_timeout < math.inf:
            raise InputError(f"base_timeout: {self.base_timeout} is no deadline; give seconds above 0")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"seed: {self.seed} is out of range; give a number from 0 to {2**31 - 1}")
        for name, iri in (("license", self.license), ("mapping_set_id", self.mapping_set_id)):
            if iri is not None and not re.fullmatch(r"(https?://|urn:)[!#-;=?-Z_a-z~]+", iri):
                raise InputError(f"{name}: {iri!r} is no URL; give one that begins with https://")
        if not self.entities:
            raise InputError(f"entities: none is named; choose from {', '.join(ENTITIES)}")


def _is_alignment(given: object) -> bool:
    return hasattr(given, "correspondences")
