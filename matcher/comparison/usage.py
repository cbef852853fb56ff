"""What a difference in words means in these two ontologies.

Two names that differ in one word only share a *frame*: `renal _` is that of `renal artery` and `renal vein`.
Where they name one thing, the difference *joins*. Where one ontology gives them to two things, it
*separates*.
"""

import numpy as np

from matcher.core.arrays import Floats, Ints, join, locate, occurrences, pack
from matcher.lexicon.index import Lexicon

_MOST_PAIRS_PER_FRAME = 400


class Usage:
    """Counts how often each difference joins and separates. An omitted word is swapped for `nothing`."""

    def __init__(self, lexicon: Lexicon, cluster: Ints) -> None:
        """Count.

        :param lexicon: The names.
        :param cluster: A number for each node, shared by the nodes that are known to be one thing.
        """
        self.nothing = len(lexicon.stems)
        names = lexicon.true_forms
        owner, stem = lexicon.stems_of(lexicon.bag[names])
        whole = lexicon.bag_hash[lexicon.bag[names]]
        frame = np.concatenate([whole[owner] - lexicon.stem_hash[stem], whole])
        stem = np.concatenate([stem, np.full(len(names), self.nothing)])
        name = np.concatenate([names[owner], names])
        shared = occurrences(frame) > 1
        frame, stem, name = np.unique(frame[shared], return_inverse=True)[1], stem[shared], name[shared]
        thing = cluster[lexicon.node[name]]
        first, second = self._differences(pack(frame, thing), stem)
        self._joins = _counted(stem[first], stem[second], thing[first])
        framed = np.flatnonzero(np.diff(lexicon.bags.indptr)[lexicon.bag[name]] + (stem == self.nothing) > 1)
        first, second = (
            framed[each] for each in self._differences(pack(frame, lexicon.side[name])[framed], stem[framed])
        )
        apart = thing[first] != thing[second]
        self._separates = _counted(stem[first[apart]], stem[second[apart]], frame[first[apart]])

    def _differences(self, group: Ints, stem: Ints) -> tuple[Ints, Ints]:
        """The positions of each two different stems of one group, the lower stem first."""
        words, bare = np.flatnonzero(stem != self.nothing), np.flatnonzero(stem == self.nothing)
        first, second = (words[each] for each in join(group[words], group[words], _MOST_PAIRS_PER_FRAME))
        bare = bare[np.unique(group[bare], return_index=True)[1]]
        added, omitted = join(group[words], group[bare])
        lower = stem[first] < stem[second]
        return np.append(first[lower], words[added]), np.append(second[lower], bare[omitted])

    def shares(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """Give for each pair of stems joins / (joins + separations + 1), and the same for separations.

        :param first: One stem of each pair.
        :param second: The other, or `nothing`.
        """
        keys = pack(np.minimum(first, second), np.maximum(first, second))
        joins, separations = (
            np.append(counts, 0)[locate(known, keys)] for known, counts in (self._joins, self._separates)
        )
        total = (joins + separations + 1).astype(np.float32)
        return (joins / total).astype(np.float32), (separations / total).astype(np.float32)


def _counted(first: Ints, second: Ints, witness: Ints) -> tuple[Ints, Ints]:
    """The sorted keys of the pairs of stems, and how many witnesses each has."""
    keys, pair = np.unique(pack(first, second), return_inverse=True)
    return keys, np.bincount(pair[np.unique(pack(pair, witness), return_index=True)[1]], minlength=len(keys))
