"""The stages in order: a slow part that is done once, and a fast part that follows each new answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from matcher.bases.choice import open_bases
from matcher.core.parallel import one_blas_thread
from matcher.division.running import run_shared_bases
from matcher.ontology.loading import Source
from matcher.selection.novelty import only_new
from matcher.selection.selecting import Selector
from matcher.settings.match import Settings
from matcher.task.known import KnownMappings
from matcher.task.stages import BaseResult, Run, Scorer, Scoring
from matcher.task.task import Task, open_task

if TYPE_CHECKING:
    from matcher.relations.placing import Placer


class Request(NamedTuple):
    """What a user asks to have matched."""

    source: Source
    target: Source
    settings: Settings


@dataclass(frozen=True, eq=False)
class PreparedMatch:
    """A match with its slow part done: the files are read, the bases have run and the evidence is in."""

    task: Task
    bases: list[BaseResult]
    scorer: Scorer
    selector: Selector

    @one_blas_thread()
    def decide(self, known: KnownMappings | None = None) -> Run:
        """Turn the evidence and the known mappings into mappings.

        :param known: All that is settled by now; by default, the input alignments.
        """
        known = self.task.known if known is None else known
        scored = self.scorer.score(known)
        selection = self.selector.select(scored, known.with_certain_answers())
        if self.task.settings.relations == "all":
            selection = self._placer.place(selection, scored, known)
        if self.task.settings.new_only:
            # What a curator has just accepted is new, so only the input alignments count.
            selection = only_new(self.task, selection, self.task.known)
        return Run(self.task, self.bases, known, scored, selection)

    @cached_property
    def _placer(self) -> "Placer":
        from matcher.relations.placing import Placer  # A plain match has no use for it.

        return Placer(self.task, self.selector)


def prepare(source: Source, target: Source, settings: Settings) -> PreparedMatch:
    """Do the slow part of a match.

    :param source: The first ontology.
    :param target: The second ontology.
    :param settings: The user's choices.
    """
    return prepare_together([Request(source, target, settings)])[0]


@one_blas_thread()
def prepare_together(requests: Sequence[Request]) -> list[PreparedMatch]:
    """Do the slow part of several matches, which share their outside bases and may share a model.

    :param requests: They all name the same method and bases.
    """
    scoring, base_results = consult_bases(requests)
    prepared = zip(scoring.tasks, base_results, scoring.prepare(base_results), strict=True)
    return [
        PreparedMatch(task, results, scorer, Selector(task, results)) for task, results, scorer in prepared
    ]


def consult_bases(requests: Sequence[Request]) -> tuple[Scoring, list[list[BaseResult]]]:
    """Read every input, so that a fault in one comes before the long work, and then run the bases.

    :param requests: They all name the same method and bases.
    """
    bases = [open_bases(request.settings) for request in requests]
    tasks = [open_task(*request) for request in requests]
    scoring: Scoring = resolve_name(tasks[0].settings.preset.scoring)(tasks)
    return scoring, run_shared_bases(tasks, bases)
