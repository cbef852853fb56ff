"""The kinds by which two ontologies' entities are compared: one's individuals may be the other's classes."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.lexicon.names import Name
from matcher.ontology.model import Kind, NameKind, Ontology
from matcher.ontology.vocabulary import OWL, RDF

_LEAST_NAMESAKES, _LEAST_SHARE = 2, 0.25
_NEARLY_ALL = 0.75


def comparable_kinds(
    source: Ontology, target: Ontology, names: Sequence[list[Name]], *, by_type: bool = True
) -> Ints:
    """Give the kinds of the source's entities and then of the target's, widened where the two model unalike.

    `Kind.CLASS` is added to the individuals of a side that has little else, if the other has hardly any. A
    property that does not say whether it leads to things or to data is given both kinds.

    :param source: One ontology.
    :param target: The other.
    :param names: The names of each of the two.
    :param by_type: Whether to add `Kind.CLASS` also to the members of a type of which many are named like the
        other's classes, and fewer like its individuals.
    """
    sides = (source, names[0]), (target, names[1])
    found = []
    for (ontology, own), (other, theirs) in (sides, sides[::-1]):
        kinds = ontology.kinds.astype(np.int64)
        kinds[_like_classes(ontology, own, other, theirs, by_type)] |= int(Kind.CLASS)
        kinds[_plain_properties(ontology)] |= int(Kind.PROPERTY)
        found.append(kinds)
    return np.concatenate(found)


def _plain_properties(ontology: Ontology) -> list[int]:
    triples = ontology.triples
    in_owl = triples.typed(OWL + "ObjectProperty", OWL + "DatatypeProperty")
    plain = np.setdiff1d(triples.typed(RDF + "Property"), in_owl).tolist()
    entities = (ontology.index.get(triples.terms[term]) for term in plain)
    return [entity for entity in entities if entity is not None]


def _like_classes(
    ontology: Ontology, names: list[Name], other: Ontology, theirs: list[Name], by_type: bool
) -> Mask:
    chosen = np.zeros(len(ontology), dtype=bool)
    if not (ontology.kinds == Kind.INDIVIDUAL).any() or not other.having(Kind.CLASS).any():
        return chosen
    named, their_named = _named(ontology, names), _named(other, theirs)
    individuals: Mask = named & (ontology.kinds == Kind.INDIVIDUAL)
    classes = named & ontology.having(Kind.CLASS)
    their_classes = int((their_named & other.having(Kind.CLASS)).sum())
    their_individuals = int((their_named & (other.kinds == Kind.INDIVIDUAL)).sum())
    namesakes = _namesakes(ontology, names, other, theirs)
    shared = (individuals & (namesakes & int(Kind.CLASS) != 0)).tolist()
    at_home = _namesakes(ontology, [name for name in names if shared[name.entity]], ontology, names)
    alike = individuals & (namesakes & int(Kind.INDIVIDUAL) != 0)
    crossed = individuals & ~alike & (namesakes & ~at_home & int(Kind.CLASS) != 0)
    if (
        individuals.sum() >= _NEARLY_ALL * (individuals | classes).sum()
        and their_classes >= _NEARLY_ALL * (their_classes + their_individuals)
        and crossed.sum() >= max(alike.sum(), (classes & (namesakes & int(Kind.CLASS) != 0)).sum())
        and (crossed.any() or not (other.kinds == Kind.INDIVIDUAL).any())
    ):
        return individuals
    for members in _by_type(ontology, individuals) if by_type else ():
        least = max(
            _LEAST_NAMESAKES, _LEAST_SHARE * min(len(members), their_classes), alike[members].sum() + 1
        )
        chosen[members] |= crossed[members].sum() >= least
    chosen[at_home & int(Kind.CLASS) != 0] = False  # Their own side has the class.
    return chosen


def _named(ontology: Ontology, names: list[Name]) -> Mask:
    return np.bincount([name.entity for name in names], minlength=len(ontology)) > 0


def _namesakes(ontology: Ontology, names: list[Name], other: Ontology, theirs: list[Name]) -> Ints:
    """For each entity, the kinds of the other's entities with which it shares a label or an exact synonym."""
    kinds_by_text: dict[str, int] = defaultdict(int)
    their_kinds, found = other.kinds.tolist(), [0] * len(ontology)
    for name in theirs if names else ():
        if name.kind <= NameKind.EXACT:
            kinds_by_text[name.text.casefold()] |= their_kinds[name.entity]
    for name in names:
        if name.kind <= NameKind.EXACT:
            found[name.entity] |= kinds_by_text.get(name.text.casefold(), 0)
    return np.array(found, dtype=np.int64)


def _by_type(ontology: Ontology, individuals: Mask) -> list[Ints]:
    """The individuals of each class, and those of none."""
    members, types = ontology.types[individuals[ontology.types[:, 0]]].T
    order = np.argsort(types, kind="stable")
    groups = np.split(members[order], np.flatnonzero(np.diff(types[order])) + 1)
    return [*groups, np.setdiff1d(np.flatnonzero(individuals), members)]
