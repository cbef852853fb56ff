"""What each source adds to the log-odds on a generated task.

After a change to a feature or a weight, check the benchmarks and then store the new values with
`python -m tests.learning.stored_evidence`.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from matcher import Settings
from matcher.alignment.resolving import resolve
from matcher.core.pairs import Pairs
from matcher.learning.evidence import gather_evidence
from matcher.learning.model import all_features, contributions
from matcher.learning.weights import FITTED, shipped_weights
from matcher.task.known import KnownMappings
from matcher.task.stages import BaseResult
from matcher.task.task import open_task
from tests.generated import write_task

STORED = Path(__file__).with_suffix(".json")


def generated_evidence(folder, seed=0):
    """The evidence on a generated task, with a base that knows every other mapping; and the true pairs."""
    source, target, reference = write_task(folder, seed)
    task = open_task(source, target, Settings())
    true = resolve(reference, task.source, task.target, name="reference").true
    votes = true.where(np.arange(len(true)) % 2 == 0)
    return gather_evidence(task, [BaseResult("outside", Pairs.of(), votes, votes)]), true


def total_contributions(evidence, true, weights):
    """By source, the size of what its fitted features add to the true pairs, and to the others."""
    is_true = evidence.pairs.within(true)
    features = all_features(evidence, weights, KnownMappings())
    added = contributions({key: features[key] for key in FITTED}, weights)
    return {
        heading: [round(float(np.abs(values[chosen]).sum()), 1) for chosen in (is_true, ~is_true)]
        for heading, values in added.items()
    }


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        totals = total_contributions(*generated_evidence(Path(scratch)), shipped_weights())
    STORED.write_text(json.dumps(totals, indent=2) + "\n")
