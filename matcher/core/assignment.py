"""Pairs that want the same entity."""

import numpy as np

from matcher.core.arrays import Floats, Ints, group_max
from matcher.core.pairs import Pairs


def rivals(pairs: Pairs, none: float = 0.0) -> tuple[Floats, Floats]:
    """For each pair, the best score of another pair with its source, and of another with its target."""
    return best_other(pairs.source, pairs.score, none), best_other(pairs.target, pairs.score, none)


def best_other(groups: Ints, scores: Floats, none: float) -> Floats:
    size = groups.max(initial=-1) + 1
    best = group_max(groups, scores, size, none)[groups]
    leads = scores >= best
    second = group_max(groups[~leads], scores[~leads], size, none)[groups]
    alone = leads & (np.bincount(groups[leads], minlength=size)[groups] == 1)
    return np.where(alone, second, best)


def one_to_one(pairs: Pairs, priority: Floats | None = None) -> Pairs:
    """Take the pairs from best to worst, passing over any whose source or target is taken."""
    kept = np.zeros(len(pairs), dtype=bool)
    sources: set[int] = set()
    targets: set[int] = set()
    order = np.argsort(-(pairs.score if priority is None else priority), kind="stable")
    for place, source, target in np.column_stack([order, pairs.source[order], pairs.target[order]]).tolist():
        if source not in sources and target not in targets:
            kept[place] = True
            sources.add(source)
            targets.add(target)
    return pairs.where(kept)
