"""A trained model, and its file: safetensors, with a JSON description in the header. Loading runs no code."""

import json
import os
from dataclasses import asdict, dataclass
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from matcher.core.files import local_path, replacing
from matcher.errors import InputError
from matcher.paper.embedding import Recipe
from matcher.paper.networks import build_network
from matcher.paper.paths import LONGEST_PATH, steps_of
from matcher.paper.training import Trained
from matcher.paper.validation import Validation
from matcher.settings.match import File
from matcher.settings.paper import NETWORKS, PaperSettings

VERSION = 1
_KEY = "twinmap"


@dataclass(frozen=True, eq=False)
class Model:
    """A trained network, with all that is needed to apply it again."""

    trained: Trained
    threshold: float
    recipe: Recipe
    word_vectors: str
    """What the pretrained vectors came from; empty without any."""
    width: int
    input: str
    lengths: tuple[int, ...]
    ontologies: tuple[tuple[str, ...], ...]
    """The fingerprints of the sources and of the targets that it was trained on."""


def save_model(model: Model, path: File) -> None:
    """Write a model as one safetensors file.

    :param model: What to keep.
    :param path: Where to write.
    """
    description = {
        "version": VERSION,
        "network": model.trained.name,
        "threshold": model.threshold,
        "validation": asdict(model.trained.validation),
        "recipe": asdict(model.recipe),
        "word_vectors": model.word_vectors,
        "width": model.width,
        "input": model.input,
        "lengths": model.lengths,
        "ontologies": model.ontologies,
    }
    with replacing(path) as file:
        file.write(save(model.trained.network.state_dict(), {_KEY: json.dumps(description)}))


def load_model(path: File) -> Model:
    """Read a model, or raise an `InputError`. It runs no code from the file.

    :param path: What `save_model` wrote.
    """
    name, way_out = os.fspath(local_path(path)), "give a file that --save-model wrote"
    try:
        with safe_open(name, framework="pt") as file:
            description = json.loads((file.metadata() or {})[_KEY])
            if description["version"] != VERSION:
                raise InputError(f"{name}: its format is version {description['version']}; upgrade twinmap")
            return _model(description, {key: file.get_tensor(key) for key in file.keys()})  # noqa: SIM118
    except OSError as error:
        raise InputError(f"{name}: cannot read it ({error.strerror or 'no such file'}); {way_out}") from error
    except (SafetensorError, LookupError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{name}: it is damaged, or no twinmap model; {way_out}") from error


def _model(description: dict[str, Any], weights: dict[str, Any]) -> Model:
    recipe = Recipe(**description["recipe"] | {"documents": tuple(description["recipe"]["documents"])})
    name, kind, width = description["network"], description["input"], description["width"]
    lengths, validation = tuple(description["lengths"]), Validation(**description["validation"])
    try:
        PaperSettings(
            embedding=recipe.embedding,
            documents=recipe.documents,
            class_vectors=recipe.class_vectors,
            input=kind,
        )
    except InputError as error:
        raise ValueError(error) from error
    fits = len(lengths) == 2 and all(1 <= length <= LONGEST_PATH for length in lengths)
    if not (fits and name in NETWORKS and 0 <= description["threshold"] <= 1):
        raise ValueError("a value is out of range")
    with torch.device("meta"):  # Shapes alone, so that a small file cannot ask for a huge network.
        network = build_network(name, steps_of(kind, lengths), width, seed=0)
    network.load_state_dict({key: each.float().clone() for key, each in weights.items()}, assign=True)
    sources, targets = map(tuple, description["ontologies"])
    trained, origin = Trained(name, network, validation), description["word_vectors"]
    return Model(trained, description["threshold"], recipe, origin, width, kind, lengths, (sources, targets))
