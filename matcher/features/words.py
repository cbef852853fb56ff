"""What is left of the best two names once equal, similar and abbreviated words are paired off."""

import numpy as np

from matcher.features.source import Context, Feature, Features, Source

_MOST_UNEXPLAINED = 4  # About as many rare words.


def _measure(context: Context) -> Features:
    names = context.names
    covered = 1 - names.best.unmatched / names.best.mass
    translated = ~context.equal_name & context.task.language.multilingual
    return {
        "less_covered_name": covered.min(axis=0),
        "more_covered_name": covered.max(axis=0),
        "less_covered_name_translated": covered.min(axis=0) * translated,
        "implied_words": names.best.implied.max(axis=0),
        "only_synonyms_agree": names.penalty,
        "unexplained_in_labels": np.minimum(names.labels.unexplained.sum(axis=0), _MOST_UNEXPLAINED),
        "acronym": names.best.abbreviated[0] * (names.best.mass.min(axis=0) > 1),
    }


SOURCE = Source(
    heading="words in common",
    features=(
        Feature("less_covered_name", "the smaller share of a name that has counterparts in the other"),
        Feature("more_covered_name", "the larger such share"),
        Feature("less_covered_name_translated", "the smaller share again, in a task across languages"),
        Feature("implied_words", "unmatched words that the other entity's synonyms or parents supply"),
        Feature("only_synonyms_agree", "how far the best two names are from being labels"),
        Feature("unexplained_in_labels", "the weight of the labels' unmatched words"),
        Feature("acronym", "part of one name is an acronym of the other's words"),
    ),
    measure=_measure,
)
