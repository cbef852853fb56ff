import json
import pickle

import numpy as np
import pytest
from safetensors.numpy import save_file

from matcher.errors import InputError
from matcher.paper.saved_model import load_model
from matcher.paper.scoring import check_paper, score_as_published
from matcher.task.task import Task
from tests.paper.twins import WORDS, base_result, pairs_of

VERSION_1 = {
    "version": 1,
    "network": "siamese-mlp",
    "threshold": 0.8,
    "validation": {"threshold": 0.6, "precision": 1.0, "recall": 1.0, "f1": 1.0, "accuracy": 1.0},
    "recipe": {"embedding": "words", "documents": ["lexical"], "class_vectors": "words", "seed": 0},
    "word_vectors": "word vector file 3967ed148f7d35b8",
    "width": len(WORDS),
    "input": "class",
    "lengths": [1, 1],
    "ontologies": [[], []],
}


def write_version_1(path, **changes):
    """Towers that pass their input on, the target's at twice the size."""
    weights = {}
    for tower, gain in (("source", 1), ("target", 2)):
        for layer, matrix in (("first", gain * np.eye(200, len(WORDS))), ("second", np.eye(200))):
            weights[f"{tower}.{layer}.weight"] = matrix.astype(np.float32)
            weights[f"{tower}.{layer}.bias"] = np.zeros(200, dtype=np.float32)
    save_file(weights, path, {"twinmap": json.dumps(VERSION_1 | changes)})
    return path


def test_version_1_keeps_its_meaning(twins, tmp_path):
    task = twins.task(model=write_version_1(tmp_path / "model"))
    scored = score_as_published(task, [base_result(task, known=2)])
    small, large = np.tanh(np.tanh([0.5, 1]))
    assert scored.threshold == 0.8
    assert scored.pairs.score_of(pairs_of(task, ("red_fig", "red_fig"))) == pytest.approx(
        1 - (large - small) / (large + small), abs=1e-5
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"embedding": "owl2vec-pretrained"},
        {"network": "attention-birnn", "input": "path-concatenation"},
        {"embedding": "owl2vec", "word_vectors": None, "class_vectors": "iri", "network": "siamese-birnn"},
    ],
)
def test_a_saved_model_scores_as_it_did_when_trained(twins, tmp_path, settings):
    task = twins.task(save_model=tmp_path / "model", **settings)
    trained = score_as_published(task, [base_result(task)])
    task = twins.task(model=tmp_path / "model", save_model=tmp_path / "again")
    reused = score_as_published(task, [base_result(task, known=0)])
    assert (reused.threshold, reused.pairs.score.tolist()) == (
        trained.threshold,
        trained.pairs.score.tolist(),
    )
    assert (tmp_path / "again").read_bytes() == (tmp_path / "model").read_bytes()


def test_a_model_refuses_vectors_from_another_space(twins, tmp_path):
    with pytest.raises(InputError, match="trained on other vectors, but"):
        check_paper([twins.task(model=write_version_1(tmp_path / "model", word_vectors="other vectors"))])
    task = twins.task(embedding="owl2vec", word_vectors=None, save_model=tmp_path / "model")
    score_as_published(task, [base_result(task)])
    with pytest.raises(InputError, match="trained on other ontologies"):
        check_paper([Task(task.target, task.source, twins.task(model=tmp_path / "model").settings)])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "version 2; upgrade twinmap"),
        ({"width": 10**12}, "damaged"),
        ({"network": "birnn"}, "damaged"),
        ({"input": "tree"}, "damaged"),
        ({"recipe": None}, "damaged"),
    ],
)
def test_a_wrong_description_is_refused(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        load_model(write_version_1(tmp_path / "model", **changes))


def test_other_files_are_refused(tmp_path):
    with pytest.raises(InputError, match="cannot read it"):
        load_model(tmp_path / "model")
    for content in (b"", pickle.dumps({}), write_version_1(tmp_path / "whole").read_bytes()[:-9]):
        (tmp_path / "model").write_bytes(content)
        with pytest.raises(InputError, match="no twinmap model"):
            load_model(tmp_path / "model")


def test_a_model_is_not_saved_over_an_input(twins):
    task = twins.task()
    for path in (task.source.name, task.settings.paper.word_vectors):
        with pytest.raises(InputError, match="it is an input too"):
            check_paper([twins.task(save_model=path)])
