"""Records as weighted bags of words and letter triples, and the search for each record's nearest."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, expand, numbered, unit_sparse_rows
from matcher.core.neighbours import nearest_sparse
from matcher.core.pairs import Pairs
from matcher.instances.facts import Facts
from matcher.instances.literals import Sort

_LONGEST_SPELLED = 100  # letters; a longer text has words enough to do without its letter triples
_TRIPLE_WEIGHT = 0.6  # where a word has 1
_RARITY_POWER = 1.3
_DAMPING = 0.25  # The power of its squared length by which a value is divided.
_BUCKET_BITS = 20
_HASH = np.uint64(0x9E3779B97F4A7C15)
_VALUES_AT_ONCE = 20_000
_NEAR = 0.5  # The weight from which a fact makes its terms commoner.
_NEIGHBOURS = 8
_MUCH_LARGER = 8  # times
_POSTINGS_PER_RECORD = 500
_LEAST_POSTINGS = 15_000_000


@dataclass(frozen=True, eq=False)
class Terms:
    """Values by terms, weighted by how few facts have the term. Both matrices have the same columns."""

    words: sparse.csr_array
    """A value's words, and the value as a whole."""
    spelled: sparse.csr_array
    """The same, with its letter triples."""
    length: Floats
    """The norm of each row of `spelled`."""
    numbers: sparse.csr_array
    """Ones for the numbers among a value's words."""


def weigh_terms(facts: Facts) -> Terms:
    """Split the values into terms.

    :param facts: They tell how common each term is.
    """
    (words, numbers), letters = _words(facts), _triples(facts)
    spelled = sparse.hstack([words, letters], format="csr")
    holders = np.bincount(facts.value, facts.weight >= _NEAR, len(facts.values)).astype(np.float32)
    holders = np.maximum(holders, 1)
    records = np.count_nonzero(np.diff(facts.starts))
    rarity = np.log1p(records / np.maximum(spelled.T @ holders, 1)).astype(np.float32) ** _RARITY_POWER
    rarity[words.shape[1] :] *= _TRIPLE_WEIGHT
    spelled.data = rarity[spelled.indices]
    words = sparse.csr_array((rarity[words.indices], words.indices, words.indptr), spelled.shape)
    return Terms(words, spelled, np.sqrt(spelled.power(2).sum(axis=1) + 1e-9), numbers)


def _words(facts: Facts) -> tuple[sparse.csr_array, sparse.csr_array]:
    counts = []

    def terms_of(key: str, words: str) -> dict[str, None]:
        terms = dict.fromkeys(words.split())
        if len(key) <= _LONGEST_SPELLED:
            terms[key] = None
        counts.append(len(terms))
        return terms

    term, terms = numbered(chain.from_iterable(terms_of(value.key, value.words) for value in facts.values))
    starts = np.cumsum([0, *counts]).astype(np.int32)
    ones = np.ones(len(term), dtype=np.float32)
    words = sparse.csr_array((ones, term.astype(np.int32), starts), (len(counts), len(terms)))
    return words, words[:, np.flatnonzero([term.replace(".", "").isdecimal() for term in terms])]


def _triples(facts: Facts) -> sparse.csr_array:
    keys = [
        f" {value.key} " if value.sort <= Sort.IDENTIFIER and len(value.key) <= _LONGEST_SPELLED else ""
        for value in facts.values
    ]
    batch = _VALUES_AT_ONCE
    batches = [_hashed_triples(keys[start : start + batch]) for start in range(0, len(keys) + 1, batch)]
    return sparse.vstack(batches, format="csr")


def _hashed_triples(keys: list[str]) -> sparse.csr_array:
    letters = np.frombuffer("".join(keys).encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
    lengths = np.fromiter(map(len, keys), np.int64, len(keys))
    owner, start = expand(np.cumsum(lengths) - lengths, np.maximum(lengths - 2, 0))
    hashed = np.zeros(len(start), dtype=np.uint64)
    for shift in range(3):
        hashed = (hashed + letters[start + shift]) * _HASH
    cells = owner.astype(np.int32), (hashed >> np.uint64(64 - _BUCKET_BITS)).astype(np.int32)
    return sparse.csr_array((np.ones(len(owner), dtype=np.float32), cells), (len(keys), 1 << _BUCKET_BITS))


def profiles(facts: Facts, terms: Terms, importance: Floats) -> sparse.csr_array:
    """Give each node's terms as a unit vector.

    :param facts: The records' values.
    :param terms: The values' terms.
    :param importance: The weight of each fact.
    """
    is_borrowed = np.array([field.is_borrowed for field in facts.fields])[facts.field]
    parts = []
    for matrix, used in ((terms.spelled, ~is_borrowed), (terms.words, is_borrowed)):
        # A long text says more than a short one, but not in proportion.
        damping = (matrix.power(2).sum(axis=1) + 1e-9) ** -_DAMPING
        used = used & (importance > 0)
        value = facts.value[used]
        cells = facts.node[used].astype(np.int32), value.astype(np.int32)
        weights = (importance[used] * damping[value]).astype(np.float32)
        parts.append(sparse.csr_array((weights, cells), (facts.size, len(facts.values))) @ matrix)
    return unit_sparse_rows(parts[0] + parts[1])


def nearest(vectors: sparse.csr_array, offset: int) -> Pairs:
    """Find each node's nearest on the other side, by the rarer columns alone so that the work is linear.

    :param vectors: One row for each node.
    :param offset: The first target node.
    """
    sides = vectors[:offset], vectors[offset:]
    sizes = [np.count_nonzero(np.diff(side.indptr)) for side in sides]
    work = np.prod([np.bincount(side.indices, minlength=vectors.shape[1]) for side in sides], axis=0)
    ascending = np.sort(work[work > 0])
    affordable = ascending[np.cumsum(ascending) <= max(_POSTINGS_PER_RECORD * sum(sizes), _LEAST_POSTINGS)]
    rare = np.flatnonzero((work > 0) & (work <= affordable.max(initial=0)))
    if not len(rare):
        return Pairs.of()
    left, right = (side[:, rare] for side in sides)
    # Most of a much larger side has no partner, so it does not ask.
    found = []
    if sizes[0] <= _MUCH_LARGER * sizes[1]:
        found.append(Pairs.of(*nearest_sparse(left, right, _NEIGHBOURS)))
    if sizes[1] <= _MUCH_LARGER * sizes[0]:
        found.append(Pairs.of(*nearest_sparse(right, left, _NEIGHBOURS)).swapped())
    return Pairs.union(*found)
