"""Choosing which of two entities' names to compare, and comparing them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from matcher.comparison.contradictions import Contradictions
from matcher.comparison.word_alignment import WordAligner, WordOverlap
from matcher.core.arrays import (
    Floats,
    Ints,
    Mask,
    expand,
    group_best,
    group_max,
    paired_dot,
    rank_in_group,
    unit_rows,
)
from matcher.core.pairs import Pairs
from matcher.lexicon.index import Lexicon
from matcher.lexicon.synonyms import SYNONYM_PENALTY
from matcher.ontology.model import Kind, NameKind
from matcher.task.task import Task

_CODE_PENALTY = 0.15
_LABELS_FIRST = 100  # So large a factor on the penalty that the cosine only settles ties.
_SYNONYM_SHARE, _CODE_SHARE = 0.5, 0.3  # in an entity's mean vector, against a label's 1
_COMPARED_IN_DETAIL = 3
_PAIRS_AT_ONCE = 50_000


@dataclass(frozen=True, eq=False)
class NameComparison:
    """One column for each pair of entities."""

    cosine: Floats
    """That of their nearest names, less the penalty for synonyms and codes."""
    best: WordOverlap
    """The overlap of the two names that explain each other best."""
    penalty: Floats
    """How far those two names are from being labels."""
    contradictory: Mask
    """Whether those two names contradict each other."""
    labels: WordOverlap
    """The overlap of their nearest labels."""


def compare_names(task: Task, pairs: Pairs, bag_vectors: Floats) -> NameComparison:
    """Compare the names of each pair of entities.

    :param task: Whose lexicon holds the names.
    :param pairs: Pairs of entities that both have a name.
    :param bag_vectors: A vector for each bag of stems.
    """
    lexicon = task.lexicon
    aligner = WordAligner(lexicon, task.vectors.meanings, task.graph)
    batches = np.array_split(task.nodes(pairs), 1 + len(pairs) // _PAIRS_AT_ONCE, axis=1)
    chosen = [_choose_names(lexicon, nodes, bag_vectors, aligner) for nodes in batches]
    cosine, penalty, names, best, labels = (
        np.concatenate(part, axis=-1) for part in zip(*chosen, strict=True)
    )
    contradictory = Contradictions(lexicon, task.kinds & int(Kind.PROPERTY) != 0).between(*names)
    return NameComparison(cosine, WordOverlap(*best), penalty, contradictory, WordOverlap(*labels))


def entity_vectors(lexicon: Lexicon, bag_vectors: Floats) -> Floats:
    """The mean of each node's names, labels counting most.

    :param lexicon: The names.
    :param bag_vectors: A vector for each bag of stems.
    """
    forms = lexicon.forms
    shares = np.where(lexicon.kind[forms] == NameKind.LABEL, 1, _SYNONYM_SHARE)
    shares = (shares * np.where(lexicon.is_code[forms], _CODE_SHARE, 1)).astype(np.float32)
    cells = lexicon.node[forms], lexicon.bag[forms]
    return unit_rows(sparse.csr_array((shares, cells), (lexicon.size, len(bag_vectors))) @ bag_vectors)


def _choose_names(
    lexicon: Lexicon, nodes: Ints, bag_vectors: Floats, aligner: WordAligner
) -> tuple[np.ndarray, ...]:
    pair, left, right = _all_forms(lexicon, *nodes)
    penalty = SYNONYM_PENALTY[lexicon.kind[left]] + SYNONYM_PENALTY[lexicon.kind[right]]
    cosine = paired_dot(bag_vectors, lexicon.bag[left], lexicon.bag[right])
    labels = group_best(pair, cosine - _LABELS_FIRST * penalty)
    penalty += np.float32(_CODE_PENALTY) * (lexicon.is_code[left] & lexicon.is_code[right])

    near = np.union1d(np.flatnonzero(rank_in_group(pair, cosine - penalty) < _COMPARED_IN_DETAIL), labels)
    overlap = aligner.compare(left[near], right[near])
    best = group_best(pair[near], overlap.share_explained() - penalty[near])
    table = np.array(overlap)
    return (
        group_max(pair, cosine - penalty, nodes.shape[1]),
        penalty[near[best]],
        np.array([left, right])[:, near[best]],
        table[..., best],
        table[..., np.searchsorted(near, labels)],
    )


def _all_forms(lexicon: Lexicon, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """For each form of `first[i]` with each form of `second[i]`: i and the two names."""
    counts, starts = lexicon.form_counts, lexicon.form_starts
    pair, number = expand(np.zeros_like(first), counts[first] * counts[second])
    row, column = np.divmod(number, counts[second][pair])
    return pair, lexicon.forms[starts[first][pair] + row], lexicon.forms[starts[second][pair] + column]
