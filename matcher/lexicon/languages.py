"""Telling which languages an ontology is in: from its tags and, without tags, from its words."""

from collections import Counter
from typing import NamedTuple

from matcher.lexicon.names import Name
from matcher.ontology.model import NameKind

_LEAST_SHARE = 0.7
_SMALL = 5_000  # names
_FEW, _SAMPLE = 25, 400  # labels; the identifier is often wrong about a few
_ONLY_ENGLISH = frozenset(("of", "the", "and", "with", "has", "by"))


class Language(NamedTuple):
    code: str
    """The language that both ontologies are in, or empty."""
    multilingual: bool
    """Whether the task needs the multilingual encoder, which is some fifty times slower."""


def task_language(source: list[Name], target: list[Name]) -> Language:
    shared = main_languages(source) & main_languages(target)
    if "en" in shared:
        return Language("en", multilingual=False)
    if shared:
        # A large task in one language has enough equal words to learn from, and a mere guess may be jargon.
        tagged = not shared.isdisjoint(name.language for name in source + target)
        return Language(min(shared), multilingual=tagged and len(source) + len(target) <= _SMALL)
    return Language("", multilingual=not _share_words(source, target))


def _share_words(source: list[Name], target: list[Name]) -> bool:
    """Whether the two use one vocabulary, whatever their tags or the identifier say."""
    first, second = (
        {word for name in names for word in name.text.lower().split()} for names in (source, target)
    )
    return len(first & second) > min(len(first), len(second)) / 2


def main_languages(names: list[Name]) -> set[str]:
    """The languages in which most entities have a label."""
    labels = [name for name in names if name.kind == NameKind.LABEL]
    untagged = _guess([name.text for name in labels if not name.language])
    labelled = {(name.entity, name.language or untagged) for name in labels}
    entities = len({entity for entity, _ in labelled})
    counts = Counter(language for _, language in labelled)
    return {language for language, count in counts.items() if count >= _LEAST_SHARE * entities}


def _guess(texts: list[str]) -> str:
    plain = sorted(text.lower() for text in texts if text.replace(" ", "").isalpha())
    sample = plain[:: 1 + len(plain) // _SAMPLE]
    english = sum(not _ONLY_ENGLISH.isdisjoint(text.split()) for text in sample)
    text = " ".join(sample)
    if english > 0.01 * len(sample) or (len(sample) < _FEW and text.isascii()):
        return "en"
    import py3langid  # It takes half a second to load.

    ranked = [language for language, _ in py3langid.rank(text)]
    # Technical English passes for Latin and the like, but English then comes close behind.
    return "en" if text.isascii() and "en" in ranked[:2] else str(ranked[0])
