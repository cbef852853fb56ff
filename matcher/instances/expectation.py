"""What the other matches lead one to expect: which pairs are decoys, and how many records have a partner."""

import numpy as np

from matcher.core.arrays import Floats, Ints, group_max, group_sum
from matcher.instances.evidence import RecordEvidence

_BELIEVED = 0.5  # probability
_STEPS = 25  # of likeness
_UNSEEN, _USUAL_DECOY = 6, 0.3  # decoys that every type is taken to have, and their mean likeness
_RAREST = 0.02  # share of the decoys
_UNSEEN_RECORDS = 8  # that every type is taken to have, half of them with a partner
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
    size = len(evidence.is_record)
    first = np.array([likeness >= group_max(side, likeness, size)[side] for side in evidence.nodes])
    weight: Floats = (elsewhere.clip(0) * first).max(axis=0) * doubted
    return weight


def expectation_features(evidence: RecordEvidence, probability: Floats, decoy: Floats) -> dict[str, Floats]:
    """Compare each candidate with the other records and the decoys of its two types.

    :param evidence: The candidates.
    :param probability: That of each.
    :param decoy: What `decoys` gave.
    """
    main, partnered = evidence.types.main, _partnered(evidence, probability)
    types = main[evidence.nodes]
    others = np.bincount(main, partnered)[types] - partnered[evidence.nodes]
    # That four of five records have a partner says little of the fifth.
    count = np.bincount(main, evidence.is_record)[types] - 1 + _UNSEEN_RECORDS
    share = ((others + _UNSEEN_RECORDS / 2) / count).clip(*_SHARES)
    return {
        "most_have_partners": -np.log(1 - share).sum(axis=0),
        "few_have_partners": -np.log(share.max(axis=0)),
        "beyond_decoys": -np.log(_as_alike(evidence.features["likeness"], types, decoy)).mean(axis=0),
    }


def _as_alike(likeness: Floats, types: Ints, decoy: Floats) -> Floats:
    """For each side and candidate, the share of its type's other decoys that are about as alike, or more."""
    step = np.rint(likeness.clip(0, 1) * _STEPS).astype(np.int64)
    shares = []
    for side in types:
        counts = np.zeros((side.max(initial=0) + 1, _STEPS + 1))
        np.add.at(counts, (side, step), decoy)
        from_here = counts[:, ::-1].cumsum(axis=1)[:, ::-1]
        as_alike, total = from_here[side, (step - 1).clip(0)] - decoy, from_here[side, 0] - decoy
        shares.append((as_alike + _UNSEEN * np.exp(-likeness / _USUAL_DECOY)) / (total + _UNSEEN))
    return np.asarray(np.clip(shares, _RAREST, 1), dtype=np.float32)


def _partnered(evidence: RecordEvidence, probability: Floats) -> Floats:
    return group_sum(evidence.nodes.ravel(), np.tile(probability, 2), len(evidence.is_record)).clip(0, 1)
