"""Classes that have the same instances."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Ints
from matcher.core.pairs import Pairs
from matcher.ontology.model import Ontology

_LEAST_SHARED = 3
_LEAST_OVERLAP = 0.5
_MOST_TYPE_PAIRS = 64


def with_shared_instances(source: Ontology, target: Ontology, seeds: Pairs) -> Pairs:
    """Find the classes whose mapped instances mostly coincide, scored by shared / (all + 1).

    :param source: The first ontology.
    :param target: The second.
    :param seeds: The mappings among their individuals.
    """
    left, right = _types(source, seeds.source), _types(target, seeds.target)
    few = np.diff(left.indptr) * np.diff(right.indptr) <= _MOST_TYPE_PAIRS
    left, right = left[few], right[few]
    shared = (left.T @ right).tocoo()
    overlap = shared.data / (left.sum(axis=0)[shared.row] + right.sum(axis=0)[shared.col] - shared.data + 1)
    alike = (shared.data >= _LEAST_SHARED) & (overlap >= _LEAST_OVERLAP)
    return Pairs.of(shared.row[alike], shared.col[alike], overlap[alike])


def _types(ontology: Ontology, individuals: Ints) -> sparse.csr_array:
    size = len(ontology)
    return sparse.csr_array((np.ones(len(ontology.types)), ontology.types.T), (size, size))[individuals]
