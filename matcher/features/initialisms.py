"""An entity that has only a code, whose letters are the first of the other's words: IGHD, UES, CSNB1."""

from functools import lru_cache

import numpy as np

from matcher.core.arrays import join, numbered
from matcher.core.pairs import Pairs
from matcher.features.source import Context, Feature, Features, Source
from matcher.lexicon.english.phrases import STOP_WORDS
from matcher.lexicon.words import spelled_out, tokens
from matcher.task.task import Task

_SHORTEST = 3  # letters
_UNSPOKEN = STOP_WORDS | {"type"}
_REMEMBERED_WORDS = 50_000


def _by_initials(task: Task, seeds: Pairs) -> Pairs:
    """Only where one entity on each side fits the letters, among those that have no namesake."""
    lexicon = task.lexicon
    free = ~np.isin(lexicon.node, task.nodes(task.shared_names.decisive)) & task.scope.nodes[lexicon.node]
    found = []
    for side in (0, 1):
        codes = np.flatnonzero(free & (lexicon.side == side) & ~lexicon.has_words[lexicon.node])
        letters = np.array([sum(map(str.isalpha, lexicon.text[name])) for name in codes.tolist()])
        codes = codes[letters >= _SHORTEST]
        if not len(codes):
            continue
        names = lexicon.true_forms[(free & (lexicon.side != side))[lexicon.true_forms]]
        written = ["".join(tokens(lexicon.text[name])) for name in codes.tolist()]
        keys, _ = numbered(written + [_initials(lexicon.text[name]) for name in names.tolist()])
        first, second = join(keys[: len(codes)], keys[len(codes) :], limit=1)
        nodes = np.sort(lexicon.node[[codes[first], names[second]]], axis=0)
        source, target = nodes[:, task.kinds[nodes[0]] & task.kinds[nodes[1]] != 0]
        found.append(Pairs.of(source, target - lexicon.offset))
    return Pairs.union(*found)


def _initials(name: str) -> str:
    return "".join(map(_initial, tokens(name)))


@lru_cache(_REMEMBERED_WORDS)
def _initial(token: str) -> str:
    return "".join(
        word[0] if word.isalpha() else word for word in spelled_out(token) if word not in _UNSPOKEN
    )


def _measure(context: Context) -> Features:
    return {"initialism": context.score_by(_by_initials)}


SOURCE = Source(
    heading="initials",
    features=(Feature("initialism", "one has only a code, which is the other's initials and no third's"),),
    candidates=(_by_initials,),
    measure=_measure,
)
