"""Telling which languages an ontology is in: from its tags and, without tags, from its words."""

from collections import Counter

from matcher.lexicon.names import Name
from matcher.ontology.model import NameKind

_LEAST_SHARE = 0.7
_SAMPLE = 400
_ONLY_ENGLISH = frozenset(("of", "the", "and", "with", "has", "by"))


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
    if len(sample) < 5 or english > 0.01 * len(sample):  # Loading the identifier takes half a second.
        return "en"
    import py3langid

    text = " ".join(sample)
    ranked = [language for language, _ in py3langid.rank(text)]
    # Technical English passes for Latin and the like, but English then comes close behind.
    return "en" if text.isascii() and "en" in ranked[:2] else str(ranked[0])
