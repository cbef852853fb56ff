"""Classes and properties that the matched records show to be the same."""

import numpy as np

from matcher.core.pairs import Pairs
from matcher.features.shared_instances import with_shared_instances
from matcher.features.source import Beliefs, Context, Feature, Features, Round, Source
from matcher.instances.schema import with_shared_values
from matcher.task.task import Task


def _by_records(task: Task, seeds: Pairs) -> Pairs:
    if not (records := task.records):
        return Pairs.of()
    return Pairs.union(
        with_shared_instances(task.source, task.target, records.matches),
        with_shared_values(records.source, records.target, records.matches),
    )


def _measure(context: Context) -> Features:
    return {"same_records": context.score_by(_by_records)} if context.task.records else {}


def _revise(beliefs: Beliefs) -> Features:
    if "same_records" not in beliefs.features:
        return {}
    shared = np.sqrt(beliefs.features["same_records"])
    against = np.maximum(-beliefs.pairs.score, 0)
    return {"same_records_despite_names": shared * against}


SOURCE = Source(
    heading="matched individuals",
    features=(
        Feature("same_records", "how far two classes' members match, or two properties' values", prior=2),
        Feature(
            "same_records_despite_names", "what the names say against such a pair, to cancel it", prior=1
        ),
    ),
    candidates=(_by_records,),
    measure=_measure,
    revise=_revise,
    rounds=(Round.LINKS,),
)
