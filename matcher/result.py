"""What `match` returns: an alignment that knows how it came about."""

from dataclasses import dataclass, field

from matcher.alignment.model import Alignment
from matcher.alignment.resolving import to_alignment
from matcher.decision import Decision


@dataclass(frozen=True)
class MatchResult(Alignment):
    summary: str = field(default="", compare=False)
    decision: Decision = field(kw_only=True, repr=False, compare=False)


def build_result(decision: Decision, *, seconds: float) -> MatchResult:
    alignment = to_alignment(decision.selection.mappings, decision.task.source, decision.task.target)
    summary = f"{len(alignment)} mappings in {seconds:.1f} s"
    return MatchResult(
        alignment.correspondences, alignment.source_iri, alignment.target_iri, summary, decision=decision
    )
