"""Getting a model and its inputs: by training on the seeds, or from a file."""

import logging
from dataclasses import replace
from itertools import chain

import numpy as np

from matcher.embedding.encoder import Encoder
from matcher.errors import InputError
from matcher.paper.embedding import Recipe, embed, fingerprint, pretrained_vectors
from matcher.paper.paths import Inputs, path_lengths
from matcher.paper.samples import draw_splits
from matcher.paper.saved_model import Model, load_model
from matcher.paper.seeds import Case
from matcher.paper.threshold import threshold_of
from matcher.paper.training import train
from matcher.settings.match import File
from matcher.settings.paper import NETWORKS
from matcher.task.task import Task

log = logging.getLogger(__name__)


def fit_model(cases: list[Case]) -> tuple[Model, Inputs]:
    """Train one model for all the cases; of several networks, keep the one with the best validation F1.

    :param cases: The tasks, with their seeds.
    """
    tasks = [case.task for case in cases]
    paper, seed = tasks[0].settings.paper, tasks[0].settings.seed
    recipe = Recipe(paper.embedding, tuple(paper.documents), paper.class_vectors, seed)
    pretrained, origin = _pretrained(tasks, recipe)
    if pretrained is None:
        recipe = replace(recipe, embedding="owl2vec")
    inputs = Inputs(embed(tasks, recipe, pretrained), paper.input, path_lengths(tasks, paper.input))
    splits = draw_splits(cases, inputs, paper.validation_share, np.random.default_rng(seed))
    split = next(splits)
    names = NETWORKS if paper.network == "best" else (paper.network,)
    log.info("training %s on %d samples", ", ".join(names), len(split.training))
    trained = train(names, inputs, split, paper.epochs, seed)
    best = max(trained, key=lambda each: (each.validation.f1, each.name == "siamese-mlp"))
    threshold = threshold_of(best, inputs, cases, chain([split], splits))
    shape = inputs.embedding.width, paper.input, inputs.lengths
    return Model(best, threshold, recipe, origin, *shape, _fingerprints(tasks)), inputs


def reuse_model(path: File, tasks: list[Task]) -> tuple[Model, Inputs]:
    """Load a model, and embed the ontologies as it expects them.

    :param path: A saved model.
    :param tasks: The tasks that share one model.
    """
    model, pretrained = usable_model(path, tasks)
    embedding = embed(tasks, model.recipe, pretrained)
    if embedding.width != model.width:
        raise InputError(
            f"{path}: it takes vectors of width {model.width}, not {embedding.width}; train anew"
        )
    return model, Inputs(embedding, model.input, model.lengths)


def usable_model(path: File, tasks: list[Task]) -> tuple[Model, Encoder | None]:
    """Load a model and its word vectors, unless the tasks would get vectors that it does not understand.

    :param path: A saved model.
    :param tasks: The tasks that share one model.
    """
    model = load_model(path)
    pretrained, origin = _pretrained(tasks, model.recipe)
    if origin != model.word_vectors:
        raise InputError(
            f"{path}: it was trained on {model.word_vectors}, but this run has {origin or 'no word vectors'};"
            " give the same --word-vectors or --encoder, or train anew"
        )
    sides = zip(_fingerprints(tasks), model.ontologies, strict=True)
    if not model.recipe.transfers and not all(set(ours) <= set(its) for ours, its in sides):
        raise InputError(
            f"{path}: it was trained on other ontologies, and vectors from scratch or by IRI do not carry"
            " over; train anew, or train with pretrained vectors by words"
        )
    return model, pretrained


def _pretrained(tasks: list[Task], recipe: Recipe) -> tuple[Encoder | None, str]:
    vectors, origin = (None, "") if recipe.embedding == "owl2vec" else pretrained_vectors(tasks)
    return vectors, origin if vectors else ""


def _fingerprints(tasks: list[Task]) -> tuple[tuple[str, ...], ...]:
    sides = zip(*((task.source, task.target) for task in tasks), strict=True)
    return tuple(tuple(sorted(set(map(fingerprint, side)))) for side in sides)
