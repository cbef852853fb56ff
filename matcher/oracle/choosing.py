"""Which pairs are worth a question."""

import numpy as np

from matcher.core.arrays import Floats, Ints
from matcher.core.pairs import Pairs
from matcher.task.stages import Run


def worth_asking(run: Run, error: float = 0.0) -> Pairs:
    """Score each open pair by what its answer is expected to gain, and leave out those that gain nothing.

    A right mapping counts as 1 - threshold and a wrong one as -threshold, which is how each moves the F1.

    :param run: The latest decision. A pair that has a verdict or an answer there is not open.
    :param error: The share of answers that are wrong.
    """
    known, pairs, threshold = run.known, run.scored.pairs, run.selection.threshold
    pairs = pairs.where(~(pairs.within(known.true) | known.denies(pairs) | pairs.within(known.answers)))
    unasked = (pairs.score - threshold) * pairs.within(run.selection.mappings)
    gain = _value_once_answered(pairs.score, threshold, error) - unasked
    return pairs.with_score(gain).where(gain > 0)


def _value_once_answered(probability: Floats, threshold: float, error: float) -> Floats:
    right, wrong = probability * (1 - threshold), (1 - probability) * threshold
    after_yes = np.maximum(right * (1 - error) - wrong * error, 0)
    after_no = np.maximum(right * error - wrong * (1 - error), 0)
    return np.asarray(after_yes + after_no)


def choose_questions(gains: Pairs, count: int, size: int) -> list[Pairs]:
    """Take the best questions. No two share an entity, since the one's answer may settle the other.

    >>> gains = Pairs.of([0, 0, 1], [0, 1, 2], [0.2, 0.3, 0.1])
    >>> [question.target.tolist() for question in choose_questions(gains, 5, size=1)]
    [[1], [2]]

    :param gains: Pairs, scored by what their answers would gain.
    :param count: The most questions.
    :param size: The most pairs in one question. Each after the first is a rival of an earlier one.
    """
    questions: list[Pairs] = []
    while len(gains) and len(questions) < count:
        question = _best(gains, np.arange(len(gains)))
        while len(question) < size and (rivals := gains.touching(question) & ~gains.within(question)).any():
            question = Pairs.union(question, _best(gains, np.flatnonzero(rivals)))
        questions.append(question)
        gains = gains.where(~gains.touching(question))
    return questions


def _best(gains: Pairs, among: Ints) -> Pairs:

    return gains.where(np.arange(len(gains)) == among[np.argmax(gains.score[among])])
