"""How likely two entities are to have a partner at all.

It is measured once, from beliefs that it has not yet moved, so it cannot run away. Between mere lists it does
not favour inexact pairs at all, since nothing there tells them from near misses. Across languages there are
no equal names to start from, so it is measured a second time, and counts between lists too.
"""

import numpy as np

from matcher.core.arrays import Floats, group_sum
from matcher.features.source import Beliefs, Feature, Features, Round, Source
from matcher.task.graph import Graph

_UNSEEN_MAPPINGS = 3  # of which one is inexact
_UNSEEN_CLASSES = 10  # of which one is mapped


def _revise(beliefs: Beliefs) -> Features:
    if "mapped_siblings" in beliefs.features and not beliefs.task.language.multilingual:
        return {}
    graph, probability = beliefs.task.graph, beliefs.probability
    inexact = ~beliefs.equal_name & graph.is_class[beliefs.nodes].any(axis=0)
    mapped = np.minimum(group_sum(beliefs.nodes.ravel(), np.tile(probability, 2), len(graph.is_class)), 1)
    counted = probability * beliefs.task.scope.holds(beliefs.pairs)
    share_inexact = (counted[inexact].sum() + 1) / (counted.sum() + _UNSEEN_MAPPINGS)
    if not beliefs.task.language.multilingual:
        # Where hardly a name is equal, the subjects differ, and not just the words for them.
        share_inexact = min(share_inexact, 1 - share_inexact)
    trust = 1 if beliefs.task.language.multilingual else 1 - graph.flatness
    siblings = _mapped_siblings(graph, mapped)[beliefs.nodes].min(axis=0)
    return {
        "mapped_siblings": siblings,
        "mapped_siblings_inexact": siblings * inexact * trust,
        "share_of_inexact_mappings": share_inexact * inexact * trust,
    }


def _mapped_siblings(graph: Graph, mapped: Floats) -> Floats:
    """The share of each node's siblings that have a partner, as the mean over its parents of

    (mapped children - the node's own part + 2 * its ontology's share) / (children + 1)
    """
    classes = np.bincount(graph.side, graph.is_class) + _UNSEEN_CLASSES
    overall = ((np.bincount(graph.side, mapped * graph.is_class) + 1) / classes)[graph.side]
    per_child = 1 / (graph.above.sum(axis=0) + 1)
    shares = graph.above @ (graph.below @ mapped * per_child)
    shares += (2 * overall - mapped) * (graph.above @ per_child)
    parents = graph.above.sum(axis=1)
    return np.where(parents > 0, shares / np.maximum(parents, 1), overall).astype(np.float32)


SOURCE = Source(
    heading="how much nearby is mapped",
    features=(
        Feature("mapped_siblings", "the share of siblings with a partner, on the side where it is lower"),
        Feature("mapped_siblings_inexact", "the same again, if they share no name and there is a hierarchy"),
        Feature(
            "share_of_inexact_mappings", "the share of mappings that need no equal name, if they share none"
        ),
    ),
    revise=_revise,
    rounds=(Round.OVERLAP, Round.NEIGHBOURS_AGAIN),
)
