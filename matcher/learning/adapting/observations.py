"""What the known mappings say about the candidates, given how they may have come to be known.

A file of true mappings says nothing by being all true. If it is a fair sample, though, it says much by what
it lacks: a kind of pair that it holds less often than other kinds is less often right.
"""

from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask
from matcher.core.pairs import Pairs
from matcher.task.known import CERTAIN, KnownMappings
from matcher.task.task import Task

_LEAST_SAMPLE = 30  # among the surer half of the mappings
_LARGEST_SHARE = 0.85  # More is an earlier alignment, and what that lacks may simply be new.
_DOUBTFUL = 0.2, 0.8
_FAIR_RATES = 0.55, 3.0  # against the rate among the surest mappings
_MOST_CLUMPING = 0.1  # correlation
_CHANCE = 3  # standard errors
_MOST_LOPSIDED = 4
_LEAST_EACH_WAY = 3  # verdicts


class Observations(NamedTuple):
    """One value for each candidate."""

    log_ratio: Floats
    """The logarithm of how much likelier what is known of it is if it is true than if it is false."""
    chosen: Mask
    """The verdicts whose giver may have kept more of the true ones, or more of the false ones."""
    absence: float
    """The log-ratio of a pair that a fair sample lacks, or 0 if there is no such sample."""


def observe(task: Task, pairs: Pairs, known: KnownMappings) -> Observations:
    """Read the answers, and the verdicts too if they are a fair sample or go both ways.

    :param task: The ontologies.
    :param pairs: The candidates, each with its probability before anything was known.
    :param known: The verdicts and answers.
    """
    true, false = pairs.within(known.true), known.denies(pairs)
    verdicts, answers = np.float32(CERTAIN) * true - CERTAIN * false, known.answers.score_of(pairs)
    nobody = np.zeros(len(pairs), dtype=bool)
    if share := sampled_share(task, pairs, true):
        absence = float(np.log1p(-share))
        return Observations(np.where(true | false, verdicts, answers + absence), nobody, absence)
    if _go_both_ways(pairs.score, true, false):
        return Observations(np.where(true | false, verdicts, answers), true | false, 0)
    return Observations(answers, nobody, 0)


def sampled_share(task: Task, pairs: Pairs, true: Mask) -> float:
    """The share of all true mappings that the known ones are at least, or 0 if they look like no fair sample.

    :param task: The ontologies.
    :param pairs: The candidates, each with its probability before anything was known.
    :param true: Those that are known to be true.
    """
    probability = pairs.score
    likely = probability[probability > 0.5]
    sure = probability >= (np.median(likely) if len(likely) else np.inf)
    if (true & sure).sum() < _LEAST_SAMPLE:
        return 0
    share = float((true & sure).sum() / probability[sure].sum())
    doubtful = (probability > _DOUBTFUL[0]) & (probability < _DOUBTFUL[1])
    inexact = ~pairs.within(task.shared_names.pairs)
    even = all(_is_even(true[kind].sum(), share * probability[kind].sum()) for kind in (doubtful, inexact))
    if share > _LARGEST_SHARE or not even:
        return 0
    if any(_is_clumped(task, side, true[sure]) for side in task.nodes(pairs.where(sure))):
        return 0
    return share - float(np.sqrt(share * (1 - share) / sure.sum()))


def _is_even(found: float, expected: float) -> bool:
    """A list of the easy mappings fails this, and so does one of the hard ones."""
    return _FAIR_RATES[0] <= (found + 1) / (expected + 1) <= _FAIR_RATES[1]


def _is_clumped(task: Task, nodes: Ints, true: Mask) -> bool:
    """Whether siblings tend to be known together, as when some branches are done and others not begun."""
    above = task.graph.above
    first_parent = np.where(np.diff(above.indptr) > 0, np.append(above.indices, 0)[above.indptr[:-1]], -1)
    _, once = np.unique(nodes, return_index=True)
    row = true[once[np.argsort(first_parent[nodes[once]], kind="stable")]].astype(float)
    row -= row.mean()
    return bool(row[1:] @ row[:-1] > max(_MOST_CLUMPING, _CHANCE / np.sqrt(len(row))) * (row @ row))


def _go_both_ways(probability: Floats, true: Mask, false: Mask) -> bool:
    """Whoever keeps both kinds of verdict surprises the model about as much with each."""
    surprises = (1 - probability[true]).sum() + 1, probability[false].sum() + 1
    return bool(
        min(true.sum(), false.sum()) >= _LEAST_EACH_WAY and max(surprises) <= _MOST_LOPSIDED * min(surprises)
    )
