"""Telling which languages an ontology is in: from its tags and, without tags, from its words."""

from collections import Counter
from typing import NamedTuple

from matcher.lexicon.guessing import ENGLISH, evident_language, guess_language
from matcher.lexicon.names import Name
from matcher.ontology.model import NameKind

_LEAST_SHARE = 0.7
_LEAST_BRIDGING_SHARE = 0.5
_SMALL = 5_000  # names
_FEW_WORDS = 100


class Language(NamedTuple):
    """What a task's languages mean for how its names are compared."""

    code: str
    """The language that both ontologies are in, or empty."""
    multilingual: bool
    """Whether the task needs the multilingual encoder, which is some ten times slower."""


def task_language(source: list[Name], target: list[Name]) -> Language:
    """Find the language that two ontologies share, if there is one.

    :param source: One ontology's names.
    :param target: The other's.
    """
    if not source or not target or _is_small_and_english(source, target):
        return Language(ENGLISH, multilingual=False)
    own = main_languages(source), main_languages(target)
    shared = own[0] & own[1]
    if ENGLISH in shared:
        return Language(ENGLISH, multilingual=False)
    if shared:
        # A large task in one language has enough equal words to learn from, and a mere guess may be jargon.
        tagged = not shared.isdisjoint(name.language for name in source + target)
        return Language(min(shared), multilingual=tagged and len(source) + len(target) <= _SMALL)
    if _share_words(source, target):
        return Language("", multilingual=False)
    # An entity with a name in the other side's language needs none of its other names translated.
    bridging = own[0] & _common_languages(target) | own[1] & _common_languages(source)
    return Language(min(bridging, default=""), multilingual=True)


def main_languages(names: list[Name]) -> set[str]:
    """Give the languages in which most entities have a label.

    :param names: One ontology's.

    >>> main_languages([Name(0, 0, "de", "Herz"), Name(1, 0, "de", "Leber"), Name(1, 0, "la", "hepar")])
    {'de'}
    """
    labels = [name for name in names if name.kind == NameKind.LABEL] or names
    untagged = guess_language([name.text for name in labels if not name.language])
    labelled = {(name.entity, name.language or untagged) for name in labels}
    entities = len({entity for entity, _ in labelled})
    counts = Counter(language for _, language in labelled)
    return {language for language, count in counts.items() if count >= _LEAST_SHARE * entities}


def _common_languages(names: list[Name]) -> set[str]:
    """The languages in which half of the entities have a name of any kind."""
    counts = Counter(language for _, language in {(name.entity, name.language) for name in names})
    least = _LEAST_BRIDGING_SHARE * len({name.entity for name in names})
    return {language for language, count in counts.items() if count >= least}


def _is_small_and_english(source: list[Name], target: list[Name]) -> bool:
    """A short untagged list says little by itself, but it is English if its words are an English one's."""
    for short, other in ((source, target), (target, source)):
        if len(short) > _FEW_WORDS or any(name.language not in ("", ENGLISH) for name in short):
            continue
        tags = Counter(name.language for name in other)
        english = tags[ENGLISH] >= _LEAST_SHARE * len(other) or (
            tags[""] >= _LEAST_SHARE * len(other) and evident_language(name.text for name in other)
        )
        if english and _share_words(short, other):
            return True
    return False


def _share_words(source: list[Name], target: list[Name]) -> bool:
    """Whether the two use one vocabulary, whatever their tags or the identifier say."""
    first, second = (
        {word for name in names for word in name.text.lower().split()} for names in (source, target)
    )
    return len(first & second) > min(len(first), len(second)) / 2
