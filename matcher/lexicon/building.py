"""From two lists of names to a lexicon."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from matcher.core.arrays import Ints, Mask, expand, group_best, numbered
from matcher.lexicon import words
from matcher.lexicon.english.inflection import plain_forms
from matcher.lexicon.english.phrases import ENDS_HEAD_PHRASE, STOP_WORDS, UNSPECIFIC
from matcher.lexicon.index import Lexicon
from matcher.lexicon.names import Name

_AFTERTHOUGHT = re.compile(r", | \(.*\)$")


@dataclass(frozen=True, eq=False)
class _Words:
    """One entry for each word of each text, in order."""

    owner: Ints
    word: Ints
    spellings: list[str]
    """What each number in `word` stands for."""

    def among(self, chosen: Collection[str]) -> Mask:
        return np.array([spelling in chosen for spelling in self.spellings])[self.word]


def build_lexicon(source: list[Name], target: list[Name], offset: int, size: int, language: str) -> Lexicon:
    """Put the names of both ontologies over one vocabulary.

    :param source: The first ontology's names.
    :param target: The second's.
    :param offset: The number of the source's entities.
    :param size: The number of both sides' entities.
    :param language: The one that the ontologies share, or empty.
    """
    if not source and not target:
        source = [Name(0, 0, "", "?")]  # It can match nothing, and spares every array from being empty.
    foreign = {name.language for name in chain(source, target)} - {"", language} if language else set()
    names = sorted(
        chain(
            ((name.entity, name.kind, name.language in foreign, name.text) for name in source),
            ((name.entity + offset, name.kind, name.language in foreign, name.text) for name in target),
        )
    )
    texts = [name[3] for name in names]
    split = _split(texts)
    plain = plain_forms(split.spellings)
    # Snowball's English conflates too much (presenter, presentation) to call its stems equal.
    stem_of, stems = numbered(plain if language in ("en", "") else words.stems(split.spellings, language))
    enumerator = np.array(list(map(words.is_enumerator, split.spellings)))[split.word]
    content, stem = _is_content(split, enumerator), stem_of[split.word]
    cells = np.ones(content.sum(), dtype=np.float32), (split.owner[content], stem[content])
    name_stems = sparse.csr_array(cells, (len(texts), len(stems))).sign()
    bag, _ = numbered(name_stems.indices[a:b].tobytes() for a, b in pairwise(name_stems.indptr.tolist()))
    return Lexicon(
        offset=offset,
        size=size,
        is_english=language == "en",
        node=np.array([name[0] for name in names]),
        kind=np.array([name[1] for name in names]),
        text=texts,
        bag=bag,
        spelling=_spellings(split, plain),
        head=_heads(split, texts, np.where(content & ~enumerator, stem, -1)),
        foreign=np.array([name[2] for name in names]),
        stems=stems,
        stem_text=_commonest_spellings(split, stem_of),
        bags=name_stems[np.unique(bag, return_index=True)[1]],
    )


def _split(texts: list[str]) -> _Words:
    split = [words.tokens(text) or [text.strip() or "?"] for text in texts]
    token, distinct = numbered(chain.from_iterable(split))
    spelled = [words.spelled_out(each) for each in distinct]
    parts, spellings = numbered(chain.from_iterable(spelled))
    counts = np.array([len(each) for each in spelled])
    occurrence, place = expand((np.cumsum(counts) - counts)[token], counts[token])
    owner = np.repeat(np.arange(len(texts)), [len(each) for each in split])
    return _Words(owner[occurrence], parts[place], spellings)


def _is_content(split: _Words, enumerator: Mask) -> Mask:
    """All but the stop words and the `type` of `type 2`, unless a name has nothing else."""
    before_enumerator = np.append(enumerator[1:] & (np.diff(split.owner) == 0), False)
    stop = split.among(STOP_WORDS | UNSPECIFIC) | split.among({"type"}) & before_enumerator
    return np.asarray(~stop | (np.bincount(split.owner, ~stop)[split.owner] == 0))


def _heads(split: _Words, texts: list[str], noun: Ints) -> Ints:
    """Each text's last noun before a preposition, a comma or a closing bracket. `noun` is a stem, or -1."""
    place = np.arange(len(split.owner)) - np.searchsorted(split.owner, np.arange(len(texts)))[split.owner]
    length = np.bincount(split.owner)
    for row, text in enumerate(texts):
        if ("," in text or "(" in text) and (mark := _AFTERTHOUGHT.search(text)):
            length[row] = len(words.tokens(text[: mark.start()]))
    ending = split.among(ENDS_HEAD_PHRASE) & (place > 0)
    np.minimum.at(length, split.owner[ending], place[ending])
    inside = np.flatnonzero((place < length[split.owner]) & (noun >= 0))
    last = np.full(len(texts), -1)
    np.maximum.at(last, split.owner[inside], inside)
    return np.asarray(np.append(noun, -1)[last])


def _spellings(split: _Words, plain: list[str]) -> Ints:
    pieces = np.array([f"<{each}>" if each[0].isdigit() else each for each in plain], dtype=object)
    sequence = pieces[split.word].tolist()
    bounds = np.searchsorted(split.owner, np.arange(split.owner[-1] + 2)).tolist()
    return numbered("".join(sequence[start:end]) for start, end in pairwise(bounds))[0]


def _commonest_spellings(split: _Words, stem_of: Ints) -> list[str]:
    alphabetical = np.array(split.spellings, dtype=object).argsort().argsort()
    order = np.lexsort((alphabetical, stem_of))
    best = order[group_best(stem_of[order], np.bincount(split.word)[order].astype(np.float32))]
    return [split.spellings[number] for number in best.tolist()]
