"""What is left of two names once the words that they share, or nearly share, are paired off."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from matcher.arrays import Floats, Ints, group_max, group_sum, join, locate
from matcher.embedding.vectors import paired_dot
from matcher.learning.graph import Graph
from matcher.learning.substitutions import NOTHING, Substitutions
from matcher.lexicon.index import Lexicon

Features = dict[str, Floats]
_MOST_WORD_PAIRS = 36


class Differences:
    def __init__(
        self, lexicon: Lexicon, meanings: Floats, substitutions: Substitutions, graph: Graph
    ) -> None:
        self._lexicon = lexicon
        self._meanings = meanings
        self._substitutions = substitutions
        self._words = np.array(lexicon.words, dtype=object)
        self._mass = lexicon.bags @ lexicon.weight
        self._own = _cells(lexicon.node_words)
        labels = lexicon.forms[lexicon.kind[lexicon.forms] == 0]
        owns = type(graph.above)(
            (np.ones(len(labels)), (lexicon.node[labels], lexicon.bag[labels])),
            shape=(lexicon.size, lexicon.bags.shape[0]),
        )
        self._inherited = _cells(graph.above @ (owns @ lexicon.bags))

    def compare(self, left: Ints, right: Ints) -> Features:
        """Compare these names, pair by pair. No feature depends on which is left."""
        lexicon, size = self._lexicon, len(left)
        sides = [self._unshared(left, right), self._unshared(right, left)]
        first, second = join(sides[0][0], sides[1][0], _MOST_WORD_PAIRS)
        stems = sides[0][1][first], sides[1][1][second]
        alike = self._alike(*stems)
        same, distinct = self._substitutions.counts(*stems)
        learned = same / (same + distinct + 1)
        contrast = distinct / (same + distinct + 1)
        similarity = np.maximum(alike * (1 - 0.7 * contrast), np.sqrt(learned) * (learned > 0.15))
        counts = [np.bincount(pair, minlength=size) for pair, _ in sides]
        spelled = self._initials(sides[0], sides[1], size) | self._initials(sides[1], sides[0], size)
        R = {k: [] for k in ["cover", "worst", "resid", "index", "ctx", "own", "drop", "keep", "plain"]}
        for (pair, stem), member, own, other in zip(
            sides, (first, second), (left, right), (right, left), strict=True
        ):
            best = np.maximum(group_max(member, similarity, len(stem)), 0.9 * spelled[pair])
            dropped, kept = self._substitutions.counts(stem, np.full(len(stem), NOTHING))
            cost = lexicon.weight[stem] * (1 - best)
            R["plain"].append(1 - group_sum(pair, lexicon.weight[stem], size) / self._mass[lexicon.bag[own]])
            R["cover"].append(1 - group_sum(pair, cost, size) / self._mass[lexicon.bag[own]])
            R["worst"].append(group_max(pair, 1 - best, size))
            R["index"].append(group_max(pair, lexicon.is_index[stem] * (1 - best), size))
            cell = lexicon.node[other[pair]] << 32 | stem
            in_context = locate(self._inherited, cell) >= 0
            in_own = locate(self._own, cell) >= 0
            optional = dropped / (dropped + kept + 1)
            R["ctx"].append(group_sum(pair, cost * in_context, size))
            R["own"].append(group_sum(pair, cost * in_own, size))
            R["drop"].append(group_sum(pair, cost * optional, size))
            R["keep"].append(group_max(pair, (1 - best) * kept / (dropped + kept + 2), size))
            R["resid"].append(
                group_sum(pair, cost * (1 - optional) * (1 - 0.5 * (in_context | in_own)), size)
            )
        F = {}
        for k, v in R.items():
            F[k + "_min"], F[k + "_max"] = np.minimum(*v), np.maximum(*v)
        pair = sides[0][0][first]
        F["contrast"] = group_max(pair, contrast, size)
        F["learned"] = group_max(pair, learned, size)
        F["left_min"], F["left_max"] = np.minimum(*counts), np.maximum(*counts)
        F["contained"] = (F["left_min"] == 0) & (F["left_max"] > 0)
        F["initials"] = spelled
        F["head"] = lexicon.head[left] == lexicon.head[right]
        F["head_sim"] = np.maximum(F["head"], self._alike(lexicon.head[left], lexicon.head[right]))
        F["mass"] = np.minimum(self._mass[lexicon.bag[left]], self._mass[lexicon.bag[right]])
        F["unexplained"] = R["resid"][0] + R["resid"][1]
        F["quality"] = 1 - F["unexplained"] / (self._mass[lexicon.bag[left]] + self._mass[lexicon.bag[right]])
        return {k: v.astype(np.float32) for k, v in F.items()}

    def _unshared(self, names: Ints, others: Ints) -> tuple[Ints, Ints]:
        """For each stem of `names` that its counterpart lacks, the pair's position and the stem."""
        pair, stem = self._lexicon.stems_of(self._lexicon.bag[names])
        other_pair, other_stem = self._lexicon.stems_of(self._lexicon.bag[others])
        lacking = locate(other_pair << 32 | other_stem, pair << 32 | stem) < 0
        lacking &= (self._lexicon.spelling[names] != self._lexicon.spelling[others])[pair]
        return pair[lacking], stem[lacking]

    def _alike(self, first: Ints, second: Ints) -> Floats:
        """How near two stems are in meaning or in spelling, from 0 to 1."""
        keys, inverse = np.unique(first << 32 | second, return_inverse=True)
        first, second = keys >> 32, keys & 0xFFFFFFFF
        meaning = (paired_dot(self._meanings, first, second) - 0.15) / 0.75
        letters = cpdist(self._words[first], self._words[second], scorer=Indel.normalized_similarity)
        alike = np.clip(np.maximum(meaning, (letters - 0.6) / 0.4), 0, 0.95)
        alike[self._lexicon.is_index[first] | self._lexicon.is_index[second]] = 0
        return np.asarray(alike[inverse], dtype=np.float32)

    def _initials(self, short: tuple[Ints, Ints], long: tuple[Ints, Ints], size: int) -> np.ndarray:
        """Whether one side's only leftover is made of the first letters of the other side's leftovers."""
        spelled = np.zeros(size, dtype=bool)
        lone = np.bincount(short[0], minlength=size)[short[0]] == 1
        pairs, words = short[0][lone], self._words[short[1][lone]]
        starts, ends = (np.searchsorted(long[0], pairs, side) for side in ("left", "right"))
        fitting = (ends - starts > 1) & (ends - starts == np.array([len(word) for word in words], dtype=int))
        for pair, word, start, end in zip(
            pairs[fitting], words[fitting], starts[fitting], ends[fitting], strict=True
        ):
            spelled[pair] = sorted(word) == sorted(each[0] for each in self._words[long[1][start:end]])
        return spelled


def _cells(matrix) -> Ints:
    rows, columns = matrix.nonzero()
    return np.sort(rows.astype(np.int64) << 32 | columns)
