"""A curator's verdicts, which outweigh all else, and an oracle's answers, which are weighed with the rest."""

from matcher.features.source import Beliefs, Feature, Features, Round, Source


def _revise(beliefs: Beliefs) -> Features:
    known, pairs = beliefs.known, beliefs.pairs
    return {
        "known_true": pairs.within(known.true),
        "known_false": known.denies(pairs),
        "answer": known.answers.score_of(pairs),
    }


SOURCE = Source(
    heading="known mappings",
    features=(
        Feature("known_true", "a curator accepted it", prior=30),
        Feature("known_false", "a curator ruled it out", prior=-30),
        Feature("answer", "the log-likelihood ratio of an oracle's answer", prior=1),
    ),
    revise=_revise,
    rounds=(Round.KNOWN,),
)
