"""The upload form, in a real browser."""

import pytest
from playwright.sync_api import expect

import matcher
from tests.browsers import browser, page  # noqa: F401
from tests.melt_descriptor.client import Server
from tests.support import write_turtle

# ruff: noqa: F811


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--max-upload", 1) as server:
        yield server


def fill(page, server, **files):
    page.goto(f"http://127.0.0.1:{server.port}/")
    for field, path in files.items():
        page.set_input_files(f"[name={field}]", path)


def test_a_match_shows_progress_is_sent_once_and_ends_with_its_files(page, server, pair, expected):
    held = []
    page.route("**/form", lambda route: held.append(route))
    fill(page, server, source=pair[0], target=pair[1])
    page.get_by_role("button", name="Match").dblclick()
    page.evaluate("document.querySelector('form').requestSubmit()")
    expect(page.locator("#elapsed")).to_have_text("1 s so far.")
    assert page.get_by_role("button", name="Match").is_disabled()
    (request,) = held
    request.continue_()
    expect(page.locator("#headline")).to_contain_text("mappings: ")
    assert "threshold" in page.inner_text("#summary")
    assert page.locator("#downloads a:visible").count() == 7
    with page.expect_download() as download:
        page.get_by_role("link", name="Alignment RDF").click()
    assert download.value.path().read_bytes() == expected
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the report").click()
    expect(opened.value.locator("#names")).to_have_text("source.rdf ↔ target.rdf")
    expect(opened.value.locator("#rows")).to_contain_text("Ada Lovelace")


@pytest.mark.parametrize(
    ("field", "content", "words"),
    [
        ("target", b"<!doctype html><html></html>", "Target ontology (my <b>.txt): "),
        ("source", b"", "Source ontology (my <b>.txt): "),
        ("inputAlignment", b"<html></html>", "Known mappings (my <b>.txt): it is a web page"),
        ("source", bytes(2 << 20), "larger than"),
    ],
    ids=["web page", "empty", "known mappings", "too large"],
)
def test_an_error_is_told_in_the_words_of_the_form(page, server, pair, field, content, words):
    upload = {"name": "my <b>.txt", "mimeType": "text/plain", "buffer": content}
    fill(page, server, **{"source": pair[0], "target": pair[1], field: upload})
    page.get_by_role("button", name="Match").click()
    expect(page.locator("#error")).to_contain_text(words)
    assert "--" not in page.inner_text("#error")
    assert page.get_by_role("button", name="Match").is_enabled()


def test_an_empty_result_says_why(page, server, tmp_path):
    source = write_turtle(tmp_path / "a.ttl", ":Granite a owl:Class .")
    target = write_turtle(tmp_path / "b.ttl", ":sings a owl:ObjectProperty .")
    cause = matcher.match(source, target).summary.splitlines()[0].partition(";")[0]
    fill(page, server, source=source, target=target)
    page.get_by_role("button", name="Match").click()
    expect(page.locator("#headline")).to_have_text(cause)
    assert cause.startswith("No mappings: ")
    assert page.locator("#downloads a:visible").all_text_contents() == ["The report, to keep"]
