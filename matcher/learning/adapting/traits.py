"""What a group of candidates has in common, so that what is known of one pair tells of the others."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Ints, unit_sparse_rows
from matcher.task.graph import Graph
from matcher.task.task import Task

# How far a trait is expected to move the log-odds.
_DIFFERENCE_SPREAD = 0.9
_BRANCH_SPREAD = 0.7
_FINE_SPREAD = 0.6

_USUAL_FINE_TRAITS = 8  # With many more, each counts for less.
_GENERATIONS = 12
_LEAST_BRANCH = 15  # candidates
_MOST_ANCESTORS = 64


def broad_traits(task: Task, nodes: Ints) -> sparse.csr_array:
    """Candidates by the whole difference of their labels, and by their branches.

    :param task: The ontologies.
    :param nodes: The candidates' source nodes (row 0) and target nodes (row 1).
    """
    differences, branches = _whole_differences(_word_differences(task, nodes)), _branches(task.graph, nodes)
    return sparse.hstack([differences * _DIFFERENCE_SPREAD, branches * _BRANCH_SPREAD], format="csr")


def fine_traits(task: Task, nodes: Ints) -> sparse.csr_array:
    """Candidates by each word that only one of their labels has, and by their parents.

    :param task: The ontologies.
    :param nodes: The candidates' source nodes (row 0) and target nodes (row 1).
    """
    words, parents = _word_differences(task, nodes), task.graph.above[nodes[0]] + task.graph.above[nodes[1]]
    traits = sparse.hstack([words.maximum(0), (-words).maximum(0), parents], format="csr")
    return (
        sparse.diags_array(_FINE_SPREAD / np.sqrt(1 + np.diff(traits.indptr) / _USUAL_FINE_TRAITS)) @ traits
    )


def _word_differences(task: Task, nodes: Ints) -> sparse.csr_array:
    """Candidates by stems: 1 if only the source's label has it, and -1 if only the target's does."""
    lexicon = task.lexicon
    source, target = (lexicon.bags[lexicon.bag[lexicon.forms[lexicon.form_starts[side]]]] for side in nodes)
    return (source - target).tocsr()


def _whole_differences(words: sparse.csr_array) -> sparse.csr_array:
    codes = np.random.default_rng(0).integers(1 << 48, size=words.shape[1])
    _, difference = np.unique(words.astype(np.int64) @ codes, return_inverse=True)
    cells = np.arange(len(difference)), difference
    return sparse.csr_array((np.ones(len(difference)), cells), (len(difference), len(difference)))


def _branches(graph: Graph, nodes: Ints) -> sparse.csr_array:
    """Candidates by the larger branches in which their entities lie. Each row has length one."""
    found = generation = graph.above[nodes[0]] + graph.above[nodes[1]]
    for _ in range(_GENERATIONS):
        # Densely linked entities would soon lie in every branch.
        sparing = sparse.diags_array(np.diff(found.indptr) <= _MOST_ANCESTORS, dtype=np.float32)
        generation = (sparing @ generation @ graph.above).sign()
        found = (found + generation).sign()
    return unit_sparse_rows(found[:, np.flatnonzero(found.sum(axis=0) >= _LEAST_BRANCH)])
