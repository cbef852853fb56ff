"""Pairs of entities that share a name."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, group_max, join, lowest_bit, occurrences, pack, unpack
from matcher.core.pairs import Pairs
from matcher.lexicon.index import Lexicon
from matcher.lexicon.order import read_differently
from matcher.lexicon.synonyms import SYNONYM_WEIGHT, decisive
from matcher.lexicon.words import tokens
from matcher.ontology.model import Kind, NameKind

MOST_PAIRS_PER_NAME = 400

_CODE_WEIGHT = 0.5
_INFLECTED, _REORDERED = 0.85, 0.8  # likeness, against 1 for the same letters
_OUTSPELLED_WEIGHT = 0.25
_CLAIM_SHARPNESS = 4  # A label has far more right to a name than a synonym has.
_KINDS = 32  # More than the highest bit of `Kind`.


@dataclass(frozen=True, eq=False)
class SharedNames:
    """One entry for each source name and target name that are equal in spelling or in stems."""

    source: Ints
    target: Ints
    likeness: Floats
    """1 for the same letters, less for another inflection, and less again for another word order."""
    is_code: Mask
    """Whether either name is an abbreviation or an identifier."""
    is_decisive: Mask
    """Whether the names may speak for their entities, and not only lend support."""
    strength: Floats
    """1 for two labels in words, with the same letters, that no other entity has with as much right."""

    @cached_property
    def pairs(self) -> Pairs:
        """The entities, scored by the strength of their best shared name."""
        return Pairs.of(self.source, self.target, self.strength)

    def having(self, chosen: Mask) -> Pairs:
        """Give the entities that share some of the names, scored by the strongest.

        :param chosen: The entries that count.
        """
        return Pairs.of(self.source[chosen], self.target[chosen], self.strength[chosen])

    @cached_property
    def decisive(self) -> Pairs:
        """The entities that share a name which may speak for them."""
        return self.having(self.is_decisive)

    @cached_property
    def loose(self) -> Pairs:
        """The entities that share a name which is a broad or narrow synonym of one of them."""
        return self.having(~self.is_decisive & ~self.is_code)


def shared_names(lexicon: Lexicon, kinds: Ints) -> SharedNames:
    """Find the names that both ontologies have.

    :param lexicon: The names.
    :param kinds: Each node's kinds; a pair must have one in common.
    """
    left, right = unpack(np.union1d(_equal(lexicon, lexicon.spelling), _equal(lexicon, lexicon.bag)))
    common = kinds[lexicon.node[left]] & kinds[lexicon.node[right]]
    comparable = (common != 0) & ~read_differently(lexicon, left, right, common & int(Kind.PROPERTY) != 0)
    left, right = left[comparable], right[comparable]
    texts = np.array(lexicon.text, dtype=object)[[left, right]]
    identical = texts[0] == texts[1]
    literal = identical.copy()
    literal[~identical] = [
        "".join(tokens(a)) == "".join(tokens(b)) for a, b in texts[:, ~identical].T.tolist()
    ]
    likeness = np.select(
        [literal, lexicon.spelling[left] == lexicon.spelling[right]], [1, _INFLECTED], _REORDERED
    )
    is_code, speaks = lexicon.is_code[[left, right]], decisive(lexicon, left, right)
    outspelled = _outspelled(lexicon, left, right, (likeness + identical).astype(np.float32))
    trust, claim = SYNONYM_WEIGHT[lexicon.kind], _claims(lexicon, kinds)
    strength = likeness * trust[left] * trust[right] * np.sqrt(claim[left] * claim[right])
    strength *= np.where(is_code.all(axis=0) | is_code.any(axis=0) & ~speaks, _CODE_WEIGHT, 1)
    return SharedNames(
        source=lexicon.node[left],
        target=lexicon.node[right] - lexicon.offset,
        likeness=likeness.astype(np.float32),
        is_code=np.asarray(is_code.any(axis=0)),
        is_decisive=speaks,
        strength=(strength * np.where(outspelled, _OUTSPELLED_WEIGHT, 1)).astype(np.float32),
    )


def _equal(lexicon: Lexicon, keys: Ints) -> Ints:
    """The packed pairs of a source name and a target name with the same key."""
    names = np.unique(pack(lexicon.node, keys), return_index=True)[1]
    left, right = (names[lexicon.side[names] == side] for side in (0, 1))
    from_left, from_right = join(keys[left], keys[right], MOST_PAIRS_PER_NAME)
    return pack(left[from_left], right[from_right])


def _outspelled(lexicon: Lexicon, left: Ints, right: Ints, exactness: Floats) -> Mask:
    """The pairs of names that are each spelled more exactly by another label: `Polish` and `polish`."""
    found = np.ones(len(left), dtype=bool)
    for names, others in ((left, right), (right, left)):
        label = lexicon.kind[others] == NameKind.LABEL
        found &= exactness < group_max(names[label], exactness[label], len(lexicon.text))[names]
    return found


def _claims(lexicon: Lexicon, kinds: Ints) -> Floats:
    """Each name's share among the entities of its kind and ontology that use the same stems."""
    contest = (lexicon.bag * 2 + lexicon.side) * _KINDS + lowest_bit(kinds)[lexicon.node]
    _, group = np.unique(contest, return_inverse=True)
    forms, form = np.unique(pack(lexicon.node, group), return_inverse=True)
    right = group_max(form, SYNONYM_WEIGHT[lexicon.kind] ** _CLAIM_SHARPNESS, len(forms))[form]
    total = np.bincount(group, right / occurrences(form))
    return (right / total[group]).astype(np.float32)
