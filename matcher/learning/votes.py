"""An outside base's mappings as evidence, weighted by how reliable the base looks on this task."""

from dataclasses import dataclass

import numpy as np

from matcher.arrays import Mask
from matcher.learning.name_features import Features
from matcher.pairs import Pairs


@dataclass(frozen=True, eq=False)
class Vote:
    cast: Mask
    """Which candidates are among one base's mappings."""
    group: np.ndarray


def vote_features(pairs: Pairs, equal_name: Mask, votes: list[Vote]) -> Features:
    return {}
