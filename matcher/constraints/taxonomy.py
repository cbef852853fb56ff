"""The subsumptions that the constraints, the subsumption filter and the paths all go by."""

from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse.csgraph import connected_components

from matcher.core.arrays import Ints, Mask
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.model import Kind, Ontology
from matcher.task.task import Task


class Taxonomy:
    """A hierarchy without cycles: of entities that subsume each other, the first stands for all."""

    def __init__(self, size: int, edges: Ints) -> None:
        _, component = connected_components(Hierarchy(size, edges).up, connection="strong")
        self.leader: Ints = np.unique(component, return_index=True)[1][component]
        edges = self.leader[edges]
        self.strict = Hierarchy(size, edges[edges[:, 0] != edges[:, 1]])

    def only_below(self, leaders: Ints) -> Mask:
        """The entities that have no way up to a root but through one of these."""
        edges = np.column_stack(self.strict.up.nonzero())
        cut = Hierarchy(len(self.leader), edges[~np.isin(edges[:, 0], leaders)])
        return ~cut.below(np.setdiff1d(np.flatnonzero(self.depth == 0), leaders))

    @cached_property
    def depth(self) -> Ints:
        """The length of each entity's longest way up to a root."""
        starts, children = self.strict.down.indptr.tolist(), self.strict.down.indices.tolist()
        waiting = np.diff(self.strict.up.indptr).tolist()
        depth = [0] * len(waiting)
        ready = [entity for entity, parents in enumerate(waiting) if not parents]
        for parent in ready:  # Breadth first, so a child's last parent is its deepest.
            for child in children[starts[parent] : starts[parent + 1]]:
                waiting[child] -= 1
                if not waiting[child]:
                    depth[child] = depth[parent] + 1
                    ready.append(child)
        return np.array(depth, dtype=np.int64)[self.leader]


_known: WeakKeyDictionary[Ontology, dict[str, Taxonomy]] = WeakKeyDictionary()


def taxonomies(task: Task) -> tuple[Taxonomy, Taxonomy]:
    return _taxonomy(task.source, task), _taxonomy(task.target, task)


def _taxonomy(ontology: Ontology, task: Task) -> Taxonomy:
    paper, known = task.settings.paper, _known.setdefault(ontology, {})
    if paper.reasoner not in known:
        members = ontology.types[~ontology.having(Kind.CLASS)[ontology.types[:, 0]]]
        edges = [ontology.parents, ontology.broader, members]
        if paper.reasoner == "hermit":
            from matcher.ontology.reasoning import entailed_parents

            edges.append(entailed_parents(ontology, paper.reasoner_timeout, task.settings.java_memory))
        known[paper.reasoner] = Taxonomy(len(ontology), np.concatenate(edges))
    return known[paper.reasoner]
