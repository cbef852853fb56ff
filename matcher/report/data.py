"""The data behind the review page. Pairs go in columns, which keeps a large page small and quick to open."""

import json
import uuid
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.formats.sssom.slots import BUILT_IN_PREFIXES, PREDICATES
from matcher.alignment.iris import split_iri
from matcher.alignment.resolving import CONFIDENCE_DECIMALS, to_alignment
from matcher.core.arrays import Floats
from matcher.core.pairs import Pairs
from matcher.ontology.model import Ontology
from matcher.report.entities import describe
from matcher.report.findings import RUNNERS_UP, VOTES, Findings
from matcher.report.summary import file_name
from matcher.task.task import Task

_VERDICTS = {"=": "=", "!=": "!=", "%": "!="}


def page_data(findings: Findings, summary: list[str], given: Alignment) -> dict[str, Any]:
    """`given` is the input alignment, which the page's download must carry on."""
    run, task = findings.run, findings.run.task
    views = list(_views(findings))
    listed = Pairs.union(*(pairs for _, pairs in views), run.known.true, run.known.false)
    pairs = _with_runners_up(findings, listed)
    sources, source_places = np.unique(pairs.source, return_inverse=True)
    targets, target_places = np.unique(pairs.target, return_inverse=True)
    reason_places, reasons = findings.reasons(pairs)
    return {
        "task": _task_id(task),
        "names": [file_name(task.source), file_name(task.target)],
        "summary": summary,
        "threshold": float(findings.threshold),
        "sources": describe(task.source, sources),
        "targets": describe(task.target, targets),
        "pairs": {
            "source": source_places.tolist(),
            "target": target_places.tolist(),
            "confidence": _rounded(np.nan_to_num(findings.confidence(pairs), nan=-1), CONFIDENCE_DECIMALS),
            "mapped": pairs.within(findings.mappings).astype(int).tolist(),
            "seed": pairs.within(run.scored.seeds).astype(int).tolist(),
            "reason": reason_places.tolist(),
        },
        "evidence": [[name, _rounded(added, 2)] for name, added in findings.evidence(pairs).items()],
        "bases": [
            [base.name, votes.tolist()] for base, votes in zip(run.bases, findings.votes(pairs), strict=True)
        ],
        "views": [[name, pairs.find(members).tolist()] for name, members in views],
        "reasons": reasons,
        "votes": VOTES,
        "runnersUp": RUNNERS_UP,
        "earlier": [cell._asdict() for cell in _earlier(task, given)],
        "predicates": PREDICATES,
        "builtInPrefixes": BUILT_IN_PREFIXES,
    }


def _views(findings: Findings) -> Iterator[tuple[str, Pairs]]:
    mappings, run = findings.mappings, findings.run
    yield "Mappings", mappings
    if run.task.settings.preset.rescores:
        yield from ((f"Added to {base.name}", mappings.without(base.mappings)) for base in run.bases)
    yield from ((f"Removed from {base.name}", base.mappings.without(mappings)) for base in run.bases)
    yield "Near misses", findings.near_misses


def _with_runners_up(findings: Findings, listed: Pairs) -> Pairs:
    of_sources, of_targets = findings.contenders
    return Pairs.union(
        listed,
        of_sources.where(np.isin(of_sources.source, listed.source)),
        of_targets.where(np.isin(of_targets.target, listed.target)),
    )


def _rounded(values: Floats, decimals: int) -> list[float]:
    rounded: list[float] = (np.round(values.astype(np.float64), decimals) + 0.0).tolist()
    return rounded


def _task_id(task: Task) -> str:
    """The same for every run on two ontologies, so that a new page finds the decisions made on the last."""
    return uuid.uuid5(uuid.NAMESPACE_URL, json.dumps([_home(task.source), _home(task.target)])).urn


def _home(ontology: Ontology) -> str:
    return ontology.iri or Counter(split_iri(iri)[0] for iri in ontology.iris).most_common(1)[0][0]


def _earlier(task: Task, given: Alignment) -> Iterator[Correspondence]:
    """The true and false mappings, source first, and then every other row that SSSOM can state."""
    rows = {(*cell[:2], _VERDICTS[cell.relation]): cell for cell in given if cell.relation in _VERDICTS}
    used: set[tuple[str, str, str]] = set()
    for relation, pairs in (("=", task.known.true), ("!=", task.known.false)):
        for cell in to_alignment(pairs, task.source, task.target):
            keys = [(cell.source, cell.target, relation), (cell.target, cell.source, relation)]
            row = next((rows[key] for key in keys if key in rows), Correspondence(*keys[0]))
            used.update(keys)
            yield cell._replace(
                relation=row.relation, confidence=row.confidence, justification=row.justification
            )
    for cell in given:
        if cell.relation in PREDICATES and (*cell[:2], _VERDICTS.get(cell.relation)) not in used:
            yield cell
