"""How near the Siamese network puts two entities' names."""

import numpy as np

from matcher.core.arrays import paired_dot
from matcher.core.assignment import rivals
from matcher.features.source import Context, Feature, Features, Source

_SHARPNESS = 4  # The power that leaves only cosines near 1.
_LEAST_MARGIN, _CLEAR_MARGIN = -0.1, 0.4  # cosine


def _measure(context: Context) -> Features:
    cosine, inexact = context.names.cosine, ~context.equal_name
    translated = inexact & context.task.language.multilingual
    runner_up = np.minimum(*rivals(context.pairs.with_score(cosine)))
    return {
        "nearest_names": cosine,
        "all_names": paired_dot(context.entity_vectors, *context.nodes),
        "nearly_equal_names": np.maximum(cosine, 0) ** _SHARPNESS * inexact,
        "margin": np.clip(cosine - runner_up, _LEAST_MARGIN, _CLEAR_MARGIN) / _CLEAR_MARGIN * inexact,
        "translated": translated,
        "nearest_names_translated": cosine * translated,
    }


SOURCE = Source(
    heading="meaning of the names",
    features=(
        Feature("nearest_names", "the cosine of the nearest two names"),
        Feature("all_names", "the cosine of the two entities' mean names"),
        Feature("nearly_equal_names", "the nearest names are very near, but not equal"),
        Feature("margin", "by how much they are nearer than one of the two entities' next candidate"),
        Feature("translated", "they share no name, in a task across languages"),
        Feature("nearest_names_translated", "the nearest names' cosine again, in such a task"),
    ),
    measure=_measure,
)
