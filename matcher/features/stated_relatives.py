"""One ontology already says how the two entities are related, and it is not by equivalence."""

from matcher.core.arrays import join
from matcher.core.pairs import Pairs
from matcher.features.source import Context, Feature, Features, Source
from matcher.lexicon.identifiers import same_iris


def _measure(context: Context) -> Features:
    """An ontology that imports the other's term may file its own term under it, or make it a part of it."""
    task, graph = context.task, context.task.graph
    imported = same_iris(task.source, task.target)
    child, parent = (graph.above > graph.below).nonzero()  # A link both ways is an equivalence.
    in_source, in_target = task.nodes(imported)
    link, term = join(parent, in_source)
    under_target = Pairs.of(child[link], imported.target[term])
    link, term = join(parent, in_target)
    under_source = Pairs.of(imported.source[term], child[link] - graph.offset)
    return {"stated_relative": context.pairs.within(Pairs.union(under_target, under_source))}


SOURCE = Source(
    heading="stated relations",
    features=(Feature("stated_relative", "one is said to be a kind or a part of the other", prior=-8),),
    measure=_measure,
)
