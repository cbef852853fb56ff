"""Pairs that want the same entity."""

import numpy as np

from matcher.core.arrays import Floats, Ints, group_max
from matcher.core.pairs import Pairs

_SWEEPS = 6
_LARGEST_LOG_ODDS = 12


def rivals(pairs: Pairs, none: float = 0.0) -> tuple[Floats, Floats]:
    """For each pair, the best score of another pair with its source, and of another with its target.

    :param pairs: Scored pairs.
    :param none: The score where there is no rival.
    """
    return best_other(pairs.source, pairs.score, none), best_other(pairs.target, pairs.score, none)


def best_other(groups: Ints, scores: Floats, none: float) -> Floats:
    """For each score, the best other score of its group.

    :param groups: Each score's group.
    :param scores: The scores.
    :param none: The result where a group has no other.
    """
    size = groups.max(initial=-1) + 1
    best = group_max(groups, scores, size, none)[groups]
    leads = scores >= best
    second = group_max(groups[~leads], scores[~leads], size, none)[groups]
    alone = leads & (np.bincount(groups[leads], minlength=size)[groups] == 1)
    return np.where(alone, second, best)


def rivalry_costs(pairs: Pairs) -> Floats:
    """What the rivals for its source (row 0) and for its target (row 1) take from each pair's log-odds.

    This is loopy belief propagation for a one-to-one matching in which an entity may stay unmatched, so a
    rival that has a better partner elsewhere takes nothing. The message from entity e to its pair p is

        m(e, p) = 1 / (1 + sum of odds(q) * m(other end of q, q), over e's other pairs q)

    and the cost is -log m(e, p).

    :param pairs: Scored by their log-odds before competition.
    """
    odds = np.exp(np.clip(pairs.score.astype(np.float64), -_LARGEST_LOG_ODDS, _LARGEST_LOG_ODDS))
    to_pairs = np.ones((2, len(pairs)))
    for _ in range(_SWEEPS):
        to_entities = odds * to_pairs[::-1]
        totals = [
            np.bincount(side, messages)[side]
            for side, messages in zip((pairs.source, pairs.target), to_entities, strict=True)
        ]
        to_pairs = 1 / (1 + np.maximum(totals - to_entities, 0))
    return -np.log(to_pairs).astype(np.float32)


def one_to_one(pairs: Pairs, priority: Floats | None = None) -> Pairs:
    """Take the pairs from best to worst, passing over any whose source or target is taken.

    >>> one_to_one(Pairs.of([0, 0, 1], [0, 1, 0], [1.0, 0.5, 0.75])).score.tolist()
    [1.0]

    :param pairs: Scored pairs.
    :param priority: What to go by instead of the scores.
    """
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
