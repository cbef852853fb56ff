"""Which English words mean the same, and which exclude each other."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations, product

from matcher.lexicon.english.inflection import plain
from matcher.lexicon.english.phrases import is_adjective

WordPairs = set[tuple[str, str]]

NEGATIONS = frozenset(("non", "not", "no", "without", "except", "excluding", "anti"))
REMAINDERS = frozenset(("other", "miscellaneous", "remaining", "nec"))
"""`Other cataract` is what remains of the cataracts, once a classification has named some."""

_NEGATING_PREFIXES = ("non", "un", "dis", "anti", "de", "pseudo", "counter")
_ADJECTIVE_NEGATING_PREFIXES = ("a", "an", "ab", "in", "im", "il", "ir")  # Irradiation is radiation.
_QUALITY = ("ity", "ence", "ency", "ance", "ete", "ect", "ate", "ure", "id")  # infertility, indirect, invalid
_CONTRASTING_PREFIXES = (
    "hyper hypo normo",
    "pre post peri",
    "ante post",
    "intra inter extra",
    "endo exo ecto meso epi peri",
    "supra infra sub",
    "super sub",
    "over under",
    "up down",
    "in out",
    "fore mid hind",
    "homo hetero",
    "tachy brady",
    "hydro lipo",
    "micro macro",
    "uni bi tri multi",
    "mono di tri tetra penta hexa poly oligo",
    "femto pico nano micro milli centi deci deca hecto kilo mega giga tera peta",
)
_MULTIPLYING_PREFIXES = ("nano", "micro", "milli", "centi", "kilo", "mega", "giga", "sub", "semi", "hemi")
_CONTRASTING_SUFFIXES = (
    "ate ite ide",  # nitrate, nitrite
    "ane ene yne anol anal",  # ethane, ethene
    "ase ose",  # lactase, lactose
    "ful less",
    "philic phobic",
    "philia phobia penia",
    "itis osis oma algia ectomy otomy ostomy oscopy oplasty",
    "blast cyte clast",
)
_RELATING = ("al", "ial", "eal", "ical", "ic", "tic", "atic", "ar", "ous", "ary", "ian")
_NOUN_ENDINGS = ("", "a", "e", "y", "us", "um", "is", "as", "ia", "ium", "ea", "x")
_DOUBLED = re.compile(r"([^aeiou])\1(?=[a-z])")
_SHORTEST_ROOT = 5  # letters
_SHORTEST_MISSPELLED = 9  # Shorter words differ by a doubled letter on purpose: `desert`, `dessert`.
_SHORTEST_BASE = 3  # letters beside a contrasting affix
_SHORTEST_NEGATED = 5


@cache
def synonyms() -> frozenset[tuple[str, str]]:
    """Give the pairs of words that can stand for each other, each in both orders.

    >>> ("renal", "kidney") in synonyms()
    True
    """
    return frozenset(
        _both_ways(pair for line in _table("synonyms") for pair in combinations(_words(line), 2))
    )


def variants(vocabulary: Collection[str]) -> WordPairs:
    """Find the nouns with their adjectives, and the words that differ only in a doubled letter.

    >>> sorted(variants({"pancreas", "pancreatic", "retinal", "retinol"}))
    [('pancreas', 'pancreatic'), ('pancreatic', 'pancreas')]

    :param vocabulary: The words to look among, as `plain` gives them.
    """
    found = []
    for word in vocabulary:
        for ending in filter(word.endswith, _RELATING) if word.endswith(_RELATING) else ():
            if len(root := word.removesuffix(ending)) >= _SHORTEST_ROOT:
                found += [(word, root + end) for end in _NOUN_ENDINGS if root + end in vocabulary]
        for twice in _DOUBLED.finditer(word) if len(word) >= _SHORTEST_MISSPELLED else ():
            found.append((word, word[: twice.start()] + word[twice.start() + 1 :]))
    return _both_ways(pair for pair in found if pair[1] in vocabulary)


def contrasts(vocabulary: Collection[str]) -> WordPairs:
    """Find the pairs of words that exclude each other, each in both orders.

    >>> sorted(contrasts({"acute", "chronic", "typical", "atypical", "lung"}))
    [('acute', 'chronic'), ('atypical', 'typical'), ('chronic', 'acute'), ('typical', 'atypical')]

    :param vocabulary: The words to look among, as `plain` gives them.
    """
    listed = (pair for pair in _family_members() if pair[0] in vocabulary and pair[1] in vocabulary)
    return _both_ways([*listed, *_by_added_prefix(vocabulary), *_by_other_affix(vocabulary)]) - synonyms()


@cache
def family_words() -> frozenset[str]:
    """Give the words that are one of several alternatives, such as `left`."""
    return frozenset(word for pair in _family_members() for word in pair)


@cache
def _family_members() -> list[tuple[str, str]]:
    families = ([_words(member.split("/")) for member in line] for line in _table("families"))
    return [pair for family in families for members in combinations(family, 2) for pair in product(*members)]


def _by_added_prefix(vocabulary: Collection[str]) -> Iterator[tuple[str, str]]:
    prefixes = (*_NEGATING_PREFIXES, *_ADJECTIVE_NEGATING_PREFIXES, *_MULTIPLYING_PREFIXES)
    for word in vocabulary:
        for prefix in filter(word.startswith, prefixes) if word.startswith(prefixes) else ():
            if (base := word.removeprefix(prefix)) not in vocabulary:
                continue
            if prefix in _ADJECTIVE_NEGATING_PREFIXES and not (is_adjective(base) or base.endswith(_QUALITY)):
                continue
            if len(base) >= (_SHORTEST_BASE if prefix in _MULTIPLYING_PREFIXES else _SHORTEST_NEGATED):
                yield word, base


def _by_other_affix(vocabulary: Collection[str]) -> Iterator[tuple[str, str]]:
    """The words that differ only in which affix of one family they have."""
    alike = defaultdict(list)
    for families, has, strip in (
        (_CONTRASTING_PREFIXES, str.startswith, str.removeprefix),
        (_CONTRASTING_SUFFIXES, str.endswith, str.removesuffix),
    ):
        every_affix = tuple(" ".join(families).split())
        affixed = [word for word in vocabulary if has(word, every_affix)]
        for family in families:
            for affix in family.split():
                for word in affixed:
                    if has(word, affix) and len(word) - len(affix) >= _SHORTEST_BASE:
                        alike[family, strip(word, affix)].append(word)
    return (pair for words in alike.values() for pair in combinations(words, 2))


def _table(name: str) -> list[list[str]]:
    lines = (files(__package__) / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def _words(words: list[str]) -> list[str]:
    return [plain(word) for word in words]


def _both_ways(pairs: Iterable[tuple[str, str]]) -> WordPairs:
    return {
        ordered
        for first, second in pairs
        if first != second
        for ordered in ((first, second), (second, first))
    }
