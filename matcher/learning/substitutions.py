"""What a task's own names say about swapping or dropping a word.

Two names that differ in one word are either synonyms (renal artery, kidney artery) or two things (left lung,
right lung). Counting both cases tells which differences matter here.
"""

from dataclasses import dataclass

import numpy as np

from matcher.arrays import Floats, Ints, join, locate
from matcher.lexicon.index import Lexicon

NOTHING = -1
_MOST_ALTERNATIVES = 30


@dataclass(frozen=True, eq=False)
class Substitutions:
    keys: Ints
    same: Floats
    """How many pairs of names with this difference name one thing."""
    distinct: Floats

    def counts(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """The counts for swapping these stems; either may be `NOTHING`."""
        places = locate(self.keys, _key(first, second))
        return np.append(self.same, np.float32(0))[places], np.append(self.distinct, np.float32(0))[places]


def learn_substitutions(lexicon: Lexicon, cluster: Ints) -> Substitutions:
    """`cluster` gives nodes that are known to be one thing the same number."""
    node, bag = lexicon.node[lexicon.forms], lexicon.bag[lexicon.forms]
    form, stem = lexicon.stems_of(bag)
    marks = np.random.default_rng(0).integers(1 << 56, size=len(lexicon.words))
    whole = np.add.reduceat(marks[stem], np.searchsorted(form, np.arange(len(bag))))
    rest = np.concatenate([whole[form] - marks[stem], whole])
    form = np.concatenate([form, np.arange(len(bag))])
    stem = np.concatenate([stem, np.full(len(bag), NOTHING)])
    form, stem, rest = form[rest != 0], stem[rest != 0], rest[rest != 0]
    owner = node[form]

    def differences(scope: Ints) -> tuple[Ints, Ints]:
        left, right = join(rest ^ scope, rest ^ scope, _MOST_ALTERNATIVES**2)
        differ = stem[left] < stem[right]
        return left[differ], right[differ]

    left, right = differences(cluster[owner])
    same = np.unique(np.array([_key(stem[left], stem[right]), cluster[owner[left]]]), axis=1)[0]
    left, right = differences((owner >= lexicon.offset).astype(np.int64))
    apart = cluster[owner[left]] != cluster[owner[right]]
    distinct = _key(stem[left[apart]], stem[right[apart]])
    keys, places = np.unique(np.concatenate([same, distinct]), return_inverse=True)
    same_count, distinct_count = (
        np.bincount(part, minlength=len(keys)).astype(np.float32) for part in np.split(places, [len(same)])
    )
    return Substitutions(keys, same_count, distinct_count)


def _key(first: Ints, second: Ints) -> Ints:
    keys: Ints = (np.minimum(first, second) + 1) << 32 | np.maximum(first, second)
    return keys
