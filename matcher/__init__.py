"""twinmap: two ontologies in, their alignment out. Each name is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matcher.alignment.evaluation import evaluate
    from matcher.alignment.model import Alignment, Correspondence
    from matcher.errors import BaseMatcherError, InputError, TwinmapError
    from matcher.ontology.loading import load
    from matcher.paper_settings import PaperSettings
    from matcher.pipeline import match
    from matcher.settings import Settings

__all__ = [
    "Alignment",
    "BaseMatcherError",
    "Correspondence",
    "InputError",
    "PaperSettings",
    "Settings",
    "TwinmapError",
    "evaluate",
    "load",
    "match",
]

_HOMES = {
    "Alignment": "alignment.model",
    "BaseMatcherError": "errors",
    "Correspondence": "alignment.model",
    "InputError": "errors",
    "PaperSettings": "paper_settings",
    "Settings": "settings",
    "TwinmapError": "errors",
    "evaluate": "alignment.evaluation",
    "load": "ontology.loading",
    "match": "pipeline",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
