"""How near the Siamese network puts two entities' names."""

import numpy as np

from matcher.core.arrays import paired_dot
from matcher.features.source import Context, Feature, Features, Source

_SHARPNESS = 4  # The power that leaves only cosines near 1.


def _measure(context: Context) -> Features:
    cosine, inexact = context.names.cosine, ~context.equal_name
    return {
        "nearest_names": cosine,
        "all_names": paired_dot(context.entity_vectors, *context.nodes),
        "nearest_names_translated": cosine * inexact * context.task.language.multilingual,
        "nearly_equal_names": np.maximum(cosine, 0) ** _SHARPNESS * inexact,
    }


SOURCE = Source(
    heading="meaning of the names",
    features=(
        Feature("nearest_names", "the cosine of the nearest two names"),
        Feature("all_names", "the cosine of the two entities' mean names"),
        Feature("nearest_names_translated", "the nearest names' cosine again, in a task across languages"),
        Feature("nearly_equal_names", "the nearest names are very near, but not equal"),
    ),
    measure=_measure,
)
