"""An oracle's answers, which are weighed with the rest."""

from matcher.features.source import Beliefs, Feature, Features, Round, Source


def _revise(beliefs: Beliefs) -> Features:
    answers = beliefs.known.answers
    return {"answer": answers.score_of(beliefs.pairs)} if len(answers) else {}


SOURCE = Source(
    heading="the oracle's answer",
    features=(Feature("answer", "the log-likelihood ratio of an oracle's answer", prior=1),),
    revise=_revise,
    rounds=(Round.KNOWN,),
)
