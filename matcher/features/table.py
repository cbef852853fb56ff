"""The sources of evidence. To add one, write a module with a `SOURCE` and name it here."""

from importlib import import_module

from matcher.features.source import Feature, Source

_MODULES = (
    "starting_point",
    "equal_names",
    "meaning",
    "words",
    "differences",
    "initialisms",
    "numbers",
    "definitions",
    "homonyms",
    "stated_relatives",
    "structure",
    "overlap",
    "competition",
    "links",
    "matched_records",
    "known",
    "answers",
    "votes",
    "contradictions",
)

SOURCES: tuple[Source, ...] = tuple(import_module(f"{__package__}.{name}").SOURCE for name in _MODULES)
FEATURES: dict[str, Feature] = {feature.key: feature for source in SOURCES for feature in source.features}
