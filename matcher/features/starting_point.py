"""What is expected of a pair before its names are compared."""

import numpy as np

from matcher.features.source import Context, Feature, Features, Source
from matcher.ontology.model import Kind


def _measure(context: Context) -> Features:
    source, target = context.task.kinds[context.nodes]
    is_property = source & target & int(Kind.PROPERTY) != 0
    names = context.task.lexicon.form_counts[context.nodes].max(axis=0)
    log_mean_names = np.log((names.sum() + 1) / (len(names) + 1))
    return {
        "constant": np.ones(len(context.pairs), dtype=np.float32),
        "property": is_property,
        "property_inexact": is_property & ~context.equal_name,
        "concept": (source | target) & int(Kind.CONCEPT) != 0,
        "inexact_despite_synonyms": log_mean_names * ~context.equal_name,
    }


SOURCE = Source(
    heading="starting point",
    features=(
        Feature("constant", "1 for every pair"),
        Feature("property", "both are properties"),
        Feature("property_inexact", "both are properties, and they share no name"),
        Feature("concept", "either is a SKOS concept"),
        Feature("inexact_despite_synonyms", "they share no name, times how many names entities have here"),
    ),
    measure=_measure,
)
