"""OWL2Vec*'s view of an ontology: a graph projected from its axioms, and random walks over it.

A *symbol* is an entity, or `len(ontology)` plus the position of a link in `LINKS`.
"""

import numpy as np

from matcher.core.arrays import Ints, join
from matcher.ontology.model import Ontology

LINKS = ("subclassof", "superclassof", "type", "instance")
WALK_DEPTH = 3
_MOST_EDGES_OF_A_PROPERTY = 400  # A union of domains times a union of ranges has no other bound.


def axioms(ontology: Ontology) -> Ints:
    """Rows of (subject, predicate, object) symbols, one for each axiom between named entities.

    :param ontology: Any ontology.
    """
    size, domains, ranges = len(ontology), ontology.domains, ontology.ranges
    left, right = join(domains[:, 0], ranges[:, 0], _MOST_EDGES_OF_A_PROPERTY)
    return np.concatenate(
        [
            np.insert(ontology.parents, 1, size + LINKS.index("subclassof"), axis=1),
            np.insert(ontology.broader, 1, size + LINKS.index("subclassof"), axis=1),
            np.insert(ontology.types, 1, size + LINKS.index("type"), axis=1),
            ontology.relations,
            np.column_stack([domains[left, 1], domains[left, 0], ranges[right, 1]]),
        ]
    )


def projection(ontology: Ontology) -> Ints:
    """The axioms, and the reverse of each whose predicate has an inverse; sorted and distinct.

    :param ontology: Any ontology.
    """
    size, forward = len(ontology), axioms(ontology)
    inverse = np.full(size + len(LINKS), -1)
    inverse[ontology.inverses] = ontology.inverses[:, ::-1]
    inverse[size:] = size + (np.arange(len(LINKS)) ^ 1)
    backward = np.column_stack([forward[:, 2], inverse[forward[:, 1]], forward[:, 0]])
    return np.unique(np.concatenate([forward, backward[backward[:, 1] >= 0]]), axis=0)


def walks(edges: Ints, starts: Ints, random: np.random.Generator) -> Ints:
    """Walk the graph at random, and give a row of symbols for each walk; -1 follows a dead end.

    :param edges: What `projection` gave.
    :param starts: The first entity of each walk.
    :param random: The source of every random choice.
    """
    rows = np.full((len(starts), 2 * WALK_DEPTH + 1), -1)
    rows[:, 0] = starts
    for column in range(0, 2 * WALK_DEPTH, 2):
        first, last = (np.searchsorted(edges[:, 0], rows[:, column], side) for side in ("left", "right"))
        going = first < last
        rows[going, column + 1 : column + 3] = edges[random.integers(first[going], last[going]), 1:]
    return rows
