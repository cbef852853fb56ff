"""How much each kind of name counts. Both tables go by `NameKind`: label, exact, related, broad, narrow."""

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.lexicon.index import Lexicon
from matcher.ontology.model import NameKind

SYNONYM_WEIGHT = np.array([1.0, 0.8, 0.6, 0.4, 0.4], dtype=np.float32)
"""A factor on the strength of an equal name."""
SYNONYM_PENALTY = np.array([0, 0.02, 0.05, 0.1, 0.1], dtype=np.float32)
"""What is taken off the similarity of two names that are not equal."""


def decisive(lexicon: Lexicon, left: Ints, right: Ints) -> Mask:
    """Mark the pairs of names that may speak for their entities. The others can only lend support.

    A broad or narrow synonym names another thing. An abbreviation gives way to the words that it stands
    for, unless the other entity has nothing but a code.

    :param lexicon: The names.
    :param left: One name of each pair.
    :param right: The other.
    """
    names = np.array([left, right])
    kind, is_code = lexicon.kind[names], lexicon.is_code[names]
    both_have_words = lexicon.has_words[lexicon.node[names]].all(axis=0)
    abbreviated = is_code.any(axis=0) & (kind != NameKind.LABEL).any(axis=0) & both_have_words
    return np.asarray((kind < NameKind.BROAD).all(axis=0) & ~abbreviated)
