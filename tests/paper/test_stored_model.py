"""A model that commit b2e02ea trained on the twins and saved, with some of the scores that it gave there."""

import json
from pathlib import Path

import pytest

from matcher.paper.embedding import fingerprint
from matcher.paper.saved_model import load_model
from matcher.paper.scoring import score_as_published
from tests.paper.twins import base_result, pairs_of

MODEL = Path(__file__).with_name("stored") / "model-1.safetensors"


def test_it_scores_as_it_did(twins):
    task, then = twins.task(model=MODEL), json.loads(MODEL.with_suffix(".json").read_text())
    scored = score_as_published(task, [base_result(task)])
    now = {pair: scored.pairs.score_of(pairs_of(task, pair.split()))[0] for pair in then["scores"]}
    assert (scored.threshold, now) == (then["threshold"], pytest.approx(then["scores"], abs=1e-4))


def test_it_still_knows_its_ontologies(twins):
    task = twins.task()
    assert load_model(MODEL).ontologies == ((fingerprint(task.source),), (fingerprint(task.target),))
