"""Training samples for the default network, made without a reference.

A seed's shared name teaches nothing, so a positive is always two *different* names of one thing: synonyms
within an ontology, or across a seed. A negative is a thing that is easily mistaken for it.
"""

from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Ints, occurrences, pack, unpack
from matcher.core.pairs import Pairs
from matcher.lexicon.index import Lexicon
from matcher.task.graph import Graph


@dataclass(frozen=True, eq=False)
class Triplets:
    """Bags of stems: a name, another name of the same thing, and a name of another thing."""

    anchor: Ints
    positive: Ints
    negative: Ints
    cluster: Ints
    """The thing that the first two name."""


class Sampler:
    """Draws triplets. A thing with n names is drawn in proportion to sqrt(n - 1)."""

    def __init__(self, lexicon: Lexicon, graph: Graph, cluster: Ints, near_misses: Pairs, seed: int) -> None:
        """Collect each thing's names, and what it can be mistaken for.

        :param lexicon: The names.
        :param graph: Parents and siblings are easily mistaken for each other.
        :param cluster: For each node, the number of the thing that it is.
        :param near_misses: More such pairs, across the ontologies.
        :param seed: For the random choices.
        """
        self._random = np.random.default_rng(seed)
        names = lexicon.true_forms
        things, self._bags = unpack(np.unique(pack(cluster[lexicon.node[names]], lexicon.bag[names])))
        self._starts = np.searchsorted(things, np.arange(lexicon.size + 1))
        self._counts = np.diff(self._starts)
        across = np.array([near_misses.source, near_misses.target + lexicon.offset])
        mistaken = cluster[np.concatenate([across, *self._relatives(graph)], axis=1)]
        first, second = np.concatenate([mistaken, mistaken[::-1]], axis=1)
        usable = (first != second) & (self._counts[first] > 1) & (self._counts[second] > 0)
        self._mistaken = first[usable], second[usable]
        self._chances = np.cumsum(np.sqrt(self._counts[first[usable]] - 1) / occurrences(first[usable]))

    def __len__(self) -> int:
        """How many things have names to learn from."""
        return len(np.unique(self._mistaken[0]))

    def draw(self, size: int) -> Triplets:
        """Draw a batch, with replacement.

        :param size: How many triplets.
        """
        chosen = np.searchsorted(self._chances, self._random.random(size) * self._chances[-1])
        thing, other = (side[chosen] for side in self._mistaken)
        counts = self._counts[thing]
        first = self._random.integers(counts)
        second = (first + self._random.integers(1, counts)) % counts
        negative = self._starts[other] + self._random.integers(self._counts[other])
        starts = self._starts[thing]
        return Triplets(self._bags[starts + first], self._bags[starts + second], self._bags[negative], thing)

    def _relatives(self, graph: Graph) -> list[Ints]:
        """Each node with its parents, and with one sibling under each."""
        child, parent = graph.above.nonzero()
        order = np.lexsort((self._random.random(len(child)), parent))
        child, parent = child[order], parent[order]
        adjacent = parent[1:] == parent[:-1]
        return [np.array([child, parent]), np.array([child[1:][adjacent], child[:-1][adjacent]])]
