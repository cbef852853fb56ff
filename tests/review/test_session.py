"""The decisions file and the routes of a review, without a browser."""

import os
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matcher import Alignment, Correspondence, InputError, Settings
from matcher.pipeline import prepare
from matcher.review.app import IDENTITY_HEADER, create_app
from matcher.review.decisions_file import DecisionsFile
from matcher.review.server import serve_review
from matcher.review.session import Session
from tests.review.running import EXAMPLE

VIOLIN = Correspondence("https://example.org/museum#M004", "https://example.org/shop#Violin")
ODD = Correspondence("https://example.org/museum#M020", "https://example.org/shop#Microphone")


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    given = tmp_path_factory.mktemp("given") / "given.rdf"
    Alignment((ODD.inverted(),)).write(given)
    return prepare(*EXAMPLE, Settings(input_alignment=given))


@pytest.fixture
def session(prepared, tmp_path):
    return Session(prepared, DecisionsFile(tmp_path / "decisions.sssom.tsv"))


def row(number, relation="="):
    return Correspondence(f"http://example.org/s#{number}", f"http://example.org/t#{number}", relation)


@given(steps=st.lists(st.tuples(st.integers(0, 3), st.sampled_from(["=", "!=", "<", None])), max_size=6))
def test_the_file_has_each_pair_s_last_verdict_where_it_was_first_put(tmp_path_factory, steps):
    file, expected = DecisionsFile(tmp_path_factory.mktemp("file") / "decisions.sssom.tsv"), {}
    file.create()
    for number, relation in steps:
        file.change([row(number)[:2]], [row(number, relation)] if relation else [], {})
        if relation:
            expected[number] = row(number, relation)
        else:
            expected.pop(number, None)
    assert list(Alignment.read(file.path)) == list(expected.values())


def test_two_servers_on_one_file_lose_nothing(tmp_path):
    files = [DecisionsFile(tmp_path / "decisions.sssom.tsv") for _ in range(2)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: files[number % 2].change([], [row(number)], {}), range(30)))
    assert set(Alignment.read(files[0].path)) == set(map(row, range(30)))


def test_an_edit_that_comes_during_a_save_is_kept(tmp_path, monkeypatch):
    file, sync, edits = DecisionsFile(tmp_path / "decisions.sssom.tsv"), os.fsync, [Alignment((row(1),))]

    def sync_while_an_editor_saves(handle):
        if edits:
            file.path.write_bytes(edits.pop().to_bytes("sssom.tsv"))
        sync(handle)

    monkeypatch.setattr(os, "fsync", sync_while_an_editor_saves)
    file.change([], [row(2)], {})
    assert list(Alignment.read(file.path)) == [row(1), row(2)]


def test_a_file_that_a_spreadsheet_saved_is_kept_up(tmp_path):
    path = tmp_path / "decisions.sssom.tsv"
    path.write_text(Alignment((row(1),)).to_bytes("sssom.tsv").decode(), encoding="utf-16", newline="\r\n")
    DecisionsFile(path).change([], [row(2)], {})
    assert list(Alignment.read(path)) == [row(1), row(2)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("decisions.rdf", None, r"end its name in \.sssom\.tsv"),
        ("no/decisions.sssom.tsv", None, "no folder"),
        ("bio-ml.tsv", "SrcEntity\tTgtEntity\nhttp://a/x\thttp://b/x\n", "not SSSOM"),
        ("broken.sssom.tsv", "subject_id\tpredicate_id\tobject_id\na:x\tskos:exactMatch\tb:x\n", "line 2"),
    ],
)
def test_a_file_that_cannot_be_kept_is_refused_untouched(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        DecisionsFile(tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ([content] if content else [])


def test_a_port_in_use_is_refused_before_the_match(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="change --port"):
        port = taken.getsockname()[1]
        serve_review("no.owl", "no.owl", Settings(), decisions=tmp_path / "d.tsv", port=port, on_ready=print)


def test_an_input_alignment_counts_until_a_decision_overrules_it(session):
    assert ODD[:2] in {cell[:2] for cell in session.outcome().result}
    session.file.change([], [ODD._replace(relation="!=")], {})
    assert ODD[:2] not in {cell[:2] for cell in session.outcome().result}
    assert len(Alignment.read(session.file.path)) == 1


@pytest.mark.parametrize(
    ("headers", "body", "status"),
    [
        ({}, None, 200),
        ({"Host": "example.org:8765"}, None, 403),
        ({"Origin": "http://example.org"}, None, 403),
        ({"Origin": "null"}, None, 403),
        ({IDENTITY_HEADER: ""}, None, 409),
        ({}, {"drop": [1], "put": ""}, 400),
        ({}, {"drop": [], "put": "nonsense"}, 422),
    ],
)
def test_only_a_sound_change_from_the_review_s_own_page_is_saved(session, headers, body, status):
    change = body or {"drop": [], "put": Alignment((VIOLIN,)).to_bytes("sssom.tsv").decode()}
    client = create_app(session).test_client()
    answer = client.post("/decisions", json=change, headers={IDENTITY_HEADER: session.identity} | headers)
    assert (answer.status_code, len(Alignment.read(session.file.path))) == (status, status == 200)


def test_the_page_is_refused_under_another_host_s_name(session):
    client = create_app(session).test_client()
    assert [client.get("/", headers={"Host": host}).status_code for host in ("localhost", "a.example")] == [
        200,
        403,
    ]


def test_a_review_of_new_mappings_keeps_what_it_accepts(prepared, tmp_path):
    task = replace(prepared.task, settings=replace(prepared.task.settings, new_only=True))
    session = Session(replace(prepared, task=task), DecisionsFile(tmp_path / "decisions.sssom.tsv"))
    session.file.change([], [VIOLIN], {})
    found = {cell[:2] for cell in session.outcome().result}
    assert (VIOLIN[:2] in found, ODD[:2] in found) == (True, False)
