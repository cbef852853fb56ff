"""twinmap: two ontologies in, their alignment out. Each name is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matcher.alignment.alignment import Alignment
    from matcher.alignment.comparison import Change, Diff, diff
    from matcher.alignment.correspondence import NO_TERM_FOUND, Correspondence
    from matcher.alignment.evaluation import Scores, evaluate, evaluate_relations
    from matcher.api.fetching import check_installation, fetch
    from matcher.api.matching import match
    from matcher.api.ranking import rank
    from matcher.api.result import MatchResult
    from matcher.api.suggesting import Suggestions, suggest
    from matcher.api.track import match_track
    from matcher.cli.options import add_settings, read_settings
    from matcher.core.files import replacing
    from matcher.division.dividing import divide
    from matcher.errors import BaseMatcherError, InputError, TwinmapError
    from matcher.ontology.loading import load
    from matcher.ontology.model import Ontology
    from matcher.report.explanation import Explanation
    from matcher.report.subsumptions import Subsumption, missing_subsumptions
    from matcher.settings.match import Settings
    from matcher.settings.paper import PaperSettings
    from matcher.task.releases import OutdatedMapping

__all__ = [
    "NO_TERM_FOUND",
    "Alignment",
    "BaseMatcherError",
    "Change",
    "Correspondence",
    "Diff",
    "Explanation",
    "InputError",
    "MatchResult",
    "Ontology",
    "OutdatedMapping",
    "PaperSettings",
    "Scores",
    "Settings",
    "Subsumption",
    "Suggestions",
    "TwinmapError",
    "add_settings",
    "check_installation",
    "diff",
    "divide",
    "evaluate",
    "evaluate_relations",
    "fetch",
    "load",
    "match",
    "match_track",
    "missing_subsumptions",
    "rank",
    "read_settings",
    "replacing",
    "suggest",
]

_HOMES = {
    "Alignment": "alignment.alignment",
    "BaseMatcherError": "errors",
    "Change": "alignment.comparison",
    "Correspondence": "alignment.correspondence",
    "NO_TERM_FOUND": "alignment.correspondence",
    "Diff": "alignment.comparison",
    "Explanation": "report.explanation",
    "InputError": "errors",
    "MatchResult": "api.result",
    "Ontology": "ontology.model",
    "OutdatedMapping": "task.releases",
    "PaperSettings": "settings.paper",
    "Scores": "alignment.evaluation",
    "Settings": "settings.match",
    "Subsumption": "report.subsumptions",
    "Suggestions": "api.suggesting",
    "suggest": "api.suggesting",
    "TwinmapError": "errors",
    "add_settings": "cli.options",
    "check_installation": "api.fetching",
    "diff": "alignment.comparison",
    "divide": "division.dividing",
    "evaluate": "alignment.evaluation",
    "evaluate_relations": "alignment.evaluation",
    "fetch": "api.fetching",
    "load": "ontology.loading",
    "match": "api.matching",
    "match_track": "api.track",
    "missing_subsumptions": "report.subsumptions",
    "rank": "api.ranking",
    "read_settings": "cli.options",
    "replacing": "core.files",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("twinmap")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
