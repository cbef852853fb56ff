"""Finding and measuring the entities that may be broader than those without an equivalent."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Mask, group_best, join, paired_sparse_dot
from matcher.core.pairs import Pairs
from matcher.lookup.catalogue import Catalogue, parent_links
from matcher.lookup.choice import Features
from matcher.lookup.retrieval import in_batches
from matcher.ontology.model import Kind
from matcher.relations.features import (
    MODIFIER,
    hierarchy_features,
    name_features,
    plausible,
    ruled_out,
    vicinity_features,
)
from matcher.relations.lineage import Lineage, ancestry, as_matrix, as_pairs, leading
from matcher.relations.vicinity import Vicinity
from matcher.task.task import Task

_NEAREST_WITH_ANCHOR, _NEAREST_WITHOUT = 4, 16
_LENDING_PARENTS = 3
_OF_EACH_SORT = 3
_MOST_PAIRS_PER_WORD = 100_000


class Candidates(NamedTuple):
    """The entities that may be broader, and what speaks for each."""

    pairs: Pairs
    """Of nodes, the narrower first."""
    features: Features
    plausible: Mask
    """Those that may be output. The others stay as rivals, or a still poorer one would win."""


class BroaderEvidence:
    """The evidence on one task. Its pairs are of nodes, the narrower first.

    :param task: The ontologies.
    """

    def __init__(self, task: Task) -> None:
        self._offset, size = len(task.source), len(task.kinds)
        sides = (task.source, 0), (task.target, self._offset)
        named = task.lexicon.form_counts > 0
        self._catalogue = Catalogue(
            lexicon=task.lexicon,
            vectors=task.vectors,
            kinds=task.kinds & int(Kind.CLASS | Kind.PROPERTY) * named,
            parents=parent_links(size, *sides),
            definitions={
                first + entity: text for side, first in sides for entity, text in side.definitions.items()
            },
        )
        self.ancestors = ancestry(self._catalogue.parents)
        """From each node to those above it in its own ontology."""
        self._vicinity = Vicinity(self._catalogue, _NEAREST_WITHOUT)
        self._measured: tuple[Pairs, Features] = Pairs.of(), {}

    def both_ways(self, pairs: Pairs) -> Pairs:
        """Give pairs of entities as pairs of nodes, in both orders.

        :param pairs: Any pairs of the task.
        """
        nodes = Pairs(pairs.source, pairs.target + self._offset, pairs.score)
        return Pairs.union(nodes, nodes.swapped())

    def gather(self, asking: Mask, mappings: Pairs, scored: Pairs) -> Candidates:
        """Give the candidates and their features.

        :param asking: The nodes to place.
        :param mappings: The equivalences, as pairs of entities.
        :param scored: The candidates for equivalence, likewise, with their probabilities.
        """
        parents, kinds, equivalent = self._catalogue.parents, self._catalogue.kinds, self.both_ways(scored)
        lineage = Lineage(parents, self.ancestors, self.both_ways(mappings), np.flatnonzero(asking))

        def usable(pairs: Pairs) -> Pairs:
            return pairs.where(asking[pairs.source] & (kinds[pairs.source] & kinds[pairs.target] != 0))

        nearest = usable(self._vicinity.across)
        lent = as_pairs(as_matrix(leading(nearest, _LENDING_PARENTS), len(kinds)) @ parents)
        sorts = lent, lineage.inherited, lineage.anchors, lineage.by_siblings, self._contained, equivalent
        pairs = Pairs.union(
            leading(nearest, _NEAREST_WITH_ANCHOR),
            nearest.where(lineage.nearness[nearest.source] == 0),
            *(leading(usable(each), _OF_EACH_SORT) for each in sorts),
        )
        pairs = pairs.where(~ruled_out(self._catalogue, pairs))
        if not len(pairs):
            return Candidates(pairs, {}, np.zeros(0, dtype=bool))
        features = {
            **self._name_features(pairs),
            **vicinity_features(self._vicinity, self.ancestors, pairs),
            **hierarchy_features(self._catalogue, lineage, pairs, equivalent),
        }
        named = as_matrix(pairs.where(features["qualified_head"] > 0).with_score(1), len(kinds))
        features["above_qualified_head"] = pairs.within(as_pairs(named @ self.ancestors))
        # What other labels with its head noun do counts only where no ancestor is mapped.
        features["head_custom"] = np.where(lineage.nearness[pairs.source], 0, features["head_custom"])
        weighed = {key: values for key, values in features.items() if key != MODIFIER}
        return Candidates(pairs, weighed, plausible(features))

    def _name_features(self, pairs: Pairs) -> Features:
        """These are slow, and a later decision has nearly the same candidates, so they are kept."""
        old, features = self._measured
        new = pairs.without(old)
        parts = [features] * bool(features) + [
            name_features(self._catalogue, batch) for batch in in_batches(new)
        ]
        places = np.where(pairs.within(old), old.find(pairs), len(old) + new.find(pairs))
        features = {
            key: np.concatenate([part[key] for part in parts], dtype=np.float32)[places] for key in parts[0]
        }
        self._measured = pairs, features
        return features

    @cached_property
    def _contained(self) -> Pairs:
        """The nodes with a name whose words are all in a node's label, the longest first."""
        return leading(Pairs.union(*self._contained_on_each_side()), 2 * _OF_EACH_SORT)

    def _contained_on_each_side(self) -> Iterator[Pairs]:
        lexicon, labels = self._catalogue.lexicon, self._catalogue.labels
        nodes = np.flatnonzero(self._catalogue.kinds)
        for first in (True, False):
            askers = nodes[(nodes < self._offset) == first]
            names = lexicon.forms[(lexicon.node[lexicon.forms] < self._offset) != first]
            # Only a name's rarest word is looked for, since common ones would pair nearly all with all.
            owner, stem = lexicon.stems_of(lexicon.bag[names])
            asker, word = lexicon.stems_of(lexicon.bag[labels[askers]])
            left, right = join(word, stem[group_best(owner, lexicon.weight[stem])], _MOST_PAIRS_PER_WORD)
            node, name = askers[asker[left]], names[right]
            shared = paired_sparse_dot(lexicon.bags, lexicon.bag[labels[node]], lexicon.bag[name])
            whole = shared == np.diff(lexicon.bags.indptr)[lexicon.bag[name]]
            score = shared + (lexicon.head[labels[node]] == lexicon.head[name])
            yield Pairs.of(node[whole], lexicon.node[name[whole]], score[whole])
