"""Comparing two records by their *attributes*: the groups of fields that say the same thing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, expand, group_max, join, numbered, pack, unpack
from matcher.core.pairs import Pairs
from matcher.instances.agreement import Level, agreement, agreement_of_numbers
from matcher.instances.counterparts import Counterparts, counterparts
from matcher.instances.facts import Facts
from matcher.instances.literals import Sort
from matcher.instances.profiles import Terms

_SAMPLE = 3_000  # pairs from which the attributes are learned
_SCATTER = 997  # A prime, which spreads the sample evenly whichever ontology comes first.
_MOST_FIELD_PAIRS = 100
_MOST_VALUES = 4  # of one field that are compared inexactly
_LEAST_SHARE = 0.003  # of the sample, in which two fields must agree
_LEAST_SUPPORT = 0.7  # agreements; an inexact one counts as a part
_SAME_TITLE = 1.5  # It counts like so many agreements.
_MOST_MEETINGS = 9  # of one word between the values of two records


@dataclass(frozen=True, eq=False)
class Comparisons:
    """One entry for each candidate and each attribute that both of its records have."""

    pair: Ints
    attribute: Ints
    level: Ints


def align_fields(facts: Facts, terms: Terms, likely: Pairs) -> Counterparts:
    """Pair the fields that have the same title, or whose values agree for records that seem to match.

    :param facts: The records' values.
    :param terms: The values' terms.
    :param likely: The records that seem to match.
    """
    sample = np.argsort((likely.source + likely.target) % _SCATTER + likely.score, kind="stable")[:_SAMPLE]
    sides = []
    for nodes in (likely.source[sample], likely.target[sample] + facts.offset):
        pair, fact = facts.of(nodes)
        words = terms.words[facts.value[fact]].tocoo()
        sides.append((fact[words.row], pack(pair[words.row], words.col)))
    (ours, our_words), (theirs, their_words) = sides
    one, other = join(our_words, their_words, _MOST_MEETINGS)
    ours, theirs = unpack(np.unique(pack(ours[one], theirs[other])))
    level = agreement(facts, terms, facts.value[ours], facts.value[theirs])
    ours, theirs, level = (column[level >= Level.ALIKE] for column in (ours, theirs, level))
    # Two cells agree once, however many of their values do.
    cell = np.cumsum(np.diff(pack(facts.node, facts.field), prepend=-1) != 0)
    _, first, place = np.unique(pack(cell[ours], cell[theirs]), return_index=True, return_inverse=True)
    weight = group_max(place, (level / Level.EQUAL).astype(np.float32), len(first))
    title, _ = numbered(field.steps for field in facts.fields)
    left, right = join(title[: facts.first_target_field], title[facts.first_target_field :])
    least = max(_LEAST_SHARE * len(sample), _LEAST_SUPPORT)
    direct = np.array([len(facts.fields[field].steps) == 1 for field in left.tolist()], dtype=bool)
    return counterparts(
        np.concatenate([facts.field[ours[first]], left]),
        np.concatenate([facts.field[theirs[first]], right + facts.first_target_field]),
        np.concatenate(
            [weight, np.where(direct, max(least, _SAME_TITLE), _LEAST_SUPPORT).astype(np.float32)]
        ),
        least,
        _MOST_FIELD_PAIRS,
    )


def compare(
    facts: Facts, terms: Terms, fields: Counterparts, pairs: Pairs
) -> tuple[Comparisons, Comparisons]:
    """Give each attribute's best agreement: that of whole values, and that of the numbers within texts.

    :param facts: The records' values.
    :param terms: The values' terms.
    :param fields: Which fields to compare.
    :param pairs: The candidates.
    """
    none = np.zeros(0, dtype=np.int64)
    met = [(none, none, none, none)]
    for left, right, group in zip(fields.left, fields.right, fields.group, strict=True):
        pair, ours, theirs = _meetings(facts, left, right, pairs)
        met.append((pair, np.full(len(pair), group), ours, theirs))
    pair, group, ours, theirs = map(np.concatenate, zip(*met, strict=True))
    level = agreement(facts, terms, ours, theirs)
    # Of several values, the numbers that count are those of the two that are most alike.
    numbers = agreement_of_numbers(terms, ours, theirs)
    numbers[(facts.sort[ours] != Sort.TEXT) & (facts.sort[theirs] != Sort.TEXT)] = -1
    order = np.lexsort((-numbers, -level))
    best = order[np.unique(pack(pair, group)[order], return_index=True)[1]]
    inexact = best[(numbers[best] >= 0) & (level[best] < Level.EQUAL) & (level[best] > Level.DIFFERENT)]
    return (
        Comparisons(pair[best], group[best], level[best]),
        Comparisons(pair[inexact], group[inexact], numbers[inexact]),
    )


def _meetings(facts: Facts, left: int, right: int, pairs: Pairs) -> tuple[Ints, Ints, Ints]:
    """The pair and the two values, for the first few values of two fields and for any that are equal."""
    cells = []
    for field, nodes in ((left, pairs.source), (right, pairs.target + facts.offset)):
        own = np.flatnonzero(facts.field == field)
        counts = np.bincount(facts.node[own], minlength=facts.size)
        cells.append((facts.value[own], (np.cumsum(counts) - counts)[nodes], counts[nodes]))
    (ours, our_start, our_count), (theirs, their_start, their_count) = cells
    pair, place = expand(np.zeros(len(pairs), dtype=np.int64), our_count * their_count)
    row, column = np.divmod(place, their_count[pair])
    ours, theirs = ours[our_start[pair] + row], theirs[their_start[pair] + column]
    kept = (place < _MOST_VALUES**2) | (facts.key[ours] == facts.key[theirs])
    return pair[kept], ours[kept], theirs[kept]


class Attributes(NamedTuple):
    """What sort each attribute is."""

    strictness: Floats
    """The share of records in which it holds one date, number or identifier."""
    is_name: Mask
    """Whether it holds the names of either side's records."""


def describe_attributes(facts: Facts, fields: Counterparts) -> Attributes:
    """Say what sort each attribute is.

    :param facts: The records' values.
    :param fields: The attributes' fields.
    """
    size = len(facts.fields)
    first = np.diff(pack(facts.node, facts.field), prepend=-1) != 0
    exact = np.bincount(facts.field, first & (facts.sort[facts.value] != Sort.TEXT), size)
    share = exact / np.maximum(np.bincount(facts.field, minlength=size), 1)
    of_pairs = np.minimum(share[fields.left], share[fields.right]).astype(np.float32)
    strictness = group_max(fields.group, of_pairs, fields.group.max(initial=-1) + 1)
    named = (fields.left == 0) | (fields.right == facts.first_target_field)
    return Attributes(strictness, np.bincount(fields.group[named], minlength=len(strictness)) > 0)
