"""Which entities of two ontologies contend for mappings, and why the others do not."""

import re
from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Mask
from matcher.lexicon.names import Name, usable_names
from matcher.lexicon.words import plain, tokens
from matcher.ontology.model import Kind, NameKind, Ontology
from matcher.ontology.stubs import stubs

_LEADING_MARKER = re.compile(r"(?:obsolete|deprecated) ", re.I)


@dataclass(frozen=True, eq=False)
class Contenders:
    """One side's names, and its entities that have none. No entity is in two of the masks."""

    names: list[Name]
    retired: Mask
    stubs: Mask
    nameless: Mask
    """Those with only a code or a serial number."""


def contenders(source: Ontology, target: Ontology) -> tuple[Contenders, Contenders]:
    """Give each side's names, without those of retired entities and of stubs.

    :param source: One ontology.
    :param target: The other.
    """
    left, right = usable_names(source), usable_names(target)
    return _side(source, left, target, right), _side(target, right, source, left)


def _side(ontology: Ontology, names: list[Name], other: Ontology, theirs: list[Name]) -> Contenders:
    retired = ontology.deprecated.copy()
    retired[_called_obsolete(names, theirs)] = True
    retired &= ontology.deprecated | ~ontology.having(Kind.PROPERTY)
    borrowed = stubs(ontology, other) & ~retired
    left_out = (retired | borrowed).tolist()
    names = [name for name in names if not left_out[name.entity]]
    nameless = ~retired & ~borrowed
    nameless[np.fromiter((name.entity for name in names), dtype=np.int64)] = False
    return Contenders(names, retired, borrowed, nameless)


def _called_obsolete(names: list[Name], theirs: list[Name]) -> list[int]:
    """`obsolete rickets` is a retired term. `obsolete technology` is a live one, if both sides have it."""

    def marked(side: list[Name]) -> list[tuple[Name, tuple[str, ...]]]:
        found = (name for name in side if _LEADING_MARKER.match(name.text))
        return [(name, tuple(map(plain, tokens(name.text)))) for name in found]

    ours = [(name, words) for name, words in marked(names) if name.kind == NameKind.LABEL]
    shared = {words for _, words in marked(theirs)} if ours else set()
    return [name.entity for name, words in ours if words not in shared]
