"""One form for a word's singular and plural, and for its British and American spellings."""

import re
from collections.abc import Container, Iterator, Sequence

_SHORTEST_INFLECTED = 4  # letters
_IRREGULAR = dict(
    pair.split(":")
    for pair in [
        "men:man",
        "women:woman",
        "children:child",
        "feet:foot",
        "teeth:tooth",
        "geese:goose",
        "mice:mouse",
        "lice:louse",
        "oxen:ox",
        "criteria:criterion",
        "phenomena:phenomenon",
        "taxa:taxon",
        "genera:genus",
        "corpora:corpus",
        "viscera:viscus",
        "strata:stratum",
        "spectra:spectrum",
        "septa:septum",
        "ova:ovum",
        "sera:serum",
        "maxima:maximum",
        "minima:minimum",
        "curricula:curriculum",
        "flagella:flagellum",
        "phyla:phylum",
        "foci:focus",
        "loci:locus",
        "testes:testis",
    ]
)
_NO_PLURALS = frozenset(
    [
        "news",
        "goods",
        "means",
        "species",
        "series",
        "lens",
        "bias",
        "alias",
        "atlas",
        "canvas",
        "pancreas",
        "chaos",
        "pons",
        "mumps",
        "measles",
        "rabies",
        "diabetes",
        "herpes",
        "customs",
        "physics",
        "mathematics",
        "economics",
        "politics",
        "ethics",
        "genetics",
        "mechanics",
        "optics",
        "linguistics",
        "logistics",
        "dynamics",
        "acoustics",
        "athletics",
    ]
)
_PLURAL_ENDINGS = (
    ("yses", "ysis"),  # analyses
    ("s", ""),  # toes, headaches
    ("ies", "y"),  # arteries
    *((f"{end}es", end) for end in ("s", "x", "z", "ch", "sh", "o")),  # lenses, boxes, potatoes
    ("ses", "sis"),  # diagnoses
    ("xes", "xis"),  # axes
    ("ves", "f"),  # leaves
    ("ves", "fe"),  # knives
    ("ices", "ex"),  # cortices
    ("ices", "ix"),  # matrices
    ("nges", "nx"),  # phalanges
    ("ae", "a"),  # vertebrae
    ("i", "us"),  # nuclei
    ("ia", "ium"),  # bacteria
    ("glia", "glion"),  # ganglia
    ("dria", "drion"),  # mitochondria
    ("mina", "men"),  # foramina
    ("mata", "ma"),  # stomata
)
_REGULAR_PLURAL = re.compile(r"(?<=ss|ch|sh|.x)es$|s$")
_AMERICAN = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=.)[ao](?=e[a-z]{2})(?!ero)|^o(?=e[a-z]{3})", ""),  # anaemia, oedema
        (r"(?<=...o)u(?=r)", ""),  # tumour
        (r"(?<=..[bt])re$", "er"),  # fibre
        (r"(?<=...[iy])s(?=e[dr]?$|ing$|ation)", "z"),  # organisation
    )
]
_MAYBE_BRITISH = re.compile("ae|oe|our|re$|[iy]s[eia]")


def plain_forms(words: Sequence[str]) -> list[str]:
    """Put each word in the singular and in American spelling.

    An ending can be read in several ways, so the reading that is among the words themselves wins.

    >>> plain_forms(["lens", "lenses", "toes", "toe", "analyses", "analysis", "news", "new", "tumours"])
    ['lens', 'lens', 'toe', 'toe', 'analysis', 'analysis', 'news', 'new', 'tumor']

    :param words: A vocabulary, in lower case.
    """
    vocabulary = set(map(american, words))
    return [plain(word, vocabulary) for word in words]


def plain(word: str, vocabulary: Container[str] = ()) -> str:
    """Put one word in the singular and in American spelling.

    :param word: In lower case.
    :param vocabulary: Words that are known to exist, in American spelling.
    """
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < _SHORTEST_INFLECTED or word in _NO_PLURALS:
        return word
    if word[-1] not in "saei" or word.endswith(("ss", "us", "is")):
        return american(word)
    for singular in _singulars(word):
        if american(singular) in vocabulary:
            return plain(singular, vocabulary)
    return american(word[:-3] + "y" if word.endswith("ies") else _REGULAR_PLURAL.sub("", word))


def american(word: str) -> str:
    """Spell a word in the American way, as far as a few rules go.

    :param word: In lower case and in the singular.
    """
    if len(word) >= _SHORTEST_INFLECTED and _MAYBE_BRITISH.search(word):
        for british, replacement in _AMERICAN:
            word = british.sub(replacement, word)
    return word


def _singulars(word: str) -> Iterator[str]:
    for plural, singular in _PLURAL_ENDINGS:
        if word.endswith(plural) and len(word) > len(plural):
            yield word.removesuffix(plural) + singular
