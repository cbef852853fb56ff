"""A task's constraints, and the pairs that violate them."""

import logging
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from matcher.constraints.deriving import derive
from matcher.constraints.files import read_disjoint
from matcher.constraints.taxonomy import taxonomies
from matcher.core.arrays import Ints, Mask
from matcher.core.pairs import Pairs
from matcher.ontology.taxonomy import Taxonomy
from matcher.task.task import Task

AUTO = "auto"

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Constraints:
    roots: Pairs
    """Nothing under a pair's source may be mapped to anything under its target."""
    taxonomies: tuple[Taxonomy, ...] = ()
    every_path: bool = False
    """Whether a class is under a root only if each of its ways up passes through that root."""

    def __len__(self) -> int:
        return len(self.roots)

    def violated(self, pairs: Pairs) -> Mask:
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


_roots: WeakKeyDictionary[Task, Pairs] = WeakKeyDictionary()


def read_constraints(task: Task) -> None:
    """Read the file of constraints, if there is one, so that its faults come before the long work."""
    given = task.settings.disjoint
    if given is not None and given != AUTO and task not in _roots:
        _roots[task] = read_disjoint(given, task.source, task.target)


def constraints_of(task: Task, seeds: Pairs | None = None) -> Constraints:
    """The user's constraints, or those derived from the seeds; without seeds, from equal names.

    A task's constraints are derived once, so that seeds and predictions pass the same filter.
    """
    if task.settings.disjoint is None:
        return Constraints(Pairs.of())
    read_constraints(task)
    if task not in _roots:
        _roots[task] = derive(seeds or task.shared_names.pairs, *taxonomies(task))
        log.info("derived %d disjointness constraints", len(_roots[task]))
    return Constraints(_roots[task], taxonomies(task), task.settings.paper.violation == "every-path")
