import json
import logging
import zlib

import numpy as np
import pytest

import matcher
from matcher.oracle.consulting import consult
from matcher.oracle.language_model.calibration import Calibration, recentred
from matcher.oracle.language_model.oracle import LanguageModelOracle
from tests.oracle.tasks import make_task

KEY = "made-up-key-for-this-test"


def names(request):
    return [json.loads(line[3:])["name"] for line in request["messages"][1]["content"].split("\n")[:2]]


def expert(request):
    """Knows the made task's synonyms, and which added word means nothing."""
    source, _ = make_task().files
    entity = dict(zip(source.names.text, source.names.entity, strict=True))
    first, second = names(request)
    return "Yes" if entity[first] == entity.get(second.removesuffix(" gorp")) else "No"


def run(server, questions=150, error=None, url=None):
    return consult(make_task().prepared, LanguageModelOracle(url or server.url, "m", error), questions)


def is_unchanged(outcome):
    made = make_task()
    return made.found(outcome) == made.found(made.prepared.decide())


def test_a_good_model_is_believed_and_its_answers_are_kept(server, caplog, tmp_path):
    server.reply = expert
    outcome = run(server)
    assert make_task().errors(outcome) < 5
    assert "Oracle's test: right on 60 of 60 pairs whose answers are known" in outcome.oracle_notes
    assert f"names, parents and definitions of the entities in each question to {server.url}" in caplog.text
    sent = len(server.requests)
    assert 60 < sent <= 150
    assert run(server).oracle_notes == outcome.oracle_notes
    assert len(server.requests) == sent
    assert names(server.requests[0])[0].encode() not in (tmp_path / "cache" / "answers.sqlite").read_bytes()


@pytest.mark.parametrize(
    "reply",
    [
        lambda _: "Yes",
        lambda _: "No",
        lambda request: ["Yes", "No"][zlib.crc32(str(request).encode()) % 2],
        lambda request: "Yes" if len(set(names(request))) == 1 else "No",
        lambda request: "No" if expert(request) == "Yes" else "Yes",
    ],
    ids=["always yes", "always no", "a coin", "equal names only", "always wrong"],
)
def test_a_weak_model_changes_nothing(server, reply):
    server.reply = reply
    outcome = run(server)
    assert is_unchanged(outcome)
    assert outcome.oracle_notes[0].endswith("better than guessing")


def test_a_model_that_denies_all_real_questions_hardly_moves_them():
    calibration = Calibration.fit(np.repeat([9.0, -9.0], 40), np.repeat([True, False], 40), easy=False)
    weights = calibration.weights(np.full(200, -9.0))
    assert weights.max() < -2
    assert recentred(weights, np.full(200, 0.5)).min() > -0.4
    mixed = calibration.weights(np.repeat([9.0, -9.0], 100))
    assert recentred(mixed, np.full(200, 0.5)) == pytest.approx(mixed, abs=0.06)


@pytest.mark.parametrize("failure", [(500, "down"), (200, {}), "Perhaps"])
@pytest.mark.parametrize("error", [None, 0])
def test_a_failed_request_is_no_answer_and_the_match_goes_on(server, caplog, failure, error):
    server.reply = lambda _: failure
    outcome = run(server, error=error)
    assert is_unchanged(outcome)
    assert "does not answer" in outcome.oracle_notes[0]
    assert "going on without the oracle" in caplog.text
    assert not any("right on" in note for note in outcome.oracle_notes)
    assert len(server.requests) < 40


def test_the_answers_before_a_spent_quota_still_count(server):
    spent = 429, {"error": {"code": "insufficient_quota", "message": "Pay."}}
    server.reply = lambda request: expert(request) if len(server.requests) <= 20 else spent
    outcome = run(server, error=0)
    assert make_task().errors(outcome) < make_task().errors(make_task().prepared.decide())
    assert "status 429: Pay." in outcome.oracle_notes[0]
    assert len(server.requests) <= 24


def test_a_refused_key_stops_the_run_and_is_never_shown(server, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("TWINMAP_ORACLE_KEY", KEY + "\n")
    server.reply = lambda _: (401, {"error": {"message": f"Wrong key: {KEY}"}})
    with pytest.raises(matcher.InputError, match="status 401: Wrong key: …") as raised:
        run(server)
    assert server.seen[1] == f"Bearer {KEY}"
    assert KEY not in caplog.text + str(raised.value)


def test_a_password_in_the_address_is_never_shown(server, caplog):
    caplog.set_level(logging.DEBUG)
    server.reply = lambda _: (500, "down")
    outcome = run(server, url=server.url.replace("//", f"//me:{KEY}@"))
    assert KEY not in caplog.text + str(outcome.oracle_notes)


def test_a_broken_cache_only_costs_requests(server, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file")
    server.reply = expert
    assert len(run(server, 10, error=0.1).known.answers) == 10
    assert "cannot keep" in caplog.text


def test_without_a_budget_for_it_nothing_is_sent(server):
    assert is_unchanged(run(server, 0))
    assert not server.requests
