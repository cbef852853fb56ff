"""Pairs of entities that share a name."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, group_max, join, occurrences
from matcher.core.pairs import Pairs
from matcher.lexicon.index import Lexicon
from matcher.lexicon.synonyms import SYNONYM_WEIGHT
from matcher.lexicon.words import are_inverses, order_matters, tokens
from matcher.ontology.model import Kind

_CODE_WEIGHT = 0.5
MOST_PAIRS_PER_NAME = 400


@dataclass(frozen=True, eq=False)
class SharedNames:
    """One entry for each source name and target name that are equal in spelling or in stems."""

    source: Ints
    target: Ints
    likeness: Floats
    """1 for the same letters, less for another inflection, and less again for another word order."""
    is_code: Mask
    trust: Floats
    """1 for two labels, less for synonyms."""
    rarity: Floats
    """1 when no other entity has the name with as much right."""

    @cached_property
    def pairs(self) -> Pairs:
        """The entities, scored by the strength of their best shared name."""
        strength = self.trust * self.rarity * np.where(self.is_code, _CODE_WEIGHT, 1) * self.likeness
        return Pairs.of(self.source, self.target, strength)

    @property
    def in_words(self) -> Pairs:
        """The entities that share a name which is no mere code."""
        return Pairs.of(self.source[~self.is_code], self.target[~self.is_code])

    @property
    def letter_for_letter(self) -> Pairs:
        """The entities that share a name without another inflection or word order."""
        return Pairs.of(self.source[self.likeness == 1], self.target[self.likeness == 1])


def shared_names(lexicon: Lexicon, kinds: Ints) -> SharedNames:
    """`kinds` holds each node's kinds; a pair must have one in common."""
    by_spelling, by_stems = (_equal(lexicon, keys) for keys in (lexicon.spelling, lexicon.bag))
    left, right = np.unique(np.concatenate([by_spelling, by_stems], axis=1), axis=1)
    comparable = kinds[lexicon.node[left]] & kinds[lexicon.node[right]] != 0
    for row in np.flatnonzero(comparable & (lexicon.spelling[left] != lexicon.spelling[right])).tolist():
        texts = lexicon.text[left[row]], lexicon.text[right[row]]
        inverse = kinds[lexicon.node[left[row]]] & int(Kind.PROPERTY) and are_inverses(*texts)
        comparable[row] = not (inverse or order_matters(*texts))
    left, right = left[comparable], right[comparable]
    literal = _letters(lexicon, left) == _letters(lexicon, right)
    trust, claim = SYNONYM_WEIGHT[lexicon.kind], _claims(lexicon, kinds)
    return SharedNames(
        source=lexicon.node[left],
        target=lexicon.node[right] - lexicon.offset,
        likeness=np.select(
            [literal, lexicon.spelling[left] == lexicon.spelling[right]], [1, 0.85], 0.8
        ).astype(np.float32),
        is_code=lexicon.is_code[left] & lexicon.is_code[right],
        trust=trust[left] * trust[right],
        rarity=np.sqrt(claim[left] * claim[right]),
    )


def _letters(lexicon: Lexicon, names: Ints) -> np.ndarray:
    return np.array(["".join(tokens(lexicon.text[name])) for name in names.tolist()], dtype=object)


def _equal(lexicon: Lexicon, keys: Ints) -> Ints:
    names = np.unique(lexicon.node << 32 | keys, return_index=True)[1]
    left, right = names[lexicon.node[names] < lexicon.offset], names[lexicon.node[names] >= lexicon.offset]
    from_left, from_right = join(keys[left], keys[right], MOST_PAIRS_PER_NAME)
    return np.array([left[from_left], right[from_right]])


def _claims(lexicon: Lexicon, kinds: Ints) -> Floats:
    """Each name's share among the entities of its kind and ontology that use the same stems."""
    side = lexicon.node >= lexicon.offset
    lowest_kind = (kinds & -kinds)[lexicon.node]
    _, group = np.unique((lexicon.bag * 2 + side) * 16 + lowest_kind, return_inverse=True)
    right = SYNONYM_WEIGHT[lexicon.kind] ** 4
    forms, form = np.unique(lexicon.node << 32 | group, return_inverse=True)
    right = group_max(form, right, len(forms))[form]
    total = np.bincount(group, right / occurrences(form))
    return (right / total[group]).astype(np.float32)
