"""The plain values that every format reads and writes: a correspondence, and a set of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

NO_TERM_FOUND = "https://w3id.org/sssom/NoTermFound"
"""Stands for the source or the target of a correspondence which says that no match exists."""

_CONVERSES = {"<": ">", ">": "<"}


class Correspondence(NamedTuple):
    """A statement about one entity of each ontology.

    >>> cell = Correspondence("http://a#cat", "http://b#animal", "<").with_slots(comment="checked")
    >>> cell.slot("comment"), cell.inverted().relation
    ('checked', '>')
    """

    source: str
    """An IRI, `NO_TERM_FOUND`, or empty for a literal, whose text is `source_label`."""
    target: str
    """Likewise."""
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
    slots: tuple[tuple[str, str], ...] = ()
    """What the fields above do not hold of an SSSOM row, as sorted (column, text) pairs.

    Identifiers are full IRIs, and `|` separates several values. An empty `confidence` means that the row
    states none.
    """

    @property
    def joins_entities(self) -> bool:
        """Whether both sides are entities: neither a literal nor `NO_TERM_FOUND`."""
        return bool(self.source and self.target) and NO_TERM_FOUND not in (self.source, self.target)

    @property
    def needs_sssom(self) -> bool:
        """Whether no other format can state it: it lacks an entity, or denies, say, a broader match."""
        return not self.joins_entities or (self.relation == "?" and bool(self.slot("predicate_modifier")))

    def slot(self, name: str) -> str:
        """Give the text of one of the `slots`, or nothing.

        :param name: An SSSOM column, such as `author_id`.
        """
        return dict(self.slots).get(name, "")

    def with_slots(self, **slots: str) -> Correspondence:
        """Give a copy with these slots set.

        :param slots: The text for each SSSOM column. An empty one removes the slot.
        """
        kept = (item for item in self.slots if item[0] not in slots)
        return self._replace(slots=tuple(sorted([*kept, *(item for item in slots.items() if item[1])])))

    def inverted(self) -> Correspondence:
        """Give the same statement with its source and target exchanged."""
        return self._replace(
            source=self.target,
            target=self.source,
            relation=converse(self.relation),
            source_label=self.target_label,
            target_label=self.source_label,
            slots=tuple(sorted(_inverted_slot(name, text) for name, text in self.slots)),
        )


def converse(relation: str) -> str:
    """Give the relation as it reads from the target to the source.

    :param relation: Such as `=` or `<`.
    """
    return _CONVERSES.get(relation, relation)


def _inverted_slot(name: str, text: str) -> tuple[str, str]:
    if name == "mapping_cardinality":
        return name, ":".join(reversed(text.split(":")))
    side, _, rest = name.partition("_")
    other = {"subject": "object", "object": "subject"}.get(side)
    return f"{other}_{rest}" if other and rest else name, text


@dataclass(frozen=True)
class MappingSet:
    """What a file of correspondences holds."""

    correspondences: tuple[Correspondence, ...] = field(default=(), repr=False)
    source_iri: str = ""
    target_iri: str = ""
    metadata: Mapping[str, Any] = field(default_factory=dict, kw_only=True, repr=False, hash=False)
    """SSSOM's header without its `curie_map`: text, or lists of it. Identifiers are full IRIs."""
    prefixes: Mapping[str, str] = field(default_factory=dict, kw_only=True, repr=False, compare=False)
    """The namespace of each prefix that SSSOM output should use. Other namespaces get a made-up one."""
    remarks: tuple[str, ...] = field(default=(), kw_only=True, repr=False, compare=False)
    """An SSSOM file's title rows, and its `#` lines that are no slot."""

    def __iter__(self) -> Iterator[Correspondence]:
        return iter(self.correspondences)

    def __len__(self) -> int:
        return len(self.correspondences)

    def with_provenance(self) -> MappingSet:
        """Give the set as SSSOM output has it. The result of a match adds how each row came about."""
        return self
