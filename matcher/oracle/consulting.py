"""The loop: ask where an answer gains most, learn from the answers, and decide again."""

import logging
from dataclasses import replace

import numpy as np

from matcher.core.pairs import Pairs
from matcher.oracle.choosing import choose_questions, worth_asking
from matcher.oracle.protocol import Oracle
from matcher.pipeline import PreparedMatch
from matcher.task.stages import Run

_LEAST_GAIN = 0.1  # About one corrected mapping in five questions, from an oracle that never errs.
_LEAST_GAIN_WITHIN_BUDGET = 0.005  # Whoever sets a budget has said that so many questions are affordable.
_ROUNDS = 20

log = logging.getLogger(__name__)


def consult(prepared: PreparedMatch, oracle: Oracle, questions: int | None) -> Run:
    """Decide a match with an oracle's help. No pair is asked about twice.

    :param prepared: The match.
    :param oracle: Whom to ask.
    :param questions: The most questions, if there is a limit.
    """
    budget = oracle.usual_budget if questions is None else questions
    least_gain = _LEAST_GAIN if questions is None else _LEAST_GAIN_WITHIN_BUDGET
    run, replies = prepared.decide(), Pairs.of()
    asked = tests = oracle.begin(run, budget)
    while asked < budget and not oracle.gave_up:
        gains = worth_asking(run, oracle.error)
        gains = prepared.selector.eligible(gains.where(gains.score >= least_gain * (1 - 2 * oracle.error)))
        if not len(gains):
            break
        round_size = min(budget - asked, 1 + min(budget, asked + len(gains)) // _ROUNDS)
        chosen = choose_questions(gains, int(round_size), oracle.group_size)
        replies = Pairs.union(replies, oracle.ask(run, chosen))
        asked += len(chosen)
        log.debug("asked %d questions", asked)
        run = prepared.decide(replace(run.known, answers=_weighed(oracle, replies)))
    ending = oracle.gave_up or ("the budget is spent" if asked >= budget else "no more were worth asking")
    return replace(run, oracle_notes=(_account(oracle, asked, tests, replies, ending), *oracle.notes()))


def _weighed(oracle: Oracle, replies: Pairs) -> Pairs:
    """A pair without an answer stays among them with no weight, so that it is not asked about again."""
    answered = replies.where(~np.isnan(replies.score))
    return replies.with_score(answered.with_score(oracle.weigh(answered)).score_of(replies))


def _account(oracle: Oracle, asked: int, tests: int, replies: Pairs, ending: str) -> str:
    said = f"{(replies.score > 0).sum():,} yes, {(replies.score <= 0).sum():,} no"
    if tests:
        said = f"{tests} to test it, {said}"
    if unanswered := np.isnan(replies.score).sum():
        said += f", {unanswered:,} unanswered"
    who, plural = f"Oracle {oracle.name}".strip(), "" if asked == 1 else "s"
    return f"{who}: {asked:,} question{plural}; {said}; error rate {oracle.error:.2g}; {ending}"
