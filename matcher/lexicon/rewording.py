"""Names that become equal when one word gives way to its synonym."""

import numpy as np

from matcher.core.arrays import Ints, join, unpack
from matcher.core.pairs import Pairs
from matcher.lexicon.english.relations import synonyms
from matcher.lexicon.index import Lexicon

_MOST_PAIRS_PER_NAME = 25


def reworded_pairs(lexicon: Lexicon, kinds: Ints) -> Pairs:
    """Find the entities with names such as `renal artery` and `artery of kidney`.

    :param lexicon: The names.
    :param kinds: Each node's kinds; a pair must have one in common.
    """
    sources, targets = (lexicon.forms[lexicon.side[lexicon.forms] == side] for side in (0, 1))
    word, synonym = unpack(lexicon.pair_keys(synonyms()))
    owner, stem = lexicon.stems_of(lexicon.bag[sources])
    use, row = join(stem, word)
    names, hashes = sources[owner[use]], lexicon.stem_hash
    reworded = lexicon.bag_hash[lexicon.bag[names]] - hashes[word[row]] + hashes[synonym[row]]
    first, second = join(reworded, lexicon.bag_hash[lexicon.bag[targets]], _MOST_PAIRS_PER_NAME)
    nodes = np.array([lexicon.node[names[first]], lexicon.node[targets[second]]])
    source, target = nodes[:, kinds[nodes[0]] & kinds[nodes[1]] != 0]
    return Pairs.of(source, target - lexicon.offset)
