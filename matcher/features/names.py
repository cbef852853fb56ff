"""What two entities' names say about them. No feature depends on which ontology is the source."""

import numpy as np
from scipy import sparse

from matcher.core.arrays import (
    Floats,
    Ints,
    expand,
    group_best,
    group_max,
    locate,
    paired_dot,
    rank_in_group,
    unit_rows,
)
from matcher.core.pairs import Pairs
from matcher.features.contradictions import Contradictions
from matcher.features.word_alignment import WordAligner
from matcher.lexicon.index import Lexicon
from matcher.ontology.model import Kind, NameKind
from matcher.task.task import Task

Features = dict[str, Floats]

_DOUBT = np.array([0, 0.02, 0.05, 0.1, 0.1], dtype=np.float32)  # by NameKind
_DOUBT_OF_CODES = 0.15
_COMPARED_IN_DETAIL = 3
_PAIRS_AT_ONCE = 50_000


def name_features(task: Task, pairs: Pairs, bags: Floats, differences: WordAligner) -> Features:
    """`bags` holds the network's vector of each bag of stems."""
    contradictions = Contradictions(task.lexicon, task.kinds & int(Kind.PROPERTY) != 0)
    parts = [
        _nearest_names(
            task.lexicon, pairs.source[part], pairs.target[part], bags, differences, contradictions
        )
        for part in np.array_split(np.arange(len(pairs)), 1 + len(pairs) // _PAIRS_AT_ONCE)
    ]
    features = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    shared = task.shared_names
    place = locate(pairs.keys, shared.source << 32 | shared.target)
    features["equal name's strength"] = shared.pairs().score_of(pairs)
    features["equal name"] = group_max(place[place >= 0], 1.0 - shared.is_code[place >= 0], len(pairs))
    features["same letters"] = (
        group_max(place[place >= 0], 1.0 * (shared.likeness == 1)[place >= 0], len(pairs))
        * features["equal name"]
    )
    return features


def entity_vectors(lexicon: Lexicon, bags: Floats) -> Floats:
    """The mean of each node's names, labels counting most."""
    forms = lexicon.forms
    weights = np.where(lexicon.kind[forms] == NameKind.LABEL, 1, 0.5) * np.where(
        lexicon.is_code[forms], 0.3, 1
    )
    cells = lexicon.node[forms], lexicon.bag[forms]
    return unit_rows(sparse.csr_array((weights.astype(np.float32), cells), (lexicon.size, len(bags))) @ bags)


def _nearest_names(
    lexicon: Lexicon,
    source: Ints,
    target: Ints,
    bags: Floats,
    differences: WordAligner,
    contradictions: Contradictions,
) -> Features:
    pair, left, right = _all_forms(lexicon, source, target + lexicon.offset)
    doubt = _DOUBT[lexicon.kind[left]] + _DOUBT[lexicon.kind[right]]
    cosine = paired_dot(bags, lexicon.bag[left], lexicon.bag[right])
    labels = group_best(pair, cosine - 100 * doubt)
    doubt += np.float32(_DOUBT_OF_CODES) * (lexicon.is_code[left] & lexicon.is_code[right])

    near = np.flatnonzero(rank_in_group(pair, cosine - doubt) < _COMPARED_IN_DETAIL)
    near = np.union1d(near, labels)
    remainder = differences.compare(left[near], right[near])
    explained = remainder.share_explained()
    best, label = group_best(pair[near], explained - doubt[near]), np.searchsorted(near, labels)
    covered = 1 - remainder.unmatched[:, best] / remainder.mass[:, best]
    return {
        "nearest names": group_max(pair, cosine - doubt, len(source)),
        "less covered name": covered.min(axis=0),
        "more covered name": covered.max(axis=0),
        "acronym": remainder.abbreviated[0, best] * (remainder.mass[:, best].min(axis=0) > 1),
        "implied words": remainder.implied[:, best].max(axis=0),
        "only synonyms agree": doubt[near[best]],
        "unexplained in labels": np.minimum(remainder.unexplained[:, label].sum(axis=0), 4),
        "number on one side": remainder.numbering[:, best].max(axis=0),
        "contradiction": contradictions.between(left[near[best]], right[near[best]]).astype(np.float32),
        "numbers differ": np.maximum(*remainder.numbering[:, [best, label]].min(axis=0)),
    }


def _all_forms(lexicon: Lexicon, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """For each form of `first[i]` with each form of `second[i]`: i and the two names."""
    counts, starts = lexicon.form_counts, lexicon.form_starts
    pair, number = expand(np.zeros_like(first), counts[first] * counts[second])
    row, column = np.divmod(number, counts[second][pair])
    return pair, lexicon.forms[starts[first][pair] + row], lexicon.forms[starts[second][pair] + column]
