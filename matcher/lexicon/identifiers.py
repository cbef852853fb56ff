"""Entities that share an identifier: an IRI, or a cross-reference to each other or to a third thing."""

import re

import numpy as np

from matcher.core.arrays import Ints, join, numbered, occurrences
from matcher.core.pairs import Pairs
from matcher.ontology.model import Ontology

_PREFIXED = re.compile(r"(?:.*[/#])?([A-Za-z][\w.]*?)[_:]([A-Za-z]*\d[\w.-]*)")
_MOST_PAIRS_PER_IDENTIFIER = 9
_THROUGH_A_THIRD = 0.6


def linked_pairs(source: Ontology, target: Ontology, kinds: Ints) -> Pairs:
    """Scored 1 for a direct link, and less for an indirect one or one that several entities share."""
    links = shared_identifiers(source, target)
    return links.where(kinds[links.source] & kinds[links.target + len(source)] != 0)


def shared_identifiers(source: Ontology, target: Ontology) -> Pairs:
    if not source.cross_references and not target.cross_references:
        return same_iris(source, target)
    (left, left_names), (right, right_names) = _identifiers(source), _identifiers(target)
    keys, _ = numbered(left_names + right_names)
    first, second = join(keys[: len(left)], keys[len(left) :], _MOST_PAIRS_PER_IDENTIFIER)
    own = (first < len(source)).astype(int) + (second < len(target))
    strength = np.choose(own, (_THROUGH_A_THIRD, 1, 0)) / np.sqrt(occurrences(keys[first]))
    links = Pairs.of(left[first], right[second], strength)
    return Pairs.union(links.where(links.score > 0), same_iris(source, target))


def same_iris(source: Ontology, target: Ontology) -> Pairs:
    shared = set(source.iris).intersection(target.iris)
    return Pairs.of([source.index[iri] for iri in shared], [target.index[iri] for iri in shared])


def _identifiers(ontology: Ontology) -> tuple[Ints, list[str]]:
    """Each entity with its IRI, then with each of its cross-references; `GO_1` and `go:1` are one."""
    rows = [*enumerate(ontology.iris), *ontology.cross_references]
    matches = ((text, _PREFIXED.fullmatch(text)) for _, text in rows)
    names = [f"{match[1].lower()}:{match[2]}" if match else text for text, match in matches]
    return np.array([entity for entity, _ in rows], dtype=np.int64), names
