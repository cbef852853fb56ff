"""The names of both ontologies as arrays over one vocabulary.

Here the two ontologies share one numbering: a *node* is a source entity, or a target entity plus `offset`.
A *bag* is a distinct set of stems, and a *form* is one bag of one node.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, Mask, expand, group_best, numbered, rank_in_group
from matcher.lexicon import words
from matcher.lexicon.names import Name

_EVERYWHERE = 0.06  # share of entities
MOST_FORMS = 24  # Per node, for inexact comparison. Equal names are found among all of them.


@dataclass(frozen=True, eq=False)
class Lexicon:
    offset: int
    size: int
    # One entry per name, sorted by node and kind.
    node: Ints
    kind: Ints
    text: list[str]
    bag: Ints
    spelling: Ints
    """Equal for names with the same letters in the same order."""
    foreign: Mask
    """Names in another language than the one that the ontologies share."""
    # One entry per stem.
    stem_text: list[str]
    """Its commonest spelling."""
    bags: sparse.csr_array
    """Bags by stems."""

    @cached_property
    def forms(self) -> Ints:
        """The first name of each form, sorted by node, labels first."""
        native = np.flatnonzero(~self.foreign | (np.bincount(self.node, ~self.foreign)[self.node] == 0))
        first = np.sort(native[np.unique((self.node << 32 | self.bag)[native], return_index=True)[1]])
        rank = rank_in_group(self.node[first], -self.kind[first].astype(np.float32))
        return first[rank < MOST_FORMS]

    @cached_property
    def form_starts(self) -> Ints:
        return np.searchsorted(self.node[self.forms], np.arange(self.size + 1))

    @cached_property
    def form_counts(self) -> Ints:
        return np.diff(self.form_starts)

    @cached_property
    def node_words(self) -> sparse.csr_array:
        """Nodes by the stems in any of their names."""
        flags = np.ones(len(self.node), dtype=np.float32)
        owns = sparse.csr_array((flags, (self.node, self.bag)), shape=(self.size, self.bags.shape[0]))
        return (owns @ self.bags).sign().sorted_indices()

    @cached_property
    def frequency(self) -> Ints:
        """How many nodes use each stem."""
        return np.bincount(self.node_words.indices, minlength=len(self.stem_text))

    @cached_property
    def weight(self) -> Floats:
        """Inverse document frequency, from near 0 for a stem that is everywhere to 1 for a unique one."""
        rarity = np.log((self.size + 10) / (self.frequency + 0.5))
        # In a small ontology the word for its whole subject is too rare for a logarithm to discount it.
        everywhere = np.minimum(1, np.maximum(self.frequency - 4, 0) / (_EVERYWHERE * self.size))
        weight = (0.2 + 0.8 * rarity / np.log((self.size + 10) / 1.5)) * (1 - 0.5 * everywhere)
        return np.asarray(weight, dtype=np.float32)

    @cached_property
    def is_enumerator(self) -> Mask:
        """Stems that number or letter a thing, so that no other stem can stand in for them."""
        return np.asarray(
            self.is_number | np.array([len(word) == 1 and word.isascii() for word in self.stem_text])
        )

    @cached_property
    def is_number(self) -> Mask:
        """Numbers, signs and other symbols."""
        return np.array([not word[0].isalpha() for word in self.stem_text])

    @cached_property
    def root(self) -> Ints:
        """Equal for stems that derive from one word."""
        return numbered(words.stems([words.plain(word) for word in self.stem_text], "en"))[0]

    @cached_property
    def is_code(self) -> Mask:
        return np.array([len(text) <= words.LONGEST_CODE and words.is_code(text) for text in self.text])

    def stems_of(self, bags: Ints) -> tuple[Ints, Ints]:
        """For each stem of each of these bags, the bag's position and the stem."""
        owners, places = expand(self.bags.indptr[bags], self.bags.indptr[bags + 1] - self.bags.indptr[bags])
        return owners, self.bags.indices[places].astype(np.int64)


def build_lexicon(source: list[Name], target: list[Name], offset: int, size: int, language: str) -> Lexicon:
    """`language` is the one that the ontologies share, or empty."""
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
    owner, word, spellings = _split(texts)
    plain = [words.plain(spelling) for spelling in spellings]
    # Snowball's English conflates too much (presenter, presentation) to call its stems equal.
    stem_of, stems = numbered(plain if language in ("en", "") else words.stems(spellings, language))
    stop = np.array([spelling in words.STOP_WORDS for spelling in spellings])[word]
    content = ~stop | (np.bincount(owner, ~stop)[owner] == 0)
    ones = np.ones(content.sum(), dtype=np.float32)
    name_stems = sparse.csr_array(
        (ones, (owner[content], stem_of[word[content]])), (len(texts), len(stems))
    ).sign()
    bag, _ = numbered(name_stems.indices[a:b].tobytes() for a, b in pairwise(name_stems.indptr.tolist()))
    return Lexicon(
        offset=offset,
        size=size,
        node=np.array([name[0] for name in names]),
        kind=np.array([name[1] for name in names]),
        text=texts,
        bag=bag,
        spelling=_spellings(owner, word, plain),
        foreign=np.array([name[2] for name in names]),
        stem_text=_commonest_spellings(word, stem_of, spellings),
        bags=name_stems[np.unique(bag, return_index=True)[1]],
    )


def _split(texts: list[str]) -> tuple[Ints, Ints, list[str]]:
    """For each word of each text, the text's position and the word's number; and the words."""
    split = [words.tokens(text) or [text.strip() or "?"] for text in texts]
    token, distinct = numbered(chain.from_iterable(split))
    spelled = [words.spelled_out(each) for each in distinct]
    parts, spellings = numbered(chain.from_iterable(spelled))
    counts = np.array([len(each) for each in spelled])
    occurrence, place = expand((np.cumsum(counts) - counts)[token], counts[token])
    return (
        np.repeat(np.arange(len(texts)), [len(each) for each in split])[occurrence],
        parts[place],
        spellings,
    )


def _spellings(owner: Ints, word: Ints, plain: list[str]) -> Ints:
    pieces = np.array([f"<{each}>" if each[0].isdigit() else each for each in plain], dtype=object)
    sequence = pieces[word].tolist()
    bounds = np.searchsorted(owner, np.arange(owner[-1] + 2)).tolist()
    return numbered("".join(sequence[start:end]) for start, end in pairwise(bounds))[0]


def _commonest_spellings(word: Ints, stem_of: Ints, spellings: list[str]) -> list[str]:
    order = np.lexsort((np.array(spellings, dtype=object).argsort().argsort(), stem_of))
    best = order[group_best(stem_of[order], np.bincount(word)[order].astype(np.float32))]
    return [spellings[number] for number in best.tolist()]
