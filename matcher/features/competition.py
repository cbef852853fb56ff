"""Candidates compete for an entity, against each other and against "no match"."""

import numpy as np

from matcher.core.assignment import rivals
from matcher.features.source import Beliefs, Feature, Features, Round, Source


def _revise(beliefs: Beliefs) -> Features:
    cost = beliefs.rivalry_costs.max(axis=0)
    beaten = np.clip(np.array(rivals(beliefs.pairs, -np.inf)) - beliefs.pairs.score, 0, 1)
    return {
        "rivals": cost * ~beliefs.equal_name,
        "rivals_of_equal_name": cost * beliefs.equal_name,
        "beaten_on_one_side": beaten.max(axis=0),
        "beaten_on_both_sides": beaten.min(axis=0),
    }


SOURCE = Source(
    heading="competing candidates",
    features=(
        Feature("rivals", "what rivals without a better partner take from a pair that shares no name"),
        Feature("rivals_of_equal_name", "the same, for a pair that shares one"),
        Feature("beaten_on_one_side", "how far either entity prefers another, up to 1"),
        Feature("beaten_on_both_sides", "how far both do"),
    ),
    revise=_revise,
    rounds=(Round.COMPETITION,),
)
