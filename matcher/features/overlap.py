"""How likely two entities are to have a partner at all, from how much around them is mapped."""

import numpy as np

from matcher.core.arrays import Floats, group_sum
from matcher.features.source import Beliefs, Feature, Features, Round, Source
from matcher.task.graph import Graph

_UNSEEN_MAPPINGS = 3  # of which one is inexact
_UNSEEN_CLASSES = 10  # of which one is mapped


def _revise(beliefs: Beliefs) -> Features:
    graph, probability, inexact = beliefs.task.graph, beliefs.probability, ~beliefs.equal_name
    mapped = np.minimum(group_sum(beliefs.nodes.ravel(), np.tile(probability, 2), len(graph.is_class)), 1)
    siblings = _mapped_siblings(graph, mapped)[beliefs.nodes].min(axis=0)
    share_inexact = (probability[inexact].sum() + 1) / (probability.sum() + _UNSEEN_MAPPINGS)
    return {
        "mapped_siblings": siblings,
        "mapped_siblings_inexact": siblings * inexact,
        "share_of_inexact_mappings": share_inexact * inexact,
    }


def _mapped_siblings(graph: Graph, mapped: Floats) -> Floats:
    """The share of each node's siblings that have a partner, as the mean over its parents of

    (mapped children - the node's own part + 2 * its ontology's share) / (children + 1)
    """
    side = (np.arange(len(mapped)) >= graph.offset).astype(np.int64)
    classes = np.bincount(side, graph.is_class) + _UNSEEN_CLASSES
    overall = ((np.bincount(side, mapped * graph.is_class) + 1) / classes)[side]
    per_child = 1 / (graph.above.sum(axis=0) + 1)
    shares = graph.above @ (graph.below @ mapped * per_child)
    shares += (2 * overall - mapped) * (graph.above @ per_child)
    parents = graph.above.sum(axis=1)
    return np.where(parents > 0, shares / np.maximum(parents, 1), overall).astype(np.float32)


SOURCE = Source(
    heading="how much nearby is mapped",
    features=(
        Feature("mapped_siblings", "the share of siblings with a partner, on the side where it is lower"),
        Feature("mapped_siblings_inexact", "the same, if they share no name"),
        Feature(
            "share_of_inexact_mappings", "the share of mappings that need no equal name, if they share none"
        ),
    ),
    revise=_revise,
    rounds=(Round.NEIGHBOURS, Round.NEIGHBOURS_AGAIN),
)
