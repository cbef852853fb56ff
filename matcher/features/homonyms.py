"""Equal names of different things: a vein in a rock, and a vein in an arm."""

import re

import numpy as np

from matcher.comparison.relatives import mapped_ancestors, mapping_ends
from matcher.core.arrays import Mask, paired_sparse_dot
from matcher.features.source import Context, Feature, Features, Source
from matcher.lexicon.english.inflection import plain
from matcher.lexicon.english.phrases import FUNCTION_WORDS
from matcher.lexicon.words import tokens
from matcher.task.task import Task

_ENGLISH_SENTENCE = re.compile(r"An? |(?=\w).*\b(?:the|of|that|which|is|with|and|from)\b", re.IGNORECASE)
_LONGEST_NAME = 2  # words; longer names are seldom ambiguous
_UNRELATED_PARENTS = 0.3  # cosine
_UNRELATED_ANCESTORS = 0.1  # agreement
_UNRELATED_DEFINITIONS = 0.3  # cosine
_SHORTEST_DEFINITION = 2  # words with content
_LONGEST_DEFINITION = 300  # characters


def _measure(context: Context) -> Features:
    task, lexicon = context.task, context.task.lexicon
    words = np.diff(lexicon.bags.indptr)[lexicon.bag[context.names.leftovers.names]].max(axis=0)
    suspect = context.equal_name & (words <= _LONGEST_NAME) & (context.parents_cosine < _UNRELATED_PARENTS)
    if task.language.code != "en" or not (task.source.definitions and task.target.definitions):
        return {"homonyms": np.zeros_like(suspect)}
    ancestors = mapped_ancestors(task.graph, mapping_ends(task, context.seeds.with_score(1)))
    suspect[suspect] = paired_sparse_dot(ancestors, *context.nodes[:, suspect]) < _UNRELATED_ANCESTORS
    pairs = context.pairs.where(suspect)
    suspect[suspect] = _definitions_disagree(task, pairs.source.tolist(), pairs.target.tolist())
    return {"homonyms": suspect}


def _definitions_disagree(task: Task, sources: list[int], targets: list[int]) -> Mask:
    """Whether two English definitions share no word but the name, and the encoder finds them unrelated."""
    found, texts = np.zeros(len(sources), dtype=bool), []
    for place, (source, target) in enumerate(zip(sources, targets, strict=True)):
        both = task.source.definitions.get(source, ""), task.target.definitions.get(target, "")
        name = _content(task.source.label(source)) | _content(task.target.label(target))
        first, second = (_content(text) - name if _is_english(text) else set() for text in both)
        if min(len(first), len(second)) >= _SHORTEST_DEFINITION and not first & second:
            found[place] = True
            texts += [text[:_LONGEST_DEFINITION] for text in both]
    if texts and task.encoder:
        vectors = task.encoder.encode(texts)
        found[found] = (vectors[::2] * vectors[1::2]).sum(axis=1) < _UNRELATED_DEFINITIONS
    return found


def _content(text: str) -> set[str]:
    return {plain(word) for word in tokens(text) if word not in FUNCTION_WORDS}


def _is_english(text: str) -> bool:
    return bool(_ENGLISH_SENTENCE.match(text))


SOURCE = Source(
    heading="homonyms",
    features=(
        Feature("homonyms", "a short name is equal, but definitions and ancestors are unrelated", prior=-7),
    ),
    measure=_measure,
)
