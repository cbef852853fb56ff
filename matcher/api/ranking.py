"""Ranking given candidates, as in the local tasks of Bio-ML and DISO."""

import logging
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from matcher.alignment.ranking_files import NIL, Query, read_queries
from matcher.core.arrays import locate, pack, sigmoid
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.learning.evidence import gather_evidence
from matcher.learning.scoring import EvidenceScorer
from matcher.learning.threshold import calibrated_threshold
from matcher.learning.weights import shipped_weights
from matcher.ontology.loading import Source
from matcher.settings.match import File, Settings
from matcher.task.task import Task, open_task

log = logging.getLogger(__name__)


def rank(
    source: Source, target: Source, candidates: File, settings: Settings | None = None, **options: Any
) -> list[Query]:
    """Give each query with its candidates from likeliest to least likely, and with their `scores`.

    DISO's NIL candidate stands at the threshold: ahead of the candidates that a match would leave out.

    :param source: The ontology of the queries.
    :param target: The ontology of the candidates.
    :param candidates: A Bio-ML candidate file, or DISO's pools.
    :param settings: All choices in one object. The model learns from its input alignments.
    :param options: Each overrides that field of `settings`.
    :raises InputError: If a file is wrong, or the queries are of other ontologies.
    """
    queries = read_queries(candidates)
    task = open_task(source, target, replace(settings or Settings(), **options))
    rows = [(query.source, iri) for query in queries for iri in query.candidates]
    sources = np.array([task.source.index.get(iri, -1) for iri, _ in rows], dtype=np.int64)
    targets = np.array([task.target.index.get(iri, -1) for _, iri in rows], dtype=np.int64)
    found = (sources >= 0) & (targets >= 0)
    if not found.any():
        raise InputError(
            f"{candidates}: none of its queries joins {task.source.name} to {task.target.name};"
            " give the ontologies that it was made for, source first"
        )
    _warn_of_unknown(queries, task)
    scored = _log_odds(task, Pairs.of(sources[found], targets[found]))
    # In double precision, and without a floor, so that the unlikely candidates keep their order.
    confidences = np.exp(-np.logaddexp(0, -scored.score.astype(np.float64)))
    scores = np.append(confidences, 0)[locate(scored.keys, pack(sources, targets))]
    scores[[iri == NIL for _, iri in rows]] = calibrated_threshold(sigmoid(scored.score))
    remaining = iter(scores.tolist())
    return [query.ranked(list(islice(remaining, len(query.candidates)))) for query in queries]


def _log_odds(task: Task, pairs: Pairs) -> Pairs:
    """A class and a property are not scored, however alike their names."""
    comparable = pairs.where(np.bitwise_and(*task.kinds[task.nodes(pairs)]) != 0)
    scored = EvidenceScorer(gather_evidence(task, [], comparable), shipped_weights()).log_odds(task.known)
    if not task.records:
        return scored
    weighing = task.records.settled
    return Pairs.union(scored, weighing.candidates.with_score(weighing.log_odds))


def _warn_of_unknown(queries: list[Query], task: Task) -> None:
    if sources := [query.source for query in queries if query.source not in task.source.index]:
        log.warning(
            "%d of %d queries are not ranked, since %s lacks their source, such as %s",
            *(len(sources), len(queries), task.source.name, sources[0]),
        )
    if targets := {iri for query in queries for iri in query.candidates} - {NIL} - task.target.index.keys():
        log.warning(
            "%d candidates are ranked last, since %s lacks them, such as %s",
            *(len(targets), task.target.name, min(targets)),
        )
