"""What `match` returns: an alignment that knows how it came about."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence, converse
from matcher.alignment.resolving import to_alignment
from matcher.api.provenance import with_provenance
from matcher.report.data import page_data
from matcher.report.explanation import Explanation, explain
from matcher.report.findings import Findings
from matcher.report.page import write_page
from matcher.report.subsumptions import Subsumption, find_missing
from matcher.report.summary import summarise
from matcher.task.releases import OutdatedMapping, outdated_mappings
from matcher.task.stages import Run


@dataclass(frozen=True)
class MatchResult(Alignment):
    """An alignment, with the run that made it and can explain it."""

    seconds: float = field(kw_only=True, compare=False)
    run: Run = field(kw_only=True, repr=False, compare=False)

    @cached_property
    def summary(self) -> str:
        """What was found, how, and what was left out. For an empty alignment, why it is empty."""
        return "\n".join([*summarise(self._findings, self), f"Took {self.seconds:.1f} s"])

    def explain(self, source_iri: str, target_iri: str) -> Explanation:
        """Why any pair is in the alignment, or is not. Print it, or read its fields.

        :param source_iri: An entity of the source.
        :param target_iri: An entity of the target.
        """
        return explain(self._findings, source_iri, target_iri)

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write the page on which to review the mappings.

        :param path: Where to write the HTML.
        """
        write_page(page_data(self._findings, summarise(self._findings, self)), path)

    def missing_subsumptions(self) -> list[Subsumption]:
        """The subsumptions that the alignment implies, and one ontology lacks."""
        task = self.run.task
        return find_missing(task.source, task.target, self.run.selection.mappings)

    def with_provenance(self) -> Alignment:
        """Give the mappings as SSSOM output has them: with the tool, the sources and each justification."""
        return with_provenance(self, self.run)

    def outdated_mappings(self) -> list[OutdatedMapping]:
        """The input alignments' mappings to retired or vanished terms, with the stated replacements."""
        return outdated_mappings(self.run.known.alignment, self.run.task.source, self.run.task.target)

    @cached_property
    def _findings(self) -> Findings:
        return Findings(self.run)


def build_result(run: Run, *, seconds: float) -> MatchResult:
    """Name a run's mappings by their IRIs: the equivalences first, and then each other relation.

    :param run: What a prepared match decided.
    :param seconds: How long it all took.
    """
    source, target = run.task.source, run.task.target
    cells = list(to_alignment(run.selection.mappings, source, target))
    for relation, pairs in run.selection.related.items():
        cells += (cell._replace(relation=relation) for cell in to_alignment(pairs, source, target))
    return MatchResult(
        _credited(cells, run.known.alignment), source.iri, target.iri, seconds=seconds, run=run
    )


def _credited(cells: list[Correspondence], given: Alignment) -> tuple[Correspondence, ...]:
    """A mapping that the user gave keeps its justification, so that a curated one is published as such."""
    credit = {(cell.target, cell.source, converse(cell.relation)): cell.justification for cell in given}
    credit |= {cell[:3]: cell.justification for cell in given}
    return tuple(
        cell._replace(justification=credit[cell[:3]]) if cell[:3] in credit else cell for cell in cells
    )
