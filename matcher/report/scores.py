"""The part of the page's data that changes with each answer: the pairs, their scores and their lists."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from matcher.alignment.resolving import CONFIDENCE_DECIMALS
from matcher.core.pairs import Pairs
from matcher.report.findings import RUNNERS_UP, VOTES, Findings
from matcher.report.packing import packed

_FULL_CONFIDENCE = 10**CONFIDENCE_DECIMALS
_EVIDENCE_UNITS = 100
_UNSCORED = -1


def page_scores(findings: Findings, summary: list[str], queue: Pairs | None = None) -> dict[str, Any]:
    """Give the listed and the decided pairs, and each entity's best candidates, in columns.

    :param findings: Those of the run to show.
    :param summary: The lines of its summary.
    :param queue: The pairs to ask about, the one with the highest score first.
    """
    run = findings.run
    lists = dict(_lists(findings))
    pairs = Pairs.union(
        *lists.values(), *findings.contenders, run.known.true, run.known.false, queue or Pairs.of()
    )
    places = {name: pairs.find(members) for name, members in lists.items()}
    if queue is not None:
        places = {"To review": pairs.find(queue)[np.argsort(-queue.score, kind="stable")]} | places
    reason_places, reasons = findings.reasons(pairs)
    stated = [pairs.within(members) for members in findings.by_relation.values()]
    confidence = np.nan_to_num(findings.confidence(pairs).astype(np.float64), nan=_UNSCORED)
    votes = zip(run.bases, findings.votes(pairs), strict=True)
    return {
        "summary": summary,
        "threshold": float(findings.threshold),
        "columns": {
            "source": packed(pairs.source),
            "target": packed(pairs.target),
            "confidence": packed(confidence * _FULL_CONFIDENCE, "int16"),
            "relation": packed(np.select(stated, range(1, len(stated) + 1)), "int8"),
            "seed": packed(pairs.within(run.scored.seeds), "int8"),
            "reason": packed(reason_places, "int8"),
        },
        "evidence": [
            [name, packed(added * _EVIDENCE_UNITS, "int16")]
            for name, added in findings.evidence(pairs).items()
        ],
        "bases": [[base.name, packed(own, "int8")] for base, own in votes],
        "lists": [[name, packed(members)] for name, members in places.items()],
        "relations": ["", *findings.by_relation],
        "reasons": reasons,
        "votes": VOTES,
        "runnersUp": RUNNERS_UP,
        "fullConfidence": _FULL_CONFIDENCE,
        "evidenceUnits": _EVIDENCE_UNITS,
    }


def _lists(findings: Findings) -> Iterator[tuple[str, Pairs]]:
    mappings, run = findings.mappings, findings.run
    yield "Mappings", Pairs.union(*findings.by_relation.values())
    if run.task.settings.preset.rescores:
        yield from ((f"Added to {base.name}", mappings.without(base.mappings)) for base in run.bases)
    yield from ((f"Removed from {base.name}", base.mappings.without(mappings)) for base in run.bases)
    yield "Near misses", findings.near_misses
