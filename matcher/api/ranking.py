"""Ranking given candidates, as in Bio-ML's local task."""

import logging
from dataclasses import replace
from typing import Any

import numpy as np

from matcher.alignment.ranking_files import Query, read_queries
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.learning.evidence import gather_evidence
from matcher.learning.scoring import EvidenceScorer
from matcher.learning.weights import shipped_weights
from matcher.ontology.loading import Source
from matcher.settings.match import File, Settings
from matcher.task.task import Task, open_task

log = logging.getLogger(__name__)


def rank(
    source: Source, target: Source, candidates: File, settings: Settings | None = None, **options: Any
) -> list[Query]:
    """Each query of a Bio-ML candidate file, with its candidates from likeliest to least likely."""
    queries = read_queries(candidates)
    task = open_task(source, target, replace(settings or Settings(), **options))
    rows = [
        (task.source.index.get(query.source, -1), task.target.index.get(iri, -1))
        for query in queries
        for iri in query.candidates
    ]
    sources, targets = np.array(rows, dtype=np.int64).reshape(-1, 2).T
    known = (sources >= 0) & (targets >= 0)
    if not known.any():
        raise InputError(
            f"{candidates}: none of its queries joins {task.source.name} to {task.target.name};"
            " give the ontologies that it was made for, source first"
        )
    _warn_of_unknown(queries, task)
    evidence = gather_evidence(task, [], Pairs.of(sources[known], targets[known]))
    scored = EvidenceScorer(evidence, shipped_weights()).log_odds(task.known)
    score_of = dict(
        zip(
            zip(scored.source.tolist(), scored.target.tolist(), strict=True),
            scored.score.tolist(),
            strict=True,
        )
    )

    def ranked(query: Query) -> Query:
        entity = task.source.index.get(query.source, -1)
        scores = {
            iri: score_of.get((entity, task.target.index.get(iri, -1)), -np.inf) for iri in query.candidates
        }
        return Query(query.source, tuple(sorted(query.candidates, key=lambda iri: (-scores[iri], iri))))

    return [ranked(query) for query in queries]


def _warn_of_unknown(queries: list[Query], task: Task) -> None:
    if sources := [query.source for query in queries if query.source not in task.source.index]:
        log.warning(
            "%d of %d queries are not ranked, since %s lacks their source, such as %s",
            *(len(sources), len(queries), task.source.name, sources[0]),
        )
    if targets := {iri for query in queries for iri in query.candidates} - task.target.index.keys():
        log.warning(
            "%d candidates are ranked last, since %s lacks them, such as %s",
            *(len(targets), task.target.name, min(targets)),
        )
