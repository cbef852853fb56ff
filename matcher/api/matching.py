"""`matcher.match`."""

import time
from dataclasses import replace
from typing import Any

from matcher.api.result import MatchResult, build_result
from matcher.ontology.loading import Source
from matcher.oracle.consulting import consult
from matcher.oracle.opening import open_oracle
from matcher.pipeline import prepare
from matcher.settings.match import Settings


def match(source: Source, target: Source, settings: Settings | None = None, **options: Any) -> MatchResult:
    """Align two ontologies.

    >>> result = match("examples/museum.ttl", "examples/shop.owl", entities="classes")
    >>> {cell.kind for cell in result}
    {'class'}

    :param source: A path, a `file:` URL, an owlready2 ontology, or what `load` returned.
    :param target: The same, for the other ontology.
    :param settings: All choices in one object.
    :param options: Each overrides that field of `settings`.
    :raises TwinmapError: If a file or a setting is wrong, or a base matcher fails.
    """
    started = time.perf_counter()
    settings = replace(settings or Settings(), **options)
    oracle = open_oracle(settings)
    prepared = prepare(source, target, settings)
    run = consult(prepared, oracle, settings.questions) if oracle else prepared.decide()
    return build_result(run, seconds=time.perf_counter() - started)
