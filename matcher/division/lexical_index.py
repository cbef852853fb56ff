"""LexI, the inverted index of Jiménez-Ruiz et al. (2020): from sets of stems to entities."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, Mask, locate
from matcher.division.entries import Entries
from matcher.lexicon.index import Lexicon

MOST_ENTITIES = 60  # The paper's alpha.
MOST_SUBSETS = 32  # Of one name.


@dataclass(frozen=True, eq=False)
class LexicalIndex:
    """Each entry's stems, and the entities whose names have them all."""

    keys: sparse.csr_array
    """Entries by stems."""
    values: sparse.csr_array
    """Entries by nodes."""


def lexical_index(lexicon: Lexicon) -> LexicalIndex:
    """Index the names, keeping the entries with entities on both sides and at most `MOST_ENTITIES`.

    :param lexicon: The names of both sides.
    """
    named = _incidence(lexicon.bag, lexicon.node, (lexicon.bags.shape[0], lexicon.size))
    groups = list(_subsets(lexicon))
    sides = (named[:, : lexicon.offset], named[:, lexicon.offset :])
    in_source, in_target = (_keys_of(groups, side.sum(axis=1) > 0) for side in sides)
    shared = np.intersect1d(in_source, in_target, assume_unique=True)
    uses, spellings = [], []
    for bags, stems, kept, hashes in groups:
        entry = locate(shared, hashes.ravel()).reshape(hashes.shape)
        row, subset = np.nonzero(entry >= 0)
        uses.append([entry[row, subset], bags[row]])
        entries, first = np.unique(entry[row, subset], return_index=True)
        which, place = np.nonzero(kept[subset[first]])
        spellings.append([entries[which], stems[row[first][which], place]])
    entry, bag = np.concatenate(uses, axis=1)
    values = (_incidence(entry, bag, (len(shared), named.shape[0])) @ named).sign()
    entry, stem = np.concatenate(spellings, axis=1)
    keys = _incidence(entry, stem, (len(shared), len(lexicon.stem_text)))
    specific = np.flatnonzero(np.diff(values.indptr) <= MOST_ENTITIES)
    return LexicalIndex(keys[specific], values[specific].sorted_indices())


def lexical_entries(lexicon: Lexicon, seed: int) -> Entries:
    """Give the lexical index's entries, placed by StarSpace.

    Each entry's vector is the mean of its words' vectors, then the mean of its entities'.

    :param lexicon: The names of both sides.
    :param seed: Fixes every random choice.
    """
    from matcher.embedding.starspace import train_starspace

    index = lexical_index(lexicon)
    words, entities = train_starspace(index.keys, index.values, seed)
    return Entries(index.values, np.hstack([_means(index.keys, words), _means(index.values, entities)]))


_Group = tuple[Ints, Ints, Ints, Ints]


def _subsets(lexicon: Lexicon) -> Iterator[_Group]:
    """By length: the bags, their stems, which stems each subset keeps, and a hash of each bag's subsets."""
    marks = np.random.default_rng(0).integers(1 << 63, size=len(lexicon.stem_text))
    lengths = np.diff(lexicon.bags.indptr)
    for length in np.unique(lengths).tolist():
        bags = np.flatnonzero(lengths == length)
        stems, kept = lexicon.stems_of(bags)[1].reshape(-1, length), _kept_places(length)
        yield bags, stems, kept, marks[stems] @ kept.T


def _kept_places(length: int) -> Ints:
    """The whole name, then with one word left out, then two, for as long as the limit allows."""
    omissions: list[tuple[int, ...]] = []
    for count in range(length):
        if len(omissions) + comb(length, count) > MOST_SUBSETS:
            break
        omissions += combinations(range(length), count)
    return np.array([[place not in left_out for place in range(length)] for left_out in omissions], np.int64)


def _keys_of(groups: list[_Group], wanted_bags: Mask) -> Ints:
    hashes = np.sort(np.concatenate([hashes[wanted_bags[bags]].ravel() for bags, _, _, hashes in groups]))
    distinct: Ints = hashes[np.diff(hashes, prepend=hashes[:1] - 1) != 0]
    return distinct


def _incidence(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape).sign()


def _means(members: sparse.csr_array, vectors: Floats) -> Floats:
    means: Floats = (members @ vectors / np.diff(members.indptr)[:, None]).astype(np.float32)
    return means
