"""The subsumptions that one ontology lacks, although its mappings and the other ontology imply them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from os import PathLike
from typing import NamedTuple

import numpy as np

from matcher.alignment.alignment import Alignment, named_alignment
from matcher.alignment.resolving import resolve
from matcher.core.arrays import Ints, Mask
from matcher.core.pairs import Pairs
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.lists import as_rows
from matcher.ontology.loading import Source, load
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.taxonomy import Taxonomy
from matcher.selection.repair.clashes import inherit

_PARENTS_AT_ONCE = 4000


class Subsumption(NamedTuple):
    """A subsumption that one ontology states and the other lacks."""

    lacking: str
    """The ontology that lacks it: `source` or `target`."""
    child: str
    child_label: str
    parent: str
    parent_label: str
    other_child: str
    """The child's partner, which the other ontology puts under the parent's partner."""
    other_child_label: str
    other_parent: str
    other_parent_label: str


def missing_subsumptions(
    source: Source, target: Source, alignment: Alignment | str | PathLike[str]
) -> list[Subsumption]:
    """What the alignment's equivalences carry from each hierarchy into the other, and is not there.

    :param source: The first ontology.
    :param target: The second.
    :param alignment: Their alignment, or its file.
    """
    ontologies = load(source), load(target)
    alignment, name = named_alignment(alignment, "the alignment")
    return find_missing(*ontologies, resolve(alignment, *ontologies, name=name).true)


def find_missing(source: Ontology, target: Ontology, mappings: Pairs) -> list[Subsumption]:
    """List the subsumptions that either ontology lacks.

    :param source: The first ontology.
    :param target: The second.
    :param mappings: Their equivalences.
    """
    shared = source.kinds[mappings.source] & target.kinds[mappings.target]
    mappings = mappings.where(shared & int(Kind.CLASS | Kind.PROPERTY) != 0)
    return [
        *_lacking("source", source, target, mappings),
        *_lacking("target", target, source, mappings.swapped()),
    ]


def _lacking(side: str, own: Ontology, other: Ontology, mappings: Pairs) -> Iterator[Subsumption]:
    implied = as_rows(_nearest(other, mappings.target))
    ends, partners = mappings.source[implied], mappings.target[implied]
    ends, first = np.unique(ends, axis=0, return_index=True)
    lacked = ~_subsumed(own, ends)
    for mine, theirs in zip(ends[lacked].tolist(), partners[first][lacked].tolist(), strict=True):
        named = [(own, entity) for entity in mine] + [(other, entity) for entity in theirs]
        yield Subsumption(side, *(text for at, one in named for text in (at.iris[one], at.label(one))))


def _nearest(ontology: Ontology, mapped: Ints) -> Iterator[tuple[int, int]]:
    """Pairs of places in `mapped`: each under the nearest above it. The rest follows from these."""
    taxonomy = Taxonomy(len(ontology), ontology.parents)
    merged, edges = taxonomy.leader, taxonomy.top_down
    leader: dict[int, int] = {}
    for place, node in enumerate(merged[mapped].tolist()):
        if (first := leader.setdefault(node, place)) != place:
            yield from ((place, first), (first, place))
    nearest = {node: frozenset([place]) for node, place in leader.items()}
    for child, rows in groupby(edges.tolist(), itemgetter(0)):
        sets = [nearest[parent] for _, parent in rows if parent in nearest]
        above = sets[0] if len(sets) == 1 else frozenset().union(*sets)
        if child in leader:
            yield from ((leader[child], place) for place in sorted(above))
        elif above:
            nearest[child] = above


def _subsumed(ontology: Ontology, claims: Ints) -> Mask:
    """Which rows of (child, parent) the hierarchy holds. A broader concept will do."""
    size = len(ontology)
    taxonomy = Taxonomy(size, np.concatenate([ontology.parents, ontology.broader]))
    merged, edges = taxonomy.leader, taxonomy.top_down
    hierarchy, claims = Hierarchy(size, edges), merged[claims]
    held = np.zeros(len(claims), dtype=bool)
    parents = np.unique(claims[:, 1])
    for start in range(0, len(parents), _PARENTS_AT_ONCE):
        batch = parents[start : start + _PARENTS_AT_ONCE]
        rows = np.isin(claims[:, 1], batch)
        between = hierarchy.below(batch) & hierarchy.above(claims[rows, 0])
        own = {parent: 1 << place for place, parent in enumerate(batch.tolist())}
        marks = defaultdict(int, own)
        inherit(marks, edges[between[edges].all(axis=1)].tolist())
        held[rows] = [bool(marks[child] & own[parent]) for child, parent in claims[rows].tolist()]
    return held
