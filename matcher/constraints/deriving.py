"""Deriving constraints from where the seeds lie.

If most seeds under a class c end under s, and next to none of those under its sibling c' do, then c' and s
are taken to be disjoint. A class with few seeds gets no constraint: that it has none under s says nothing.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask
from matcher.core.pairs import Pairs
from matcher.ontology.taxonomy import Taxonomy
from matcher.task.disjoint import MOST_CONSTRAINTS

_MOST_SEEDS = 5000  # More are sampled.
_MOST_BRANCHES = 300
_LEAST_SEEDS = 20  # in a branch
_LEAST_SHARE = 0.1  # of all seeds, in a branch
_HOME_SHARE = 0.5  # of c's seeds, under s
_STRAY_SHARE = 0.02  # of the seeds of c', under s
_RATIO = 0.1  # of n' to n


@dataclass(frozen=True, eq=False)
class _Branches:
    """The general classes of one side."""

    roots: Ints
    seeds: Floats
    """Branches by seeds: 1 where the branch holds the seed."""
    holds: Floats
    """Branches by branches."""
    siblings: Mask


def derive(seeds: Pairs, source: Taxonomy, target: Taxonomy) -> Pairs:
    """Give the most general pairs of branches that the seeds keep apart, found from either side.

    :param seeds: Mappings that are mostly right.
    :param source: The source's subsumptions.
    :param target: The target's.
    """
    step = 1 + len(seeds) // _MOST_SEEDS
    left, right = _branches(source, seeds.source[::step]), _branches(target, seeds.target[::step])
    shared = left.seeds @ right.seeds.T
    apart = _apart(shared, left) | _apart(shared.T, right).T
    implied = left.holds.T @ apart @ right.holds > 1
    rows, columns = (places[:MOST_CONSTRAINTS] for places in np.nonzero(apart & ~implied))
    return Pairs.of(left.roots[rows], right.roots[columns])


def _apart(shared: Floats, side: _Branches) -> Mask:
    sizes = side.seeds.sum(axis=1, keepdims=True)
    at_home = np.where(shared >= _HOME_SHARE * sizes, shared, 0)
    of_sibling = np.zeros_like(shared)
    for branch, siblings in enumerate(side.siblings):
        of_sibling[branch] = at_home[siblings].max(axis=0, initial=0)
    apart: Mask = (shared < _RATIO * of_sibling) & (shared <= _STRAY_SHARE * sizes)
    return apart


def _branches(taxonomy: Taxonomy, seeds: Ints) -> _Branches:
    held = _held(taxonomy, seeds)
    least = max(_LEAST_SEEDS, _LEAST_SHARE * len(seeds))
    general = np.array(sorted(each for each, bits in held.items() if bits.bit_count() >= least), dtype=int)
    roots = general[np.argsort(taxonomy.depth[general], kind="stable")[:_MOST_BRANCHES]]
    parents, at_top = taxonomy.strict.up[roots], taxonomy.depth[roots] == 0
    siblings = (parents @ parents.T).toarray() | np.outer(at_top, at_top)
    np.fill_diagonal(siblings, False)
    holds = _matrix(_held(taxonomy, roots), roots, len(roots))
    return _Branches(roots, _matrix(held, roots, len(seeds)), holds, siblings)


def _held(taxonomy: Taxonomy, entities: Ints) -> dict[int, int]:
    """For each class above any of the entities, the positions of those under it, as bits."""
    held: defaultdict[int, int] = defaultdict(int)
    for place, leader in enumerate(taxonomy.leader[entities].tolist()):
        held[leader] |= 1 << place
    above = np.flatnonzero(taxonomy.strict.above(taxonomy.leader[entities]))
    for child in above[np.argsort(-taxonomy.depth[above])].tolist():
        for parent in taxonomy.strict.parents(child):
            held[parent] |= held[child]
    return held


def _matrix(held: dict[int, int], roots: Ints, width: int) -> Floats:
    size = width // 8 + 1
    packed = np.frombuffer(b"".join(held[root].to_bytes(size, "little") for root in roots.tolist()), np.uint8)
    return np.unpackbits(packed.reshape(-1, size), axis=1, count=width, bitorder="little").astype(np.float32)
