"""Precision, recall and F1 of an alignment's equivalences, counted as the OAEI does."""

from collections.abc import Collection
from dataclasses import dataclass
from os import PathLike

from matcher.alignment.alignment import Alignment, named_alignment
from matcher.alignment.iris import split_iri
from matcher.errors import InputError

Pair = tuple[str, str]
AlignmentOrPath = Alignment | str | PathLike[str]

# Fewer mappings than this can miss each other's namespaces by chance, in an ontology that has many.
_TELLING_SIZE = 10


@dataclass(frozen=True)
class Scores:
    precision: float
    recall: float
    f1: float
    right: int
    wrong: int
    found: int
    """The alignment's equivalences: right, wrong, and those that the reference does not judge."""
    expected: int
    """The reference's equivalences."""


def evaluate(alignment: AlignmentOrPath, reference: AlignmentOrPath, *, partial: bool = False) -> Scores:
    """Score an alignment. The reference's `?` cells count neither way.

    Against a `partial` reference, a mapping is wrong only if the reference denies it, or maps one of
    its entities to something else.
    """
    cells, name = named_alignment(alignment, "the alignment")
    truth, reference_name = named_alignment(reference, "the reference")
    expected, neutral, denied = _pairs(truth, "="), _pairs(truth, "?"), _pairs(truth, "!=", "%")
    if not expected:
        raise InputError(
            f"{reference_name}: it holds no equivalence to score against; give another reference"
        )
    mentioned = {(cell.source, cell.target) for cell in truth if cell.joins_entities}
    found = _oriented(_pairs(cells, "="), mentioned)
    _refuse_other_ontologies(found, mentioned, name, reference_name)
    mistakes = found - expected - neutral
    if partial:
        sources, targets = _sides(expected)
        mistakes = {pair for pair in mistakes if pair[0] in sources or pair[1] in targets or pair in denied}
    right, wrong = len(found & expected), len(mistakes)
    precision, recall = right / max(1, right + wrong), right / len(expected)
    f1 = 2 * right / (right + wrong + len(expected))
    return Scores(precision, recall, f1, right, wrong, len(found), len(expected))


def _pairs(alignment: Alignment, *relations: str) -> set[Pair]:
    return {
        (cell.source, cell.target)
        for cell in alignment
        if cell.relation in relations and not cell.needs_sssom
    }


def _sides(pairs: Collection[Pair]) -> tuple[set[str], set[str]]:
    return {source for source, _ in pairs}, {target for _, target in pairs}


def _oriented(found: set[Pair], reference: set[Pair]) -> set[Pair]:
    """Turn the pairs that are written target first, judging by the side each entity has in the reference."""
    sources, targets = _sides(reference)
    votes = {(a, b): (a in sources) + (b in targets) - (a in targets) - (b in sources) for a, b in found}
    if not any(votes.values()):
        return _oriented_by_namespace(found, sources, targets)
    mostly_turned = sum(votes.values()) < 0
    # One entity on the wrong side proves nothing: both ontologies may hold it.
    if not mostly_turned and min(votes.values()) > -2:
        return found
    return {(b, a) if vote < 0 or (vote == 0 and mostly_turned) else (a, b) for (a, b), vote in votes.items()}


def _oriented_by_namespace(found: set[Pair], sources: set[str], targets: set[str]) -> set[Pair]:
    firsts, seconds = map(_namespaces, _sides(found))
    left, right = _namespaces(sources), _namespaces(targets)
    turned = len(firsts & right) + len(seconds & left) > len(firsts & left) + len(seconds & right)
    return {(b, a) for a, b in found} if turned else found


def _refuse_other_ontologies(found: set[Pair], reference: set[Pair], name: str, reference_name: str) -> None:
    telling = min(len(found), len(reference)) >= _TELLING_SIZE
    homes = _namespaces if telling else _sites
    for ours, theirs in zip(_sides(found), _sides(reference), strict=True):
        if ours and homes(ours).isdisjoint(homes(theirs)):
            raise InputError(
                f"{name}: it is about other ontologies than {reference_name}: it has {min(ours)} where that"
                f" has {min(theirs)}; give two alignments of the same ontologies"
            )


def _namespaces(iris: set[str]) -> set[str]:
    return {split_iri(iri)[0] for iri in iris}


def _sites(iris: set[str]) -> set[str]:
    """The scheme and host of each IRI."""
    return {"/".join(namespace.split("/")[:3]) for namespace in _namespaces(iris)}
