"""The features of a pair of records, and their few global weights, which are the same for every task."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

FEATURES: dict[str, dict[str, str]] = {
    "starting point": {
        "constant": "1 for every pair",
        "most_have_partners": "how many other records of the two types have a partner",
        "few_have_partners": "how few have one, of the type in which more do",
    },
    "likeness of the records": {
        "log_likeness": "the logarithm of the cosine of the words and letters in all their values",
        "beyond_decoys": "how few of this task's decoys are as alike",
        "lesser_lead": "its lead over the best rival, on the side where that is smaller",
        "greater_lead": "the same on the other side",
        "crowding": "how alike the next few candidates are",
    },
    "values that agree": {
        "values_agree": "what the attributes that agree are worth",
        "numbers_agree": "the same for the numbers within texts",
    },
    "values that disagree": {
        "values_differ": "what the attributes that differ are worth",
        "key_differs": "the worst of those that hold one date, number or identifier, less those that agree",
        "text_differs": "the same for the worst of those that hold a text",
        "name_differs": "what it is worth that each name has a word that the other lacks",
        "numbers_differ": "what different numbers within texts are worth",
    },
    "types": {
        "types_clash": "neither record's type usually goes with the other's",
        "types_clash_for_one": "one record's type usually goes with another",
    },
    "matched neighbours": {
        "neighbours_shared": "how many of their neighbours match each other, the rarer the better",
        "neighbours_cosine": "the same as a share",
        "neighbours_differ": "none match each other, in a task where those of matches usually do",
        "relations_shared": "how many match each other and are linked by corresponding properties",
        "relations_cosine": "the same as a share",
    },
}
"""By the heading that explanations give it, each feature's key and meaning."""


@cache
def record_weights() -> Mapping[str, float]:
    """The weight of each feature."""
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights
