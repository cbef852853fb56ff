"""A curator's verdicts, which outweigh all else."""

from matcher.features.source import Beliefs, Feature, Features, Round, Source
from matcher.task.known import CERTAIN


def _revise(beliefs: Beliefs) -> Features:
    known, pairs = beliefs.known, beliefs.pairs
    return {"known_true": pairs.within(known.true), "known_false": known.denies(pairs)}


SOURCE = Source(
    heading="known mappings",
    features=(
        Feature("known_true", "a curator accepted it", prior=CERTAIN),
        Feature("known_false", "a curator ruled it out", prior=-CERTAIN),
    ),
    revise=_revise,
    rounds=(Round.KNOWN,),
)
