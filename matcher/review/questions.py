"""Which pairs to put before the curator."""

import numpy as np

from matcher.core.pairs import Pairs
from matcher.task.stages import Run

_LEAST_DOUBT = 0.02


def open_questions(run: Run) -> Pairs:
    """Give the pairs that no verdict has settled, scored by the chance that the alignment has them wrong.

    :param run: The latest one.
    """
    pairs, known = run.scored.pairs, run.known
    mapped = pairs.within(run.selection.mappings)
    doubt = np.where(mapped, 1 - pairs.score, pairs.score)
    settled = np.isin(pairs.source, known.true.source) | np.isin(pairs.target, known.true.target)
    return pairs.with_score(doubt).where(~settled & ~known.denies(pairs) & (doubt >= _LEAST_DOUBT))
