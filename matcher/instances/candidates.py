"""Finding the pairs of records that are worth comparing, without looking at all pairs."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import paired_sparse_dot, rank_in_group, unit_sparse_rows
from matcher.core.assignment import rivals
from matcher.core.pairs import Pairs
from matcher.instances.neighbours import Links, neighbourhoods, overlap
from matcher.instances.profiles import nearest

SHORTLIST = 5
_CROWDED, _VERY_CROWDED = 3, 10  # times the shortlist's length
_CLEAR = 0.25  # The lead, as a share of the score, from which a pair is clear; and the score that it needs.
_LEAST_CLEAR = 0.1
_SPREADING_ROUNDS = 3
_NEIGHBOUR_WEIGHT = 0.7  # where the values have 1


def by_cosine(pairs: Pairs, vectors: sparse.csr_array, offset: int) -> Pairs:
    """Score pairs by the likeness of their records.

    :param pairs: Any.
    :param vectors: Each node's profile.
    :param offset: The first target node.
    """
    return pairs.with_score(paired_sparse_dot(vectors, pairs.source, pairs.target + offset))


def shortlist(pairs: Pairs, length: int = SHORTLIST) -> Pairs:
    """Keep the best few of each record, unless the other record has a crowd of better ones.

    :param pairs: Scored.
    :param length: How many.
    """
    better, worse = np.sort(
        [rank_in_group(side, pairs.score) for side in (pairs.source, pairs.target)], axis=0
    )
    return pairs.where((better < length) & (worse < length * np.where(better, _CROWDED, _VERY_CROWDED)))


def leading(pairs: Pairs, given: Pairs) -> Pairs:
    """Guess at the matches: the pairs that both their records prefer, scored up to 1 by how clearly.

    :param pairs: Scored.
    :param given: The pairs that are known to match.
    """
    lead = 1 - np.maximum(*rivals(pairs)) / np.maximum(pairs.score, 1e-6)
    clear = pairs.with_score(np.clip(lead / _CLEAR, 0, 1) * np.clip(pairs.score / _CLEAR, 0, 1))
    return Pairs.union(
        clear.where((clear.score > _LEAST_CLEAR) & ~clear.touching(given)), given.with_score(1)
    )


def with_neighbours(pairs: Pairs, vectors: sparse.csr_array, links: Links, given: Pairs) -> Pairs:
    """Add the pairs whose neighbours match, in rounds, and score all by their values and their neighbours.

    :param pairs: Scored by their values.
    :param vectors: Each node's profile.
    :param links: The links among the records.
    :param given: The pairs that are known to match.
    """
    current = pairs
    for _ in range(_SPREADING_ROUNDS if len(links.node) else 0):
        matches = leading(current, given)
        around, settled = neighbourhoods(links, matches), matches.where(matches.score == 1)
        unsettled = np.ones(links.size, dtype=np.float32)
        unsettled[settled.source] = unsettled[settled.target + links.offset] = 0
        found = nearest(unit_sparse_rows(sparse.diags_array(unsettled) @ around), links.offset)
        pairs = Pairs.union(pairs, by_cosine(found.without(pairs), vectors, links.offset))
        _, cosine, _ = overlap(around, np.array([pairs.source, pairs.target + links.offset]))
        current = pairs.with_score(pairs.score + _NEIGHBOUR_WEIGHT * cosine)
    return current
