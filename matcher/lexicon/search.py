"""Candidate search: each entity's nearest names on the other side, by stems and by vectors."""

from collections.abc import Callable
from itertools import permutations

import numpy as np
from scipy import sparse

from matcher.core import neighbours
from matcher.core.arrays import Floats, Ints, Mask, paired_dot, rank_in_group, unit_sparse_rows
from matcher.core.assignment import rivals
from matcher.core.pairs import Pairs
from matcher.lexicon.equal import MOST_PAIRS_PER_NAME
from matcher.lexicon.index import Lexicon
from matcher.ontology.model import Kind

NEIGHBOURS = 6
_FAVOURITES = 3
_LEAST_SIMILARITY = 0.25
_LEAST_OVERLAP = 0.15  # cosine of the stems
_POSTINGS_PER_NAME = 1_000
_MANY_NAMESAKES = 10_000
_CLEAR_NAME = 0.55  # strength
_KINDS = (Kind.CLASS, Kind.OBJECT_PROPERTY, Kind.DATA_PROPERTY, Kind.INDIVIDUAL)

Finder = Callable[[Ints, Ints, int], tuple[Ints, Ints, Floats]]


def search(lexicon: Lexicon, vectors: Floats, kinds: Ints, wanted: Mask, namesakes: Pairs) -> Pairs:
    """Find likely pairs of one kind, scored by the cosine of their nearest names, in stems or in vectors.

    :param lexicon: The names of both sides.
    :param vectors: One for each bag of stems.
    :param kinds: Those of each node.
    :param wanted: The nodes to find partners for. Others turn up only as their rivals.
    :param namesakes: The pairs that share a name, scored by its strength.
    """
    forms = lexicon.forms[~is_crowded(lexicon)]
    node, bag = lexicon.node[forms], lexicon.bag[forms]
    finders = (_by_vectors(vectors), _by_stems(lexicon))
    settled = _settled(lexicon, namesakes)

    def nearest(asking: Ints, asked: Ints, count: int) -> Pairs:
        found = []
        for find in finders if len(asking) and len(asked) else ():
            rows, columns, cosine = find(bag[asking], bag[asked], count)
            left, right = np.sort([asking[rows], asked[columns]], axis=0)
            cosine = np.maximum(cosine, paired_dot(vectors, bag[left], bag[right]))
            near = cosine >= _LEAST_SIMILARITY
            found.append(Pairs.of(node[left[near]], node[right[near]] - lexicon.offset, cosine[near]))
        return Pairs.union(*found)

    found = []
    for kind in _KINDS:
        of_kind = kinds[node] & int(kind) != 0
        sides = [np.flatnonzero(of_kind & side) for side in (node < lexicon.offset, node >= lexicon.offset)]
        if wanted[node[of_kind]].all():
            for asking, asked in permutations(sides):
                found.append(nearest(asking[~settled[node[asking]]], asked, _count(asking, asked)))
            continue
        # The side that is narrowed most asks, and the entities that it favours ask back, for its rivals.
        narrow, wide = sorted(sides, key=lambda side: wanted[node[side]].sum() / max(len(side), 1))
        pairs = nearest(narrow[wanted[node[narrow]]], wide[wanted[node[wide]]], NEIGHBOURS)
        ends = np.array([pairs.source, pairs.target + lexicon.offset])
        askers = np.where(np.isin(ends[0], node[narrow]), ends[0], ends[1])
        favoured = ends.compress(rank_in_group(askers, pairs.score) < _FAVOURITES, axis=1)
        found += [pairs, nearest(wide[np.isin(node[wide], favoured)], narrow, NEIGHBOURS // 2)]
    return _shortlist(Pairs.union(*found))


def is_crowded(lexicon: Lexicon) -> Mask:
    """Mark the forms that a crowd of entities has on both sides, which cannot say which goes with which.

    :param lexicon: The names of both sides.
    """
    node, bag = lexicon.node[lexicon.forms], lexicon.bag[lexicon.forms]
    on_source, on_target = (
        np.bincount(bag, side) for side in (node < lexicon.offset, node >= lexicon.offset)
    )
    return np.asarray((on_source * on_target)[bag] > MOST_PAIRS_PER_NAME)


def _settled(lexicon: Lexicon, namesakes: Pairs) -> Mask:
    """In a large task, a node with one clear namesake does not ask for neighbours. Others still find it."""
    settled = np.zeros(lexicon.size, dtype=bool)
    if len(namesakes) >= _MANY_NAMESAKES:
        clear = namesakes.where(
            namesakes.score >= np.maximum(_CLEAR_NAME, 2 * np.maximum(*rivals(namesakes)))
        )
        settled[clear.source] = settled[clear.target + lexicon.offset] = True
    return settled


def _count(asking: Ints, asked: Ints) -> int:
    """Most of a much larger side has no partner, so it asks for fewer neighbours."""
    return NEIGHBOURS if len(asking) <= 2 * len(asked) else NEIGHBOURS // 2


def _shortlist(pairs: Pairs) -> Pairs:
    ranks = np.sort([rank_in_group(side, pairs.score) for side in (pairs.source, pairs.target)], axis=0)
    return pairs.where((ranks[0] + 1) * (ranks[1] + 4) <= 8 * NEIGHBOURS)


def _by_vectors(vectors: Floats) -> Finder:
    def find(asking: Ints, asked: Ints, wanted: int) -> tuple[Ints, Ints, Floats]:
        return neighbours.nearest(vectors[asking], vectors[asked], wanted)

    return find


def _by_stems(lexicon: Lexicon) -> Finder:
    unit = unit_sparse_rows(lexicon.bags @ sparse.diags_array(lexicon.weight))

    def find(asking: Ints, asked: Ints, wanted: int) -> tuple[Ints, Ints, Floats]:
        queries, stored = unit[asking], unit[asked]
        # Common stems cost the most and tell the least: leave them out until the work is linear.
        work = np.multiply(
            *(np.bincount(side.indices, minlength=unit.shape[1]) for side in (queries, stored))
        )
        ascending = np.sort(work)
        affordable = ascending[np.cumsum(ascending) <= _POSTINGS_PER_NAME * (len(asking) + len(asked))]
        queries.data[work[queries.indices] > affordable.max(initial=0)] = 0
        queries.eliminate_zeros()
        return neighbours.nearest_sparse(queries, stored, wanted, _LEAST_OVERLAP)

    return find
