"""What a division clusters: small groups of entities that must meet in one subtask."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, rank_in_group, unit_rows
from matcher.core.pairs import Pairs
from matcher.task.task import Task

_WIDTH = 64
_GENERATIONS = 6
_LAST_PLACE = 8  # A pair's place is the product of its places among its source's and its target's candidates.
_COST_OF_PLACE = 0.04  # In similarity, for each doubling.
_PAIRS_PER_EQUAL, _PAIRS_PER_FIRST = 6, 3


@dataclass(frozen=True, eq=False)
class Entries:
    """Groups of entities that belong together, each with the vector by which it is clustered."""

    members: sparse.csr_array
    """Entries by the lexicon's nodes. Each entry has members on both sides."""
    vectors: Floats

    def __len__(self) -> int:
        return len(self.vectors)


def candidate_entries(task: Task) -> Entries:
    """An entry for each entity of the smaller side, with its likely partners; placed by their ancestry.

    :param task: The two ontologies and the settings.
    """
    pairs = Pairs.union(_likely(task.candidates, task.shared_names.pairs), task.known.true.with_score(1))
    if task.records:
        pairs = Pairs.union(pairs, task.records.plausible)
    sides = (pairs.source, pairs.target + len(task.source))
    own, partner = sorted(sides, key=lambda side: len(np.unique(side)))
    leaders, entry = np.unique(own, return_inverse=True)
    shape = (len(leaders), task.lexicon.size)
    partners = sparse.csr_array((np.maximum(pairs.score, 0.1) ** 4, (entry, partner)), shape)
    selves = sparse.csr_array((np.ones(len(leaders), np.float32), (np.arange(len(leaders)), leaders)), shape)
    places = _ancestry(task)
    return Entries(selves + partners, unit_rows(places[leaders] + unit_rows(partners @ places)))


def _likely(pairs: Pairs, equal: Pairs) -> Pairs:
    """The equal names, and the best candidates in proportion to how much the ontologies seem to overlap.

    Where they overlap little, most candidates are chance neighbours, which cost a base time and precision.
    """
    places = (rank_in_group(pairs.source, pairs.score) + 1) * (rank_in_group(pairs.target, pairs.score) + 1)
    merit = pairs.score - _COST_OF_PLACE * np.log2(places)
    wanted = max(_PAIRS_PER_EQUAL * len(equal), _PAIRS_PER_FIRST * int((places == 1).sum()))
    near = places <= _LAST_PLACE
    least = np.sort(merit[near])[-wanted:].min(initial=np.inf)
    return pairs.where((near & (merit >= least)) | pairs.within(equal))


def _ancestry(task: Task) -> Floats:
    """Each node's name, blended with the names that its module will hold: near nodes share their context."""
    lexicon = task.lexicon
    named, label = np.unique(lexicon.node, return_index=True)
    generation = np.zeros((lexicon.size, _WIDTH), dtype=np.float32)
    generation[named] = unit_rows(task.vectors.bags[lexicon.bag[label], :_WIDTH])
    if task.records:  # They have no vectors. Any will do, to place the linked ones together.
        records = np.flatnonzero(np.concatenate([task.records.source.records, task.records.target.records]))
        generation[records] = unit_rows(
            np.random.default_rng(0).standard_normal((len(records), _WIDTH), np.float32)
        )
    up = task.graph.above
    blend = generation.copy()
    for _ in range(_GENERATIONS):
        generation = unit_rows(up @ generation)
        blend += generation
    return unit_rows(blend)
