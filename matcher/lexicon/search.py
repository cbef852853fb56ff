"""Candidate search: each entity's nearest names on the other side, by stems and by vectors."""

from collections.abc import Callable

import faiss
import numpy as np
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from matcher.core.arrays import Floats, Ints, paired_dot, rank_in_group, unit_sparse_rows
from matcher.core.pairs import Pairs
from matcher.lexicon.equal import MOST_PAIRS_PER_NAME
from matcher.lexicon.index import Lexicon
from matcher.ontology.model import Kind

NEIGHBOURS = 6
_LEAST_SIMILARITY = 0.25
_EXHAUSTIVE_UP_TO = 40_000_000  # pairs of names
_PROBES = 8
_POSTINGS_PER_NAME = 1_000
_KINDS = (Kind.CLASS, Kind.OBJECT_PROPERTY, Kind.DATA_PROPERTY, Kind.INDIVIDUAL)

Finder = Callable[[Ints, Ints, int], tuple[Ints, Ints, Floats]]


def search(lexicon: Lexicon, vectors: Floats, kinds: Ints) -> Pairs:
    """Likely pairs of one kind, scored by the cosine of their nearest names, in stems or in vectors."""
    node, bag = lexicon.node[lexicon.forms], lexicon.bag[lexicon.forms]
    # A name that a crowd of entities has on both sides cannot say which goes with which.
    on_source, on_target = (
        np.bincount(bag, side) for side in (node < lexicon.offset, node >= lexicon.offset)
    )
    telling = (on_source * on_target)[bag] <= MOST_PAIRS_PER_NAME
    node, bag = node[telling], bag[telling]
    finders = (_by_vectors(vectors), _by_stems(lexicon))
    found = []
    for kind in _KINDS:
        of_kind = kinds[node] & int(kind) != 0
        sources, targets = (
            np.flatnonzero(of_kind & side) for side in (node < lexicon.offset, node >= lexicon.offset)
        )
        if not len(sources) or not len(targets):
            continue
        for find in finders:
            for asking, asked in ((sources, targets), (targets, sources)):
                # Most of a much larger side has no partner, so it asks for fewer.
                wanted = NEIGHBOURS if len(asking) <= 2 * len(asked) else NEIGHBOURS // 2
                rows, columns, cosine = find(bag[asking], bag[asked], wanted)
                left, right = np.sort([asking[rows], asked[columns]], axis=0)
                cosine = np.maximum(cosine, paired_dot(vectors, bag[left], bag[right]))
                near = cosine >= _LEAST_SIMILARITY
                found.append(Pairs.of(node[left[near]], node[right[near]] - lexicon.offset, cosine[near]))
    return _shortlist(Pairs.union(*found))


def _shortlist(pairs: Pairs) -> Pairs:
    ranks = np.sort([rank_in_group(side, pairs.score) for side in (pairs.source, pairs.target)], axis=0)
    return pairs.where((ranks[0] + 1) * (ranks[1] + 4) <= 8 * NEIGHBOURS)


def _by_vectors(vectors: Floats) -> Finder:
    def find(asking: Ints, asked: Ints, wanted: int) -> tuple[Ints, Ints, Floats]:
        stored, width = vectors[asked], vectors.shape[1]
        index = faiss.IndexFlatIP(width)
        if len(asking) * len(asked) > _EXHAUSTIVE_UP_TO and len(asked) > 1_000:
            index = faiss.IndexIVFFlat(index, width, int(1.5 * len(asked) ** 0.5), faiss.METRIC_INNER_PRODUCT)
            index.cp.niter, index.cp.max_points_per_centroid, index.cp.min_points_per_centroid = 4, 40, 1
            index.nprobe, index.max_codes = _PROBES, 4_000
            index.train(stored)
        index.add(stored)
        cosine, nearest = index.search(vectors[asking], wanted)
        return np.nonzero(nearest >= 0)[0], nearest[nearest >= 0], cosine[nearest >= 0]

    return find


def _by_stems(lexicon: Lexicon) -> Finder:
    unit = unit_sparse_rows(lexicon.bags @ sparse.diags_array(lexicon.weight))

    def find(asking: Ints, asked: Ints, wanted: int) -> tuple[Ints, Ints, Floats]:
        queries, postings = unit[asking], unit[asked].T.tocsr()
        # Common stems cost the most and tell the least: leave them out until the work is linear.
        work = np.bincount(queries.indices, minlength=unit.shape[1]) * np.diff(postings.indptr)
        ascending = np.sort(work)
        affordable = ascending[np.cumsum(ascending) <= _POSTINGS_PER_NAME * (len(asking) + len(asked))]
        queries.data[work[queries.indices] > affordable.max(initial=0)] = 0
        queries.eliminate_zeros()
        nearest = sp_matmul_topn(
            sparse.csr_matrix(queries), sparse.csr_matrix(postings), wanted, 0.15, n_threads=-1
        )
        found = nearest.tocoo()
        return found.row, found.col, found.data

    return find
