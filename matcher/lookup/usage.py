"""What the synonyms of two ontologies show of their words: which may be left out, and which swapped."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, group_sum, join, locate, pack, unpack
from matcher.lexicon.index import Lexicon

_MOST_CHANGED = 3  # words of one name; further apart, two names say little about any one word
_PRIOR_PERSISTENCE, _PRIOR_NAMES = 0.7, 2
_SWAP_DOUBT = 1.0  # changes


class Usage:
    """Counts how an entity's words change from one of its names to another.

    :param lexicon: The names.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        forms, size = lexicon.forms[~lexicon.is_code[lexicon.forms]], len(lexicon.stem_text)
        node, bags = lexicon.node[forms], lexicon.bags[lexicon.bag[forms]]
        first = np.searchsorted(node, node)
        later = np.flatnonzero(first < np.arange(len(node)))
        # Each name against the label and against the name before it, which keeps the work linear.
        left, right = unpack(np.union1d(pack(first[later], later), pack(later - 1, later)))
        share = 1 / np.sqrt(np.bincount(node[left])[node[left]])  # A long list of synonyms repeats itself.
        ours, theirs = bags[np.append(left, right)], bags[np.append(right, left)]
        share, kept = np.tile(share, 2), ours.multiply(theirs).tocsr()
        used, stayed = ours.T @ share, kept.T @ share
        self.persistence: Floats = (
            (stayed + _PRIOR_PERSISTENCE * _PRIOR_NAMES) / (used + _PRIOR_NAMES)
        ).astype(np.float32)
        """For each stem, how likely it is to be in an entity's other name too."""
        self.swapped, counts = _swaps((ours - kept).tocoo(), (theirs - kept).tocoo(), share)
        old, new = unpack(self.swapped)
        changes = group_sum(old, counts, size)
        self._strength = counts / (np.sqrt(changes[old] * changes[new]) + _SWAP_DOUBT)

    def swaps(self, first: Ints, second: Ints) -> Floats:
        """How regularly one stem takes the place of another, from 0 to 1.

        :param first: Stems.
        :param second: As many stems.
        """
        return np.append(self._strength, np.float32(0))[locate(self.swapped, pack(first, second))]


def _swaps(lost: sparse.coo_array, gained: sparse.coo_array, share: np.ndarray) -> tuple[Ints, Floats]:
    """Each stem that is lost with each that is gained, and how often."""
    sizes = np.array([np.bincount(side.row, minlength=len(share)) for side in (lost, gained)])
    few = np.flatnonzero(sizes.max(axis=0, initial=0)[lost.row] <= _MOST_CHANGED)
    old, new = join(lost.row[few].astype(np.int64), gained.row.astype(np.int64))
    rows = gained.row[new]
    keys, key = np.unique(pack(lost.col[few[old]], gained.col[new]), return_inverse=True)
    return keys, group_sum(key, share[rows] / sizes[:, rows].prod(axis=0), len(keys))
