"""Which entities of two ontologies contend for mappings, and why the others do not."""

import re
from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Mask
from matcher.lexicon.english.inflection import plain
from matcher.lexicon.names import Name, usable_names
from matcher.lexicon.words import tokens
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
    left, right = left + _lent(source, left, target, right), right + _lent(target, right, source, left)
    return _side(source, left, target, right), _side(target, right, source, left)


def _lent(ontology: Ontology, names: list[Name], other: Ontology, theirs: list[Name]) -> list[Name]:
    """A nameless entity that is stated to be one of the other's goes by that one's name, or by both codes."""
    if not ontology.cross_references and not other.cross_references:
        return []
    stated = {(entity, other.index[iri]) for entity, iri in ontology.cross_references if iri in other.index}
    stated |= {
        (ontology.index[iri], entity) for entity, iri in other.cross_references if iri in ontology.index
    }
    named, first = {name.entity for name in names}, {name.entity: name for name in reversed(theirs)}
    lent = []
    for entity, equal in sorted(stated):
        if entity not in named and not other.deprecated[equal]:
            codes = " ".join(sorted((ontology.label(entity), other.label(equal))))
            lent.append(first.get(equal, Name(equal, NameKind.LABEL, "", codes))._replace(entity=entity))
    return lent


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
