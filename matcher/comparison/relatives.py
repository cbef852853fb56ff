"""Comparing what lies around two entities."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, paired_dot, unit_rows
from matcher.core.pairs import Pairs
from matcher.task.graph import Graph
from matcher.task.task import Task

USUAL_COSINE = 0.5
"""What is assumed where an entity has no such relatives."""

_GENERATIONS = 5
_FADING = 0.7  # for each generation
_MOST_ANCESTORS = 64
_UNTELLING = 1.0  # The squared weight at which ancestors count half. A root's is near 0.


def cosine_of_relatives(links: sparse.csr_array, entity_vectors: Floats, nodes: Ints) -> Floats:
    """Give the cosine of the mean names of what each of two entities is linked to.

    :param links: From each node to its relatives.
    :param entity_vectors: One for each node.
    :param nodes: The pairs' source nodes (row 0) and target nodes (row 1).
    """
    linked = np.diff(links.indptr) > 0
    both = linked[nodes].all(axis=0)
    rows = (np.cumsum(linked) - 1)[nodes[:, both]]
    cosine = np.full(len(both), USUAL_COSINE, dtype=np.float32)
    cosine[both] = paired_dot(unit_rows(links[linked] @ entity_vectors), *rows)
    return cosine


def mapping_ends(task: Task, mappings: Pairs) -> sparse.csr_array:
    """Give a table of nodes by mappings, with the square root of each one's probability at both its ends.

    :param task: Whose nodes they are.
    :param mappings: Scored by their probabilities.
    """
    cells = task.nodes(mappings).ravel(), np.tile(np.arange(len(mappings)), 2)
    return sparse.csr_array((np.tile(np.sqrt(mappings.score), 2), cells), (len(task.kinds), len(mappings)))


def mapped_ancestors(graph: Graph, ends: sparse.csr_array) -> sparse.csr_array:
    """Give a table of nodes by the mappings above them, so that the product of two rows is their agreement.

    A mapping weighs FADING ** distance * log(nodes / nodes below it), and a row v is scaled by
    1 / sqrt(|v|² + UNTELLING). So two entities that share only a root agree in nothing.

    :param graph: The links.
    :param ends: What `mapping_ends` gave.
    """
    generation = found = graph.above @ ends
    for distance in range(1, _GENERATIONS):
        # Densely linked entities would soon have every mapping above them.
        sparing = sparse.diags_array((np.diff(generation.indptr) <= _MOST_ANCESTORS) * np.float32(_FADING))
        generation = graph.above @ (sparing @ generation)
        generation.data = np.minimum(generation.data, _FADING**distance)
        found = found.maximum(generation)
    reach = np.bincount(found.indices, minlength=found.shape[1])
    found.data *= np.log((found.shape[0] + 1) / (reach + 1))[found.indices]
    return (sparse.diags_array(1 / np.sqrt(found.power(2).sum(axis=1) + _UNTELLING)) @ found).tocsr()
