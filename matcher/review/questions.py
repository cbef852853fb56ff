"""Which pairs to put before the curator."""

from matcher.core.pairs import Pairs
from matcher.oracle.choosing import worth_asking
from matcher.task.stages import Run

_LEAST_GAIN = 0.01  # In mappings. Below it lie the thousands of pairs that nobody doubts.


def open_questions(run: Run) -> Pairs:
    """Give the pairs in the scope that no verdict has settled, scored by what an answer is worth.

    :param run: The latest one. To accept a pair there settles its rivals too.
    """
    pairs = worth_asking(run)
    return pairs.where(
        (pairs.score >= _LEAST_GAIN) & run.task.scope.holds(pairs) & ~pairs.touching(run.known.true)
    )
