"""What lies around two entities: their relatives' names, and the mappings among those relatives."""

import numpy as np

from matcher.comparison.relatives import USUAL_COSINE, cosine_of_relatives, mapped_ancestors, mapping_ends
from matcher.core.arrays import paired_sparse_dot
from matcher.core.assignment import rivals
from matcher.features.source import Beliefs, Context, Feature, Features, Round, Source

_BELIEVED = 0.3  # probability
_CUTOFF = -7.0  # log-odds that structure cannot redeem
_UNSEEN_CHILDREN = 0.5  # So that one shared child is not a perfect agreement.


def _measure(context: Context) -> Features:
    graph = context.task.graph
    links = {"childrens_names": graph.below, "domains": graph.domains, "ranges": graph.ranges}
    namesakes = context.pairs.with_score(context.parents_cosine).where(context.equal_name)
    outplaced = np.zeros(len(context.pairs), dtype=np.float32)
    outplaced[context.equal_name] = np.maximum(np.minimum(*rivals(namesakes)) - namesakes.score, 0)
    return {
        "better_placed_namesake": outplaced,
        "parents_names": (context.parents_cosine - USUAL_COSINE) * context.placed,
        **{
            key: cosine_of_relatives(relatives, context.entity_vectors, context.nodes) - USUAL_COSINE
            for key, relatives in links.items()
        },
    }


def _revise(beliefs: Beliefs) -> Features:
    graph, probability = beliefs.task.graph, beliefs.probability
    ends = mapping_ends(beliefs.task, beliefs.pairs.with_score(probability).where(probability > _BELIEVED))
    wanted = (beliefs.pairs.score > _CUTOFF) & ~beliefs.equal_name
    source, target = beliefs.nodes[:, wanted]
    ancestors, elsewhere, children = np.zeros((3, len(wanted)), dtype=np.float32)
    above = mapped_ancestors(graph, ends)
    ancestors[wanted] = paired_sparse_dot(above, source, target)
    telling = above.power(2).sum(axis=1)
    elsewhere[wanted] = np.maximum(telling[source], telling[target]) * (ancestors[wanted] == 0)
    below = graph.below @ ends
    amounts = below.power(2).sum(axis=1) + _UNSEEN_CHILDREN
    children[wanted] = paired_sparse_dot(below, source, target) / np.sqrt(amounts[source] * amounts[target])
    has_parents = (np.diff(graph.above.indptr) > 0)[beliefs.nodes].all(axis=0)
    return {
        "mapped_ancestors": ancestors,
        "other_branch": elsewhere * has_parents,
        "mapped_children": children,
    }


SOURCE = Source(
    heading="structure",
    features=(
        Feature("parents_names", "the cosine of their parents' names, unless the parent is everyone's"),
        Feature("better_placed_namesake", "by how much each has a namesake with nearer parents", prior=-2),
        Feature("childrens_names", "the cosine of their children's names"),
        Feature("domains", "the cosine of two properties' domains"),
        Feature("ranges", "the cosine of two properties' ranges"),
        Feature("mapped_ancestors", "how far the same mappings lie above both, if they share no name"),
        Feature("other_branch", "one's ancestors are mapped, and none of them to an ancestor of the other"),
        Feature("mapped_children", "how far their children map to each other, if they share no name"),
    ),
    measure=_measure,
    revise=_revise,
    rounds=(Round.NEIGHBOURS, Round.NEIGHBOURS_AGAIN),
)
