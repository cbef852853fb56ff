"""Changing the log-odds by what the known mappings show of this task."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, Mask, sigmoid
from matcher.core.pairs import Pairs
from matcher.learning.adapting.observations import observe
from matcher.learning.adapting.regression import Doubles, fit_changes
from matcher.learning.adapting.traits import broad_traits, fine_traits
from matcher.task.known import KnownMappings, has_second_partners
from matcher.task.task import Task

HEADING = "learned from known mappings"

# How far each weight is expected to be from the shipped one, in log-odds.
_FEATURE_SPREAD = 0.25  # for each standard deviation of the feature
_CONSTANT_SPREAD = 0.5
_TAKEN_SPREAD = 2.0
_CHOOSER_SPREAD = 1.0

# What it does to a pair's log-odds that one of its entities has another partner. An oracle was not asked
# for the best partner, so its yes leaves more room for a second one than a curator's does.
_TAKEN_BY_VERDICT, _TAKEN_BY_ANSWER = -6.0, -2.0
_PLAUSIBLE = -6.0  # log-odds
_LEAST_DEVIATION = 0.1  # So that a feature which hardly varies is not blown up.
_LEAST_TRAIT = 1.0  # expected mappings


class Adapter:
    """Learns, as often as more is known, how a task departs from the shipped model.

    It learns from the features as they were before anything was known, so that none gives its label away.
    """

    def __init__(self, task: Task, pairs: Pairs, features: Mapping[str, Floats]) -> None:
        """Do the work that no verdict changes.

        :param task: The ontologies.
        :param pairs: The candidates, with their log-odds before anything was known.
        :param features: Their features at that time.
        """
        self._task = task
        plausible = (pairs.score > _PLAUSIBLE) & task.scope.holds(pairs)
        self._pairs = pairs.where(plausible)
        self._keys = [key for key, values in features.items() if values[plausible].any()]
        self._features = self._table(features, plausible)
        probability = sigmoid(self._pairs.score)
        doubt = probability * (1 - probability) / max((probability * (1 - probability)).sum(), 1e-9)
        self._mean = doubt @ self._features
        deviation = np.sqrt(doubt @ (self._features - self._mean) ** 2)
        self._scale = _FEATURE_SPREAD / (deviation + _LEAST_DEVIATION)
        self._namesakes = self._pairs.within(task.shared_names.pairs)
        nodes = task.nodes(self._pairs)
        self._broad_traits, fine = (
            traits[:, np.flatnonzero(probability @ traits.sign() >= _LEAST_TRAIT)]
            for traits in (broad_traits(task, nodes), fine_traits(task, nodes))
        )
        self._all_traits = sparse.hstack([self._broad_traits, fine], format="csr")

    def changes(self, known: KnownMappings, pairs: Pairs, features: Mapping[str, Floats]) -> Floats:
        """What to add to each candidate's log-odds.

        :param known: The verdicts and answers so far.
        :param pairs: The candidates, with their log-odds by the shipped weights now that those are known.
        :param features: Their features now.
        """
        own = self._pairs
        seen = observe(self._task, own.with_score(sigmoid(own.score)), known)
        used = np.flatnonzero(seen.log_ratio)
        true = known.with_certain_answers().true
        exclusive = not has_second_partners(true)
        if exclusive and not len(used):
            return np.zeros(len(pairs), dtype=np.float32)
        taken = _taken(own, true)
        contested = taken[:, 0] | taken[:, 1]
        displaced = np.where(_taken(own, known.true).any(axis=1), _TAKEN_BY_VERDICT, _TAKEN_BY_ANSWER)
        start = own.score + displaced * (exclusive & contested & ~seen.chosen)
        if seen.absence and not exclusive:
            # A sample lists an entity's partners together. If the one explained the other,
            # nothing would be learned for the entities that it does not list.
            taken = np.zeros_like(taken)
        # A curator's "this one, not that" is about the two pairs, so the first must not explain the second.
        before = self._columns(self._features, taken & ~seen.chosen[:, None])
        # Absence from a sample says too little of one pair to learn the fine traits from.
        traits = self._broad_traits if seen.absence else self._all_traits
        columns = np.column_stack([before[used], seen.chosen[used] * _CHOOSER_SPREAD])
        weights, by_trait = fit_changes(columns, traits[used], start[used], seen.log_ratio[used])

        places = pairs.find(own)
        # How far a known partner rules out another is learned anew, so the shipped effect is taken back.
        now = np.where(contested[:, None], self._features, self._table(features, places))
        taken_back = contested * (start + known.answers.score_of(own) - pairs.score[places])
        learned = self._columns(now, taken) @ weights[:-1] + traits @ by_trait + taken_back
        fitted = start + before @ weights[:-1] + traits @ by_trait
        learned -= _own_pull(traits, fitted, seen.log_ratio)
        changes = np.full(len(pairs), seen.absence, dtype=np.float32)
        changes[places] += learned
        return changes * ~(pairs.within(known.true) | known.denies(pairs))

    def _table(self, features: Mapping[str, Floats], rows: Mask | Ints) -> Doubles:
        columns = [features[key][rows] for key in self._keys]
        return np.array(columns, dtype=np.float64).reshape(len(columns), len(self._pairs)).T

    def _columns(self, features: Doubles, taken: Mask) -> Doubles:
        constant = np.full(len(features), _CONSTANT_SPREAD)
        taken_namesakes = taken * self._namesakes[:, None] * _TAKEN_SPREAD / 2
        return np.column_stack(
            [(features - self._mean) * self._scale, constant, taken * _TAKEN_SPREAD, taken_namesakes]
        )


def _own_pull(traits: sparse.csr_array, log_odds: Floats, log_ratio: Floats) -> Floats:
    """How far what is known of a pair moved its own traits' weights. It must not count twice."""
    surprise, squares = sigmoid(log_odds + log_ratio) - sigmoid(log_odds), traits.power(2)
    leverage = squares @ (1 / (1 + surprise**2 @ squares))
    return np.asarray(leverage * surprise)


def _taken(pairs: Pairs, true: Pairs) -> Mask:
    """Whether each pair's source (column 0) and its target (column 1) has another partner that is known."""
    itself = pairs.within(true)
    sides = (pairs.source, true.source), (pairs.target, true.target)
    partners = [np.bincount(known, minlength=side.max(initial=0) + 1)[side] for side, known in sides]
    return np.column_stack(partners) > itself[:, None]
