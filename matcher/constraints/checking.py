"""A task's constraints, and the pairs that violate them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matcher.constraints.deriving import derive
from matcher.core.arrays import Ints, Mask
from matcher.core.pairs import Pairs
from matcher.ontology.taxonomy import Taxonomy
from matcher.task.disjoint import AUTO
from matcher.task.seeds import offered_seeds
from matcher.task.stages import BaseResult
from matcher.task.task import Task


@dataclass(frozen=True, eq=False)
class Constraints:
    """Pairs of branches that must not be mapped to each other."""

    roots: Pairs
    """Nothing under a pair's source may be mapped to anything under its target."""
    taxonomies: tuple[Taxonomy, ...] = ()
    every_path: bool = False
    """Whether a class is under a root only if each of its ways up passes through that root."""

    def __len__(self) -> int:
        return len(self.roots)

    def violated(self, pairs: Pairs) -> Mask:
        """Mark the pairs that lie under both roots of some constraint.

        :param pairs: Any pairs of the task's entities.
        """
        violated = np.zeros(len(pairs), dtype=bool)
        for root in np.unique(self.roots.source):
            barred = self.roots.where(self.roots.source == root)
            if (inside := self._under(self.taxonomies[0], barred.source, pairs.source)).any():
                violated |= inside & self._under(self.taxonomies[1], barred.target, pairs.target)
        return violated

    def _under(self, taxonomy: Taxonomy, roots: Ints, entities: Ints) -> Mask:
        leaders = taxonomy.leader[roots]
        under = taxonomy.only_below(leaders) if self.every_path else taxonomy.strict.below(leaders)
        return under[taxonomy.leader[entities]]


def constraints_of(task: Task, base_results: Sequence[BaseResult] = ()) -> Constraints:
    """Give the user's constraints, or derive them under `--disjoint auto`.

    :param task: The two ontologies and the settings.
    :param base_results: Their seeds are what constraints are derived from; if they have none, equal names.
    """
    if task.settings.disjoint is None:
        return Constraints(Pairs.of())
    roots = task.disjoint
    if task.settings.disjoint == AUTO:
        roots = derive(offered_seeds(task, base_results) or task.shared_names.pairs, *task.taxonomies)
    return Constraints(roots, task.taxonomies, task.settings.paper.violation == "every-path")
