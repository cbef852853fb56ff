"""Choosing which of two entities' names to compare, and comparing them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from matcher.comparison.leftovers import Leftovers
from matcher.comparison.word_alignment import WordAligner, WordOverlap
from matcher.core.arrays import (
    Floats,
    Ints,
    expand,
    group_best,
    group_max,
    paired_dot,
    rank_in_group,
    unit_rows,
)
from matcher.core.pairs import Pairs
from matcher.core.parallel import in_parallel
from matcher.lexicon.index import Lexicon
from matcher.lexicon.synonyms import SYNONYM_PENALTY, decisive
from matcher.task.task import Task

_CODE_PENALTY = 0.15
_LABELS_FIRST = 100  # So large a factor on the penalty that the cosine only settles ties.
_SHARE_BY_KIND = np.array([1, 0.5, 0.5, 0.1, 0.1])  # in an entity's mean vector, by `NameKind`
_CODE_SHARE = 0.3
_COMPARED_IN_DETAIL = 3
_PAIRS_AT_ONCE = 25_000


@dataclass(frozen=True, eq=False)
class NameComparison:
    """One column for each pair of entities."""

    cosine: Floats
    """That of their nearest names, less the penalty for synonyms and codes."""
    penalty: Floats
    """How far the two names that explain each other best are from being labels."""
    best: WordOverlap
    """The overlap of those two names."""
    leftovers: Leftovers
    """The words in which they differ."""
    labels: WordOverlap
    """The overlap of the nearest two labels."""
    label_leftovers: Leftovers


def compare_names(task: Task, pairs: Pairs, bag_vectors: Floats, aligner: WordAligner) -> NameComparison:
    """Compare the names of each pair of entities.

    :param task: Whose lexicon holds the names.
    :param pairs: Pairs of entities that both have a name.
    :param bag_vectors: A vector for each bag of stems.
    :param aligner: That of the task.
    """
    lexicon = task.lexicon
    batches = np.array_split(task.nodes(pairs), 1 + len(pairs) // _PAIRS_AT_ONCE, axis=1)
    chosen = in_parallel(
        lambda nodes: _choose_names(lexicon, nodes, bag_vectors, aligner), batches, "comparing names"
    )
    cosine, penalty, best, names, labels, label_names = (
        np.concatenate(part, axis=-1) for part in zip(*chosen, strict=True)
    )
    return NameComparison(
        cosine,
        penalty,
        WordOverlap(*best),
        Leftovers(lexicon, names),
        WordOverlap(*labels),
        Leftovers(lexicon, label_names),
    )


def entity_vectors(lexicon: Lexicon, bag_vectors: Floats) -> Floats:
    """The mean of each node's names, labels counting most.

    :param lexicon: The names.
    :param bag_vectors: A vector for each bag of stems.
    """
    forms = lexicon.forms
    shares = _SHARE_BY_KIND[lexicon.kind[forms]]
    shares = (shares * np.where(lexicon.is_code[forms], _CODE_SHARE, 1)).astype(np.float32)
    cells = lexicon.node[forms], lexicon.bag[forms]
    return unit_rows(sparse.csr_array((shares, cells), (lexicon.size, len(bag_vectors))) @ bag_vectors)


def _choose_names(
    lexicon: Lexicon, nodes: Ints, bag_vectors: Floats, aligner: WordAligner
) -> tuple[np.ndarray, ...]:
    pair, left, right = _all_forms(lexicon, *nodes)
    speaks = decisive(lexicon, left, right)
    kept = speaks | (np.bincount(pair, speaks) == 0)[pair]
    pair, left, right = pair[kept], left[kept], right[kept]
    penalty = SYNONYM_PENALTY[lexicon.kind[left]] + SYNONYM_PENALTY[lexicon.kind[right]]
    cosine = paired_dot(bag_vectors, lexicon.bag[left], lexicon.bag[right])
    labels = group_best(pair, cosine - _LABELS_FIRST * penalty)
    penalty += np.float32(_CODE_PENALTY) * (lexicon.is_code[left] & lexicon.is_code[right])

    near = np.union1d(np.flatnonzero(rank_in_group(pair, cosine - penalty) < _COMPARED_IN_DETAIL), labels)
    names = np.array([left[near], right[near]])
    overlap = aligner.overlap(Leftovers(lexicon, names))
    best = group_best(pair[near], overlap.share_explained - penalty[near])
    table, labels = np.array(overlap), np.searchsorted(near, labels)
    nearest = group_max(pair, cosine - penalty, nodes.shape[1])
    return (
        nearest,
        penalty[near[best]],
        table[..., best],
        names[:, best],
        table[..., labels],
        names[:, labels],
    )


def _all_forms(lexicon: Lexicon, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """For each form of `first[i]` with each form of `second[i]`: i and the two names."""
    counts, starts = lexicon.form_counts, lexicon.form_starts
    pair, number = expand(np.zeros_like(first), counts[first] * counts[second])
    row, column = np.divmod(number, counts[second][pair])
    return pair, lexicon.forms[starts[first][pair] + row], lexicon.forms[starts[second][pair] + column]
