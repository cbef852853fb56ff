"""What `match` returns: an alignment that knows how it came about."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.resolving import to_alignment
from matcher.report.data import page_data
from matcher.report.explanation import Explanation, explain
from matcher.report.findings import Findings
from matcher.report.page import write_page
from matcher.report.subsumptions import Subsumption, find_missing
from matcher.report.summary import summarise
from matcher.task.stages import Run


@dataclass(frozen=True)
class MatchResult(Alignment):
    seconds: float = field(kw_only=True, compare=False)
    run: Run = field(kw_only=True, repr=False, compare=False)
    given: Alignment = field(kw_only=True, repr=False, compare=False)
    """The input alignment, with the rows that matching has no use for."""

    @cached_property
    def summary(self) -> str:
        """What was found, how, and what was left out. For an empty alignment, why it is empty."""
        return "\n".join([*summarise(self._findings, self), f"Took {self.seconds:.1f} s"])

    def explain(self, source_iri: str, target_iri: str) -> Explanation:
        """Why any pair is in the alignment, or is not. Print it, or read its fields."""
        return explain(self._findings, source_iri, target_iri)

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write the page on which to review the mappings."""
        write_page(page_data(self._findings, summarise(self._findings, self), self.given), path)

    def missing_subsumptions(self) -> list[Subsumption]:
        """The subsumptions that the alignment implies, and one ontology lacks."""
        task = self.run.task
        return find_missing(task.source, task.target, self.run.selection.mappings)

    @cached_property
    def _findings(self) -> Findings:
        return Findings(self.run)


def build_result(run: Run, *, seconds: float) -> MatchResult:
    task = run.task
    found, given = to_alignment(run.selection.mappings, task.source, task.target), task.given
    cells = _credited(found, given) if len(given) else found.correspondences
    return MatchResult(cells, found.source_iri, found.target_iri, seconds=seconds, run=run, given=given)


def _credited(found: Alignment, given: Alignment) -> tuple[Correspondence, ...]:
    """A mapping that the user gave keeps its justification, so that a curated one is published as such."""
    credit = {frozenset(cell[:2]): cell.justification for cell in given if cell.relation == "="}
    return tuple(
        cell._replace(justification=credit.get(frozenset(cell[:2]), cell.justification)) for cell in found
    )
