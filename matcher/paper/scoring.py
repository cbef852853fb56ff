"""The published method's steps from a base's answers to scores."""

from collections.abc import Sequence
from os import PathLike

from matcher.core.files import check_not_input, check_writable
from matcher.errors import InputError
from matcher.paper.owl2vec.files import WordVectorFile
from matcher.paper.seeds import Case, case_of, check_candidates
from matcher.settings.match import File
from matcher.task.stages import BaseResult, FixedScores, Scored, Scorer, Scoring
from matcher.task.task import Task

LEAST_SEEDS = 30  # A tenth of fewer cannot place a threshold.


class PublishedScoring(Scoring):
    """One network for all the tasks, which later answers do not change.

    :param tasks: They share their `paper` settings.
    """

    def __init__(self, tasks: list[Task]) -> None:
        check_paper(tasks)
        super().__init__(tasks)

    def prepare(self, base_results: list[list[BaseResult]]) -> list[Scorer]:
        """Train or load the network, and score each task's candidates.

        :param base_results: For each task, what each of its bases answered.
        """
        return [FixedScores(scored) for scored in score_together(self.tasks, base_results)]


def score_as_published(task: Task, base_results: list[BaseResult]) -> Scored:
    """Score one task's candidates with a model of its own.

    :param task: The two ontologies and the settings.
    :param base_results: What each base answered.
    """
    return score_together([task], [base_results])[0]


def score_together(tasks: Sequence[Task], base_results: Sequence[list[BaseResult]]) -> list[Scored]:
    """Score several tasks, which share their `paper` settings, with one model trained on all their seeds.

    :param tasks: The tasks that share one model.
    :param base_results: For each task, what each of its bases answered.
    """
    for task in tasks:
        check_candidates(task)
    cases = list(map(case_of, tasks, base_results))
    paper, seeds = tasks[0].settings.paper, sum(len(case.seeds) for case in cases)
    if paper.model is None and seeds < LEAST_SEEDS:
        shortage = f"{seeds} seeds are too few to train on (the least is {LEAST_SEEDS})"
        if paper.save_model is not None:
            raise InputError(f"{paper.save_model}: {shortage}; train on many tasks with `twinmap track`")
        note = f"{shortage}, so these are the base's mappings; use `twinmap track` or --model"
        return [Scored(case.mappings, 0.0, case.seeds, notes=(note,)) for case in cases]
    return _with_network(cases)


def check_paper(tasks: Sequence[Task]) -> None:
    """Refuse, before the bases run, what would be refused after them.

    :param tasks: The tasks that share one model.
    """
    paper = tasks[0].settings.paper
    for task in tasks:
        check_candidates(task)
    if paper.word_vectors is not None:
        WordVectorFile(paper.word_vectors)
    if paper.save_model is not None:
        check_writable(paper.save_model)
        check_not_input(paper.save_model, *(file for task in tasks for file in _files_read(task)))
    if paper.model is not None:
        from matcher.paper.fitting import usable_model

        usable_model(paper.model, list(tasks))


def _files_read(task: Task) -> list[File]:
    settings = task.settings
    given = (*settings.input_alignments, settings.disjoint, settings.paper.word_vectors)
    optional = [each for each in given if isinstance(each, str | PathLike)]
    return [task.source.name, task.target.name, *settings.base_alignments, *settings.background, *optional]


def _with_network(cases: list[Case]) -> list[Scored]:
    from matcher.paper.fitting import fit_model, reuse_model
    from matcher.paper.prediction import predicted
    from matcher.paper.saved_model import save_model

    paper, notes = cases[0].task.settings.paper, []
    if paper.model is not None:
        model, inputs = reuse_model(paper.model, [case.task for case in cases])
    else:
        model, inputs = fit_model(cases)
        if model.recipe.embedding != paper.embedding:
            notes.append("pretrained word vectors could not be had, so OWL2Vec* was trained from scratch")
    if paper.save_model is not None:
        save_model(model, paper.save_model)
    return [predicted(case, model.trained, inputs, model.threshold, tuple(notes)) for case in cases]
