"""What the other matches lead one to expect: how alike matches are, and how many records have a partner."""

import numpy as np

from matcher.core.arrays import Floats, Ints, group_sum, rank_in_group
from matcher.instances.evidence import RecordEvidence

_BELIEVED = 0.5  # probability
_UNSEEN = 3  # pairs that the next two count for
_USUAL_MATCH, _USUAL_DECOY = 0.7, 0.25  # cosines
_LEAST_GAP = 0.1
_SHARES = 0.02, 0.95  # The share of records with a partner is never taken to be beyond these.


def decoys(evidence: RecordEvidence, probability: Floats) -> Floats:
    """How far each candidate is the best wrong one of a record that has a partner.

    :param evidence: The candidates.
    :param probability: That of each.
    """
    doubted, elsewhere = (
        probability <= _BELIEVED,
        _partnered(evidence, probability)[evidence.nodes] - probability,
    )
    likeness = np.where(doubted, evidence.features["likeness"], np.float32(-1))
    first = np.array([rank_in_group(side, likeness) == 0 for side in evidence.nodes])
    weight: Floats = (elsewhere.clip(0) * first).max(axis=0) * doubted
    return weight


def expectation_features(evidence: RecordEvidence, probability: Floats, decoy: Floats) -> dict[str, Floats]:
    """Compare each candidate with the others of its records' types.

    :param evidence: The candidates.
    :param probability: That of each.
    :param decoy: What `decoys` gave.
    """
    main, likeness = evidence.types.main, evidence.features["likeness"]
    types, partnered = main[evidence.nodes], _partnered(evidence, probability)
    of_matches = _means(types, likeness, probability, _USUAL_MATCH).max(axis=0)
    of_decoys = _means(types, likeness, decoy, _USUAL_DECOY).mean(axis=0)
    others = np.bincount(main, partnered)[types] - partnered[evidence.nodes]
    share = ((others + 1) / (np.bincount(main, evidence.is_record)[types] + 1)).clip(*_SHARES)
    return {
        "like_a_match": ((likeness - of_decoys) / np.maximum(of_matches - of_decoys, _LEAST_GAP)).clip(-1, 1),
        "most_have_partners": -np.log(1 - share).sum(axis=0),
    }


def _partnered(evidence: RecordEvidence, probability: Floats) -> Floats:
    return group_sum(evidence.nodes.ravel(), np.tile(probability, 2), len(evidence.is_record)).clip(0, 1)


def _means(types: Ints, values: Floats, weights: Floats, usual: float) -> Floats:
    """For each side and candidate, the weighted mean over the other candidates of its record's type."""
    totals, counts = (
        np.array([np.bincount(side, each)[side] - each for side in types])
        for each in (weights * values, weights)
    )
    means: Floats = (totals + _UNSEEN * usual) / (counts + _UNSEEN)
    return means
