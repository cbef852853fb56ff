"""What a group of candidates has in common, so that what is known of one pair tells of the others."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import Ints, unit_sparse_rows
from matcher.task.graph import Graph
from matcher.task.task import Task

_GENERATIONS = 12
_LEAST_BRANCH = 15  # candidates
_MOST_ANCESTORS = 64


def word_differences(task: Task, nodes: Ints) -> sparse.csr_array:
    """Candidates by the ways in which their labels differ, such as "the source adds *left*".

    :param task: Its lexicon has the labels.
    :param nodes: The candidates' source nodes (row 0) and target nodes (row 1).
    """
    lexicon = task.lexicon
    source, target = (lexicon.bags[lexicon.bag[lexicon.forms[lexicon.form_starts[side]]]] for side in nodes)
    # Shared stems cancel out, so equal differences have equal sums.
    codes = np.random.default_rng(0).integers(1 << 48, size=lexicon.bags.shape[1])
    _, difference = np.unique((source - target).astype(np.int64) @ codes, return_inverse=True)
    cells = np.arange(len(difference)), difference
    return sparse.csr_array((np.ones(len(difference)), cells), (len(difference), len(difference)))


def branches(graph: Graph, nodes: Ints) -> sparse.csr_array:
    """Candidates by the larger branches in which their entities lie. Each row has length one.

    :param graph: Both ontologies' links.
    :param nodes: The candidates' source nodes (row 0) and target nodes (row 1).
    """
    found = generation = graph.above[nodes[0]] + graph.above[nodes[1]]
    for _ in range(_GENERATIONS):
        # Densely linked entities would soon lie in every branch.
        sparing = sparse.diags_array(np.diff(found.indptr) <= _MOST_ANCESTORS, dtype=np.float32)
        generation = (sparing @ generation @ graph.above).sign()
        found = (found + generation).sign()
    return unit_sparse_rows(found[:, np.flatnonzero(found.sum(axis=0) >= _LEAST_BRANCH)])
