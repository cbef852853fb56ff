"""Properties that have the same values for the records that match."""

import numpy as np

from matcher.core.arrays import Ints, join, numbered, occurrences, pack, unpack
from matcher.core.assignment import rivals
from matcher.core.pairs import Pairs
from matcher.instances.facts import Side
from matcher.instances.literals import read_value
from matcher.ontology.model import Kind
from matcher.ontology.triples import text_of

_SAMPLE = 10_000  # matches whose statements are read
_LEAST_SHARED = 3  # matches
_LEAST_AGREEMENT = 0.5
_LEAST_COVERED = 0.25  # The share of the matches that have either property in which the two must agree.
_MOST_PROPERTIES = 16  # pairs of them that have one value in one match


def with_shared_values(source: Side, target: Side, matches: Pairs) -> Pairs:
    """Give the pairs of properties that agree best with each other, scored by how often they do.

    :param source: One ontology.
    :param target: The other.
    :param matches: Pairs of records, one for each.
    """
    rows = _statements(source, matches.source), _statements(target, matches.target)
    (our_match, ours, our_values), (their_match, theirs, their_values) = rows
    value, _ = numbered(our_values + their_values)
    our_value, their_value = value[: len(ours)], value[len(ours) :]
    one, other = join(pack(our_match, our_value), pack(their_match, their_value), _MOST_PROPERTIES)
    keys, key = np.unique(pack(ours[one], theirs[other]), return_inverse=True)
    first = np.unique(pack(key, our_match[one]), return_index=True)[1]
    one, other, key = one[first], other[first], key[first]
    # To share a value that nearly every record has, such as `true`, says nothing.
    chance = np.maximum(_commonness(ours, our_value)[one], _commonness(theirs, their_value)[other])
    agreed, by_chance = np.bincount(key, minlength=len(keys)), np.bincount(key, chance, len(keys))
    left, right = unpack(keys)
    holders = [_holders(ours, our_match), _holders(theirs, their_match)]
    both = np.array([len(holders[0][a] & holders[1][b]) for a, b in zip(left, right, strict=True)], dtype=int)
    either = (
        np.array([len(holders[0][a]) + len(holders[1][b]) for a, b in zip(left, right, strict=True)]) - both
    )
    telling = agreed - by_chance
    found = Pairs.of(left, right, telling / (both - by_chance + 1))
    support = found.with_score(telling)
    enough = (
        (agreed >= _LEAST_SHARED) & (agreed >= _LEAST_COVERED * either) & (found.score >= _LEAST_AGREEMENT)
    )
    return found.where(enough & (support.score > np.maximum(*rivals(support))))


def _statements(side: Side, matched: Ints) -> tuple[Ints, Ints, list[str | int]]:
    """The match, the property and the value of each statement. A value is a match or a literal's key."""
    said, ontology = side.statements, side.ontology
    match = np.full(len(ontology) + 1, -1)
    match[matched] = np.arange(len(matched))
    is_property = ontology.having(Kind.PROPERTY)
    entities = (ontology.index.get(iri, -1) for iri in said.predicates)
    properties = np.array(
        [each if each >= 0 and is_property[each] else -1 for each in entities], dtype=np.int64
    )
    subject, predicate = match[said.entity[said.subject]], properties[said.predicate]
    partner = match[said.entity[said.value]]
    comparable = (partner >= 0) | said.is_literal[said.value]
    used = (subject >= 0) & (subject % (1 + len(matched) // _SAMPLE) == 0) & (predicate >= 0) & comparable
    values = [
        number if number >= 0 else read_value(text_of(said.terms[term])).key
        for number, term in zip(partner[used].tolist(), said.value[used].tolist(), strict=True)
    ]
    return subject[used], predicate[used], values


def _commonness(properties: Ints, values: Ints) -> np.ndarray:
    """The share of its property's other statements that have each statement's value."""
    return (occurrences(pack(properties, values)) - 1) / np.maximum(occurrences(properties) - 1, 1)


def _holders(properties: Ints, matches: Ints) -> dict[int, set[int]]:
    holders: dict[int, set[int]] = {}
    for each, match in zip(properties.tolist(), matches.tolist(), strict=True):
        holders.setdefault(each, set()).add(match)
    return holders
