"""Numbers and letters that count things, for which no other word can stand in."""

import numpy as np

from matcher.features.source import Context, Feature, Features, Source


def _measure(context: Context) -> Features:
    best, labels = context.names.best.numbering, context.names.labels.numbering
    return {
        "number_on_one_side": best.max(axis=0),
        "numbers_differ": np.maximum(best.min(axis=0), labels.min(axis=0)),
    }


SOURCE = Source(
    heading="numbers",
    features=(
        Feature("number_on_one_side", "a number or letter has no counterpart"),
        Feature("numbers_differ", "each name has a number or letter that the other lacks"),
    ),
    measure=_measure,
)
