"""From an alignment's IRIs to pairs of entities, and back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence, converse
from matcher.core.arrays import Ints
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.ontology.model import Kind, Ontology

CONFIDENCE_DECIMALS = 4
_KIND_NAMES = {
    Kind.CLASS: "class",
    Kind.OBJECT_PROPERTY: "object-property",
    Kind.DATA_PROPERTY: "data-property",
    Kind.INDIVIDUAL: "individual",
}


@dataclass(frozen=True)
class Resolved:
    """An alignment's rows as pairs of entities, by what they state."""

    true: Pairs
    """The equivalences, with confidences from 0 to 1."""
    false: Pairs
    """The pairs that are denied or incompatible."""
    unknown: int
    """How many rows do not join an entity of one ontology to an entity of the other."""
    related: dict[str, Pairs]
    """The pairs with `<`, with `>` and with `~`, each read from the source to the target."""


def resolve(alignment: Alignment, source: Ontology, target: Ontology, *, name: str) -> Resolved:
    """Find each row's entities, whichever of the two it names first.

    :param alignment: Any alignment. It is an `InputError` if no row of it joins the two.
    :param source: The first ontology.
    :param target: The second ontology.
    :param name: What messages call it.
    """
    alignment = Alignment(tuple(cell for cell in alignment if cell.joins_entities))
    firsts, seconds = [cell.source for cell in alignment], [cell.target for cell in alignment]
    forward = np.stack([_entities(firsts, source), _entities(seconds, target)])
    backward = np.stack([_entities(seconds, source), _entities(firsts, target)])
    fits_forward, fits_backward = (forward >= 0).all(axis=0), (backward >= 0).all(axis=0)
    known = fits_forward | fits_backward
    if len(alignment) and not known.any():
        raise _foreign(alignment, source, target, name)
    # A row between entities that both ontologies hold goes the way most rows do.
    turned = fits_backward if fits_backward.sum() > fits_forward.sum() else ~fits_forward
    entities = np.where(turned, backward, forward)
    confidences = np.clip([cell.confidence for cell in alignment], 0, 1)

    forwards = [cell.relation for cell in alignment]
    backwards = list(map(converse, forwards))
    stated = np.where(turned, np.array(backwards, dtype=np.str_), np.array(forwards, dtype=np.str_))

    def pairs(*relations: str) -> Pairs:
        rows = known & np.isin(stated, relations)
        return Pairs.of(entities[0, rows], entities[1, rows], confidences[rows])

    true, false = pairs("="), pairs("!=", "%")
    if len(both := true.where(true.within(false))):
        pair = f"{source.iris[both.source[0]]} = {target.iris[both.target[0]]}"
        raise InputError(f"{name}: it both states and denies {pair}; remove one of the two rows")
    return Resolved(true, false, int((~known).sum()), {relation: pairs(relation) for relation in "<>~"})


def _entities(iris: Iterable[str], ontology: Ontology) -> Ints:
    return np.array([ontology.index.get(iri, -1) for iri in iris], dtype=np.int64)


def _foreign(alignment: Alignment, source: Ontology, target: Ontology, name: str) -> InputError:
    first = alignment.correspondences[0]
    absent = [
        iri for iri in (first.source, first.target) if iri not in source.index and iri not in target.index
    ]
    example = f"neither has {absent[0]}" if absent else f"{first.source} and {first.target} are on one side"
    return InputError(
        f"{name}: none of its mappings joins {source.name} to {target.name} ({example});"
        " give an alignment of these two ontologies"
    )


def to_alignment(pairs: Pairs, source: Ontology, target: Ontology) -> Alignment:
    """Name pairs by their IRIs, as equivalences. Rounding keeps the last bits of arithmetic out.

    :param pairs: Scored by their confidence.
    :param source: The first ontology.
    :param target: The second ontology.
    """
    sources, targets = pairs.source.tolist(), pairs.target.tolist()
    confidences = np.round(np.clip(pairs.score.astype(np.float64), 0, 1), CONFIDENCE_DECIMALS) + 0.0
    kinds = _kind_names(
        source.kinds[pairs.source].astype(np.int64), target.kinds[pairs.target].astype(np.int64)
    )
    source_labels = {entity: source.label(entity) for entity in set(sources)}
    target_labels = {entity: target.label(entity) for entity in set(targets)}
    cells = (
        Correspondence(
            source.iris[left],
            target.iris[right],
            "=",
            confidence,
            source_labels[left],
            target_labels[right],
            kind,
            "CompositeMatching",
        )
        for left, right, confidence, kind in zip(sources, targets, confidences.tolist(), kinds, strict=True)
    )
    return Alignment(tuple(cells), source.iri, target.iri)


def _kind_names(source: Ints, target: Ints) -> list[str]:
    """`concept` if either entity is one, else the first kind that both have."""
    tests = [(source | target) & int(Kind.CONCEPT), *(source & target & int(kind) for kind in _KIND_NAMES)]
    names: list[str] = np.select(
        [test != 0 for test in tests], ["concept", *_KIND_NAMES.values()], ""
    ).tolist()
    return names
