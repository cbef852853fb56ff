"""What rules a pair out, however alike its names look."""

import numpy as np

from matcher.comparison.contradictions import Contradictions
from matcher.core.assignment import rivals
from matcher.features.source import Beliefs, Context, Feature, Features, Round, Source
from matcher.ontology.model import Kind

_EQUAL_LABELS = 0.99  # The strength of two labels with the same letters that no other entity has.
_MARGIN = 2  # log-odds


def _measure(context: Context) -> Features:
    task, names = context.task, context.names
    judge = Contradictions(task.lexicon, context.aligner, task.kinds & int(Kind.PROPERTY) != 0)
    in_best = judge.between(names.leftovers)
    contradiction = in_best | judge.other_senses(names.label_leftovers)
    in_labels = judge.between(names.label_leftovers) & ~contradiction
    return {
        "contradiction": contradiction,
        "labels_contradict": in_labels,
        "opposite_labels": in_labels & judge.only_opposites(names.label_leftovers),
    }


def _revise(beliefs: Beliefs) -> Features:
    """How far a pair without a shared name is from trailing, where both its entities have a namesake."""
    pairs, strength = beliefs.pairs, beliefs.features["equal_name_strength"]
    namesakes = pairs.with_score(np.where(strength > _EQUAL_LABELS, pairs.score, -np.inf))
    weaker = np.minimum(*rivals(namesakes, -np.inf))
    contested = np.isfinite(weaker) & (strength == 0) & ~pairs.within(beliefs.known.true)
    return {"outranks_equal_label": np.where(contested, np.maximum(pairs.score - weaker + _MARGIN, 0), 0)}


SOURCE = Source(
    heading="contradictions",
    features=(
        Feature("contradiction", "other numbers, codes or senses, a negation, or opposite words", prior=-8),
        Feature("labels_contradict", "their synonyms agree, but their labels contradict each other"),
        Feature("opposite_labels", "the same, and the labels differ only in two opposite words", prior=-4),
        Feature("outranks_equal_label", "it would cross two pairs of equal labels", prior=-1),
    ),
    measure=_measure,
    revise=_revise,
    rounds=(Round.GUARDS,),
)
