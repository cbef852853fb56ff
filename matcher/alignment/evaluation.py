"""Precision, recall and F1 of an alignment, counted as the OAEI does."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

from matcher.alignment.alignment import Alignment, named_alignment
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.orientation import Pair, entity_pairs, namespaces, oriented_like, sides
from matcher.errors import InputError

AlignmentOrPath = Alignment | str | PathLike[str]

SCORED_RELATIONS = ("=", "<", ">")
# Fewer mappings than this can miss each other's namespaces by chance, in an ontology that has many.
_TELLING_SIZE = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scores:
    """How well an alignment's mappings with one relation agree with a reference's."""

    precision: float
    recall: float
    f1: float
    right: int
    wrong: int
    found: int
    """The alignment's mappings: right, wrong, and those that the reference does not judge."""
    expected: int
    """The reference's mappings."""


def evaluate(alignment: AlignmentOrPath, reference: AlignmentOrPath, *, partial: bool = False) -> Scores:
    """Score an alignment's equivalences. The reference's `?` cells count neither way.

    :param alignment: An alignment, or its path.
    :param reference: The true mappings, or their path.
    :param partial: The reference is incomplete, so a mapping is wrong only if the reference says otherwise
        of the pair, or maps one of its entities to something else.

    >>> right, wrong = Correspondence("http://a#1", "http://b#1"), Correspondence("http://a#2", "http://b#3")
    >>> evaluate(Alignment((right, wrong)), Alignment((right,))).precision
    0.5
    """
    return _evaluate(alignment, reference, ("=",), partial)["="]


def evaluate_relations(
    alignment: AlignmentOrPath, reference: AlignmentOrPath, *, partial: bool = False
) -> dict[str, Scores]:
    """Score each of `=`, `<` and `>` that the reference has. A mapping needs the right relation.

    :param alignment: An alignment, or its path.
    :param reference: The true mappings, or their path.
    :param partial: As for `evaluate`. `a < b` says where a belongs, so it is judged if the reference has an
        equivalent or a broader class for a; likewise `a > b` for b.
    """
    return _evaluate(alignment, reference, SCORED_RELATIONS, partial)


def _evaluate(
    alignment: AlignmentOrPath, reference: AlignmentOrPath, relations: tuple[str, ...], partial: bool
) -> dict[str, Scores]:
    given, name = named_alignment(alignment, "the alignment")
    truth, reference_name = named_alignment(reference, "the reference")
    if not (stated := [relation for relation in relations if _pairs(truth, relation)]):
        raise InputError(
            f"{reference_name}: it holds no equivalence to score against; give another reference"
        )
    cells = oriented_like(given, truth)
    _warn_of_other_ontologies(entity_pairs(cells), entity_pairs(truth), name, reference_name)
    return {relation: _scores(_pairs(cells, relation), truth, relation, partial) for relation in stated}


def _scores(found: set[Pair], truth: Alignment, relation: str, partial: bool) -> Scores:
    expected = _pairs(truth, relation)
    mistakes = found - expected - _pairs(truth, "?")
    if partial:
        mistakes = _judged(mistakes, truth, relation)
    right, wrong = len(found & expected), len(mistakes)
    precision, recall = right / max(1, right + wrong), right / len(expected)
    f1 = 2 * right / (right + wrong + len(expected))
    return Scores(precision, recall, f1, right, wrong, len(found), len(expected))


def _judged(pairs: set[Pair], truth: Alignment, relation: str) -> set[Pair]:
    """The pairs of which a partial reference says something."""
    sources, targets = sides(_pairs(truth, "=", relation))
    stated = _pairs(truth, *SCORED_RELATIONS, "%") | (_pairs(truth, "!=") if relation == "=" else set())
    return {
        (source, target)
        for source, target in pairs
        if (source, target) in stated
        or (relation != ">" and source in sources)
        or (relation != "<" and target in targets)
    }


def _pairs(cells: Iterable[Correspondence], *relations: str) -> set[Pair]:
    return entity_pairs([cell for cell in cells if cell.relation in relations and not cell.needs_sssom])


def _warn_of_other_ontologies(found: set[Pair], reference: set[Pair], name: str, reference_name: str) -> None:
    homes = namespaces if min(len(found), len(reference)) >= _TELLING_SIZE else _sites
    for ours, theirs in zip(sides(found), sides(reference), strict=True):
        if ours and homes(ours).isdisjoint(homes(theirs)):
            log.warning(
                "%s: it may be about other ontologies than %s: it has %s where that has %s",
                *(name, reference_name, min(ours), min(theirs)),
            )
            return


def _sites(iris: set[str]) -> set[str]:
    """The scheme and host of each IRI."""
    return {"/".join(namespace.split("/")[:3]) for namespace in namespaces(iris)}
