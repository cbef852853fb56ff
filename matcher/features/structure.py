"""What lies around two entities: their relatives' names, and the mappings among those relatives."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, paired_dot, paired_sparse_dot, unit_rows, unit_sparse_rows
from matcher.features.source import Beliefs, Context, Feature, Features, Round, Source
from matcher.task.graph import Graph

_USUAL_COSINE = 0.5  # Taken off, so that a pair without relatives is neither helped nor harmed.
_BELIEVED = 0.3  # probability
_CUTOFF = -7.0  # log-odds that structure cannot redeem
_GENERATIONS = 5
_FADING = 0.7  # for each generation
_MOST_ANCESTORS = 64
_UNSEEN_CHILDREN = 0.5  # So that one shared child is not a perfect agreement.


def _measure(context: Context) -> Features:
    graph = context.task.graph
    return {
        "parents_names": _likeness(context, graph.above),
        "childrens_names": _likeness(context, graph.below),
        "domains": _likeness(context, graph.domains),
        "ranges": _likeness(context, graph.ranges),
    }


def _likeness(context: Context, links: sparse.csr_array) -> Floats:
    """The cosine of the mean names of what each of the two entities is linked to."""
    linked = np.diff(links.indptr) > 0
    both = linked[context.nodes].all(axis=0)
    rows = (np.cumsum(linked) - 1)[context.nodes[:, both]]
    likeness = np.zeros(len(both), dtype=np.float32)
    likeness[both] = paired_dot(unit_rows(links[linked] @ context.entity_vectors), *rows) - _USUAL_COSINE
    return likeness


def _revise(beliefs: Beliefs) -> Features:
    graph, ends = beliefs.task.graph, _mapping_ends(beliefs)
    wanted = (beliefs.pairs.score > _CUTOFF) & ~beliefs.equal_name
    source, target = beliefs.nodes[:, wanted]
    ancestors, children = np.zeros((2, len(wanted)), dtype=np.float32)
    ancestors[wanted] = paired_sparse_dot(_mapped_ancestors(graph, ends), source, target)
    below = graph.below @ ends
    amounts = below.power(2).sum(axis=1) + _UNSEEN_CHILDREN
    children[wanted] = paired_sparse_dot(below, source, target) / np.sqrt(amounts[source] * amounts[target])
    return {"mapped_ancestors": ancestors, "mapped_children": children}


def _mapping_ends(beliefs: Beliefs) -> sparse.csr_array:
    """Nodes by believed mappings: sqrt(probability) at both ends, whose product is the probability."""
    believed = np.flatnonzero(beliefs.probability > _BELIEVED)
    cells = beliefs.nodes[:, believed].ravel(), np.tile(np.arange(len(believed)), 2)
    values = np.tile(np.sqrt(beliefs.probability[believed]), 2)
    return sparse.csr_array((values, cells), (len(beliefs.task.kinds), len(believed)))


def _mapped_ancestors(graph: Graph, ends: sparse.csr_array) -> sparse.csr_array:
    """Nodes by the mappings above them, each weighing FADING ** distance * log(nodes / nodes below it)."""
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


SOURCE = Source(
    heading="structure",
    features=(
        Feature("parents_names", "the cosine of their parents' names"),
        Feature("childrens_names", "the cosine of their children's names"),
        Feature("domains", "the cosine of two properties' domains"),
        Feature("ranges", "the cosine of two properties' ranges"),
        Feature("mapped_ancestors", "how far the same mappings lie above both, if they share no name"),
        Feature("mapped_children", "how far their children map to each other, if they share no name"),
    ),
    measure=_measure,
    revise=_revise,
    rounds=(Round.NEIGHBOURS, Round.NEIGHBOURS_AGAIN),
)
