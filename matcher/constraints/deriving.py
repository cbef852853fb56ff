"""Deriving constraints from where the seeds lie."""

import numpy as np

from matcher.arrays import Ints
from matcher.constraints.taxonomy import Taxonomy
from matcher.pairs import Pairs

_LEAST_SEEDS = 20
_RATIO = 0.1


def derive(seeds: Pairs, source: Taxonomy, target: Taxonomy) -> Pairs:
    """Pairs of roots that share far fewer seeds than each shares with another root."""
    (left, in_left), (right, in_right) = _roots(source, seeds.source), _roots(target, seeds.target)
    shared = in_left @ in_right.T
    best = np.minimum(shared.max(axis=1, initial=0)[:, None], shared.max(axis=0, initial=0))
    rows, columns = np.nonzero((best >= _LEAST_SEEDS) & (shared <= _RATIO * best))
    return Pairs.of(left[rows], right[columns])


def _roots(taxonomy: Taxonomy, entities: Ints) -> tuple[Ints, Ints]:
    leaders = taxonomy.leader[entities]
    branching = np.diff(taxonomy.strict.down.indptr) > 0
    roots = np.flatnonzero(taxonomy.strict.above(leaders) & (taxonomy.depth == 0) & branching)
    inside = [taxonomy.strict.below(np.array([root]))[leaders] for root in roots]
    return roots, np.array(inside, dtype=np.int64).reshape(len(roots), len(leaders))
