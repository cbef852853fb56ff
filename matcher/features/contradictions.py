"""What rules a pair out, however alike its names look."""

import numpy as np

from matcher.core.assignment import rivals
from matcher.features.source import Beliefs, Context, Feature, Features, Round, Source

_EQUAL_LABELS = 0.99  # The strength of two labels with the same letters that no other entity has.
_MARGIN = 2  # log-odds


def _measure(context: Context) -> Features:
    return {"contradiction": context.names.contradictory}


def _revise(beliefs: Beliefs) -> Features:
    """How far a pair without a shared name is from trailing, where both its entities have a namesake."""
    pairs, strength = beliefs.pairs, beliefs.features["equal_name_strength"]
    namesakes = pairs.with_score(np.where(strength > _EQUAL_LABELS, pairs.score, -np.inf))
    weaker = np.minimum(*rivals(namesakes, -np.inf))
    contested = np.isfinite(weaker) & (strength == 0) & ~pairs.within(beliefs.known.true)
    return {"outranks_equal_label": np.where(contested, np.maximum(pairs.score - weaker + _MARGIN, 0), 0)}


SOURCE = Source(
    heading="contradictions",
    features=(
        Feature("contradiction", "other numbers, a negation, opposite words or an inverse", prior=-6),
        Feature("outranks_equal_label", "it would cross two pairs of equal labels", prior=-1),
    ),
    measure=_measure,
    revise=_revise,
    rounds=(Round.GUARDS,),
)
