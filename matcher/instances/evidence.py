"""The slow part of matching records: find the candidates, and measure what depends on no other mapping."""

import logging
from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, rank_in_group
from matcher.core.assignment import rivals
from matcher.core.pairs import Pairs
from matcher.instances.attributes import Attributes, Comparisons, align_fields, compare, describe_attributes
from matcher.instances.candidates import SHORTLIST, by_cosine, leading, shortlist, with_neighbours
from matcher.instances.counterparts import Counterparts
from matcher.instances.facts import Facts, Side, gather_facts
from matcher.instances.neighbours import Links, read_links
from matcher.instances.profiles import nearest, profiles, weigh_terms
from matcher.instances.types import Types, read_types

_NAME_WEIGHT, _WITHOUT_COUNTERPART = 2.0, 0.4  # in a profile, where another value has 1
_NOISE = 0.1  # The cosine that any two records may have by chance.
_NEXT_FEW = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class RecordEvidence:
    """The candidates among a task's records, with all that a round of the model needs."""

    pairs: Pairs
    """Scored by a first guess at their probability."""
    nodes: Ints
    """Their source nodes (row 0) and target nodes (row 1)."""
    is_record: Mask
    """For each node."""
    features: dict[str, Floats]
    values: Comparisons
    numbers: Comparisons
    attributes: Attributes
    links: Links
    types: Types


def gather_record_evidence(source: Side, target: Side, given: Pairs, extra: Pairs) -> RecordEvidence:
    """Find the candidates and compare their values.

    A first search shows which fields correspond, and a second one relies on those.

    :param source: One ontology.
    :param target: The other.
    :param given: Pairs of records that are known to match.
    :param extra: More candidates.
    """
    log.info("comparing the values of %d and %d individuals", source.records.sum(), target.records.sum())
    facts, links = gather_facts(source, target), read_links(source, target)
    terms, offset = weigh_terms(facts), facts.offset
    importance = facts.weight * np.where(facts.is_name, np.float32(_NAME_WEIGHT), np.float32(1))
    vectors = profiles(facts, terms, importance)
    pairs = shortlist(by_cosine(nearest(vectors, offset), vectors, offset))
    importance *= _usefulness(facts, align_fields(facts, terms, leading(pairs, given)))
    del vectors
    vectors, names = profiles(facts, terms, importance), profiles(facts, terms, facts.weight * facts.is_name)
    pairs = by_cosine(Pairs.union(pairs, nearest(vectors, offset), nearest(names, offset)), vectors, offset)
    pairs = with_neighbours(shortlist(pairs, 2 * SHORTLIST), vectors, links, given)
    guessed = leading(pairs, given)
    pairs = by_cosine(Pairs.union(shortlist(pairs), given, extra), vectors, offset)
    nodes, fields = np.array([pairs.source, pairs.target + offset]), align_fields(facts, terms, guessed)
    values, numbers = compare(facts, terms, fields, pairs)
    return RecordEvidence(
        pairs=pairs.with_score(guessed.score_of(pairs)),
        nodes=nodes,
        is_record=np.concatenate([source.records, target.records]),
        features=_likeness(pairs),
        values=values,
        numbers=numbers,
        attributes=describe_attributes(facts, fields),
        links=links,
        types=read_types(source, target, nodes),
    )


def _usefulness(facts: Facts, fields: Counterparts) -> Floats:
    """For each fact. A field that the other ontology has no counterpart of mostly blurs a profile."""
    useful = np.isin(facts.field, np.concatenate([fields.left, fields.right]))
    return np.where(useful, 1, _WITHOUT_COUNTERPART).astype(np.float32)


def _likeness(pairs: Pairs) -> dict[str, Floats]:
    cosine = pairs.score
    leads = np.log((cosine + _NOISE) / (np.array(rivals(pairs)) + _NOISE)).clip(-1, 1)
    crowds = []
    for side in (pairs.source, pairs.target):
        rank = rank_in_group(side, cosine)
        near = (rank > 0) & (rank <= _NEXT_FEW)
        crowds.append((np.bincount(side, cosine * near) / np.maximum(np.bincount(side, near), 1))[side])
    return {
        "likeness": cosine,
        "log_likeness": np.log(cosine + _NOISE / 2),
        "lesser_lead": leads.min(axis=0),
        "greater_lead": leads.max(axis=0),
        "crowding": np.mean(crowds, axis=0, dtype=np.float32),
    }
