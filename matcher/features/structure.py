"""What the mappings believed so far say about each candidate, and about how much the ontologies overlap."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Mask, group_sum, paired_sparse_dot, sigmoid, unit_sparse_rows
from matcher.core.pairs import Pairs
from matcher.features.competition import pressures
from matcher.features.names import Features
from matcher.task.graph import Graph

_BELIEVED = 0.3
_HOPELESS = -7.0  # log-odds that structure cannot redeem
_GENERATIONS = 5
_FADING = 0.7
_MOST_ANCESTORS = 64


def structure_features(pairs: Pairs, equal_name: Mask, graph: Graph) -> Features:
    """`pairs` is scored by log-odds before competition."""
    source, target = pairs.source, pairs.target + graph.offset
    pressure = pressures(pairs)
    belief = sigmoid(pairs.score - pressure.sum(axis=0))
    believed = np.flatnonzero(belief > _BELIEVED)
    cells = np.concatenate([source[believed], target[believed]]), np.tile(np.arange(len(believed)), 2)
    ends = sparse.csr_array(
        (np.tile(np.sqrt(belief[believed]), 2), cells), (len(graph.is_class), len(believed))
    )

    hopeful = pairs.score > _HOPELESS
    ancestors, children = np.zeros((2, len(pairs)), dtype=np.float32)
    ancestors[hopeful] = paired_sparse_dot(_mapped_ancestors(graph, ends), source[hopeful], target[hopeful])
    below = (graph.above.T @ ends).tocsr()
    amounts = below.power(2).sum(axis=1) + 0.5
    children[hopeful] = paired_sparse_dot(below, source[hopeful], target[hopeful])
    children /= np.sqrt(amounts[source] * amounts[target])

    mapped = np.minimum(
        group_sum(np.concatenate([source, target]), np.tile(belief, 2), len(graph.is_class)), 1
    )
    siblings = _mapped_siblings(graph, mapped)[[source, target]].min(axis=0)
    inexact = (belief[~equal_name].sum() + 1) / (belief.sum() + 3)
    return {
        "mapped ancestors": ancestors * ~equal_name,
        "mapped children": children * ~equal_name,
        "mapped siblings": siblings,
        "mapped siblings, no equal name": siblings * ~equal_name,
        "share of inexact mappings": np.float32(inexact) * ~equal_name,
    }


def _mapped_ancestors(graph: Graph, ends: sparse.csr_array) -> sparse.csr_array:
    """Nodes by the mappings above them; near and specific ones weigh most."""
    generation = found = graph.above @ ends
    for distance in range(1, _GENERATIONS):
        # Densely linked entities would soon have every mapping above them.
        sparing = sparse.diags_array((np.diff(generation.indptr) <= _MOST_ANCESTORS) * np.float32(_FADING))
        generation = graph.above @ (sparing @ generation)
        generation.data = np.minimum(generation.data, _FADING**distance)
        found = found.maximum(generation)
    reach = np.bincount(found.indices, minlength=found.shape[1])
    found.data *= np.log((found.shape[0] + 1) / (reach + 1))[found.indices]
    return unit_sparse_rows(found)


def _mapped_siblings(graph: Graph, mapped: Floats) -> Floats:
    """The share of each node's siblings that have a partner; its ontology's share where it has few."""
    side = (np.arange(len(mapped)) >= graph.offset).astype(np.int64)
    overall = ((np.bincount(side, mapped * graph.is_class) + 1) / (np.bincount(side, graph.is_class) + 10))[
        side
    ]
    per_child = 1 / (graph.above.sum(axis=0) + 1)
    shares = graph.above @ (graph.above.T @ mapped * per_child) + (2 * overall - mapped) * (
        graph.above @ per_child
    )
    parents = graph.above.sum(axis=1)
    return np.where(parents > 0, shares / np.maximum(parents, 1), overall).astype(np.float32)
