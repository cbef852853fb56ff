"""No decision made in a report is lost or invented, over rounds, tabs, versions and edits by hand."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

import matcher
from matcher import Alignment, Correspondence
from tests.report.cases import LABELS, S, T
from tests.report.driving import (
    BLOCK_STORAGE,
    HEADER,
    curated_row,
    delete_rows,
    download,
    listed,
    load,
    open_list,
    open_report,
    press,
    show,
    stated,
)
from tests.support import EXAMPLES, write_turtle

RELEASED = Path(__file__).with_name("released")
"""What commit b2e02ea left of two rounds on the example: both downloads, and then the browser's storage."""

ANNOTATED = f"""\
#curie_map:
#  s: {S}
#  t: {T}
#  orcid: https://orcid.org/
#license: https://creativecommons.org/licenses/by/4.0/
#mapping_set_id: https://example.org/ours
#creator_id:
#  - orcid:0000-0002-1825-0097
subject_id\tpredicate_id\tobject_id\tmapping_justification\tauthor_id\tcomment\tdesk
s:c0\tskos:exactMatch\tt:c0\tsemapv:ManualMappingCuration\torcid:0000-0001-5109-3700\t"Sure; ""see""."\t7
t:c3\tskos:broadMatch\ts:c4\tsemapv:ManualMappingCuration\t\tturned\t
"""


def test_the_later_verdict_outlasts_a_round_with_an_earlier_download(page, tmp_path):
    show(page, tmp_path)
    press(page, "a a")
    first = download(page, tmp_path)
    press(page, "Home r c")
    show(page, tmp_path, input_alignment=first)
    assert stated(download(page, tmp_path)) == ["c1 != c1"]
    assert page.inner_text("#disputed") == "This browser and the input file differ on 2 decisions."
    show(page, tmp_path, input_alignment=download(page, tmp_path))
    assert (page.inner_text("#progress"), page.is_visible("#dispute")) == ("0 accepted, 1 rejected", False)


STEPS = st.one_of(
    st.tuples(st.sampled_from(["Home", "End"]), st.sampled_from("arbc")),
    st.just("download"),
    st.integers(0, 3),
)


@settings(max_examples=3)
@given(steps=st.lists(STEPS, min_size=8, max_size=14))
def test_the_last_verdict_holds_whichever_download_comes_back(page, tmp_path, steps):
    show(page, tmp_path)
    page.evaluate("localStorage.clear()")
    page.reload()
    inputs, expected = [()], {}
    for step in steps:
        match step:
            case (place, key):
                press(page, f"{place} {key}")
                name = "c1" if place == "Home" else "c0"
                expected[name] = {"a": "=", "r": "!=", "b": "<"}.get(key)
            case "download":
                inputs.append(download(page, tmp_path))
            case number:
                show(page, tmp_path, input_alignment=inputs[-number % len(inputs)])
    assert stated(download(page, tmp_path)) == sorted(
        f"{name} {relation} {name}" for name, relation in expected.items() if relation
    )


def test_two_rounds_in_two_tabs_agree(page, tmp_path):
    show(page, tmp_path)
    press(page, "a")
    later = page.context.new_page()
    show(later, tmp_path, "later.html", input_alignment=download(page, tmp_path))
    for tab, keys, progress in (
        (later, "Home r", "0 accepted, 1 rejected"),
        (page, "a", "1 accepted, 1 rejected"),
        (page, "Home a", "2 accepted, 0 rejected"),
        (later, "Home c", "1 accepted, 0 rejected"),
    ):
        press(tab, keys)
        for each in (page, later):
            expect(each.locator("#progress")).to_have_text(progress)
    assert stated(download(page, tmp_path)) == stated(download(later, tmp_path)) == ["c2 = c2"]


def test_edits_by_hand_hold_and_so_does_what_was_not_downloaded(page, tmp_path):
    show(page, tmp_path)
    press(page, "a a")
    path = download(page, tmp_path)
    press(page, "r")
    assert page.inner_text("#status") == "1 not yet downloaded"
    delete_rows(path, "viola")
    path.write_text(path.read_text().replace("skos:exactMatch", "skos:broadMatch"))
    show(page, tmp_path, input_alignment=path)
    assert not page.is_visible("#dispute")
    assert stated(download(page, tmp_path)) == ["c0 != c0", "c2 < c2"]


def test_a_row_can_be_deleted_after_it_was_changed_and_changed_back(page, tmp_path):
    path = tmp_path / "given.sssom.tsv"
    path.write_text(HEADER + curated_row("c1", "c1") + curated_row("c2", "c2"))
    show(page, tmp_path, input_alignment=path)
    press(page, "r u")
    delete_rows(path, "c1")
    show(page, tmp_path, input_alignment=path)
    assert stated(download(page, tmp_path)) == ["c2 = c2"]


@pytest.mark.parametrize(
    ("choice", "expected"), [("browser", ["c1 = c1", "c2 = c2"]), ("file", ["c2 != c2"])]
)
def test_the_curator_settles_what_a_file_from_elsewhere_disputes(page, tmp_path, choice, expected):
    show(page, tmp_path)
    press(page, "a a d")
    path = tmp_path / "theirs.sssom.tsv"
    path.write_text(
        "#mapping_set_id: https://example.org/theirs\n" + HEADER + curated_row("c2", "c2", modifier="Not")
    )
    show(page, tmp_path, input_alignment=path)
    page.click("#show-disputes")
    assert listed(page) == ["cello", "viola"]
    assert page.inner_text(".conflict") == "The input file has: wrong. This browser has: exact."
    page.click(f"#keep-{choice}")
    page.reload()
    assert not page.is_visible("#dispute")
    assert stated(download(page, tmp_path)) == expected


def test_unrelated_files_with_the_same_iris_share_nothing(page, tmp_path):
    show(page, tmp_path, header="")
    press(page, "a")
    show(page, tmp_path, header="", labels=("oak", "elm", "ash", "fir", "yew"))
    assert stated(download(page, tmp_path)) == []
    press(page, "r")
    show(page, tmp_path, header="")
    assert stated(download(page, tmp_path)) == ["c1 = c1"]


def test_no_match_in_one_ontology_says_nothing_of_another(page, tmp_path):
    show(page, tmp_path)
    press(page, "x")
    other = write_turtle(tmp_path / "u.ttl", ':oak a owl:Class ; rdfs:label "oak tree" .')
    open_report(page, matcher.match(tmp_path / "s.ttl", other), tmp_path / "other.html")
    assert stated(download(page, tmp_path)) == []
    show(page, tmp_path, labels=(*LABELS, "harp"))
    assert stated(download(page, tmp_path)) == ["c1 = -"]


def test_an_output_does_not_pass_for_the_download_that_led_to_it(page, tmp_path):
    show(page, tmp_path)
    press(page, "a r")
    result = show(page, tmp_path, mappings=[(1, 1)], input_alignment=download(page, tmp_path))
    result.write(tmp_path / "output.sssom.tsv")
    show(page, tmp_path, input_alignment=tmp_path / "output.sssom.tsv")
    assert stated(download(page, tmp_path)) == ["c1 = c1", "c2 != c2"]


def test_a_new_version_with_a_dated_iri_and_new_names_keeps_the_decisions(page, tmp_path):
    show(page, tmp_path, header="<http://example.org/2025/s> a owl:Ontology .")
    press(page, "a r")
    labels = (LABELS[0], "alto", *LABELS[2:], "harp")
    show(page, tmp_path, header="<http://example.org/2026/s> a owl:Ontology .", labels=labels)
    assert stated(download(page, tmp_path)) == ["c1 = c1", "c2 != c2"]


@pytest.mark.parametrize("way", ["input", "load"])
def test_authors_comments_licence_and_creators_are_carried_on(page, tmp_path, way):
    path = tmp_path / "annotated.sssom.tsv"
    path.write_text(ANNOTATED)
    show(page, tmp_path, **({"input_alignment": path} if way == "input" else {}))
    if way == "load":
        assert load(page, path) == "Loaded 2 rows from annotated.sssom.tsv."
        page.reload()
    press(page, "r")
    before, after = Alignment.read(path), Alignment.read(download(page, tmp_path))
    assert after.correspondences[:2] == before.correspondences
    assert after.metadata.items() >= before.metadata.items()
    open_list(page, "Decided")
    assert listed(page, column=1) == ["> narrower", "✗ rejected", "✓ accepted"]
    assert page.input_value("#comment") == "turned"


def _as_spreadsheet(text, separator):
    saved = io.StringIO()
    rows = [row + [""] * (7 - len(row)) for row in csv.reader(text.splitlines(), delimiter="\t")]
    csv.writer(saved, delimiter=separator).writerows([["Our decisions"], *rows, [""] * 7])
    return "\ufeff" + saved.getvalue().replace("subject_id", "Subject_ID")


@pytest.mark.parametrize(("separator", "encoding"), [("\t", "utf-16-le"), (",", "utf-8"), (";", "utf-8")])
def test_a_file_that_a_spreadsheet_saved_loads_the_same(page, tmp_path, separator, encoding):
    clean, saved = tmp_path / "clean.sssom.tsv", tmp_path / "saved.csv"
    clean.write_text(ANNOTATED)
    saved.write_bytes(_as_spreadsheet(ANNOTATED, separator).encode(encoding))
    show(page, tmp_path)
    load(page, saved)
    before, after = Alignment.read(clean), Alignment.read(download(page, tmp_path))
    assert after.correspondences == before.correspondences
    assert after.metadata.items() >= before.metadata.items()


def test_a_bad_file_is_refused_and_a_load_can_be_undone(page, tmp_path):
    show(page, tmp_path)
    press(page, "a")
    path = tmp_path / "other.tsv"
    for content, cause in (
        (b"<rdf:RDF/>", "no column is titled subject_id"),
        (f"#é\n{HEADER}".encode("cp1252"), "not UTF-8"),
        (
            HEADER + curated_row("c1", "c1").replace("t:", "u:"),
            "line 5: the curie_map lacks the prefix of u:c1",
        ),
        (HEADER + curated_row("c1", "c1", "skos:exactMach"), "“skos:exactMach”"),
        (HEADER + curated_row("c1", "c1", modifier="No"), "“No” is unknown"),
        (HEADER + curated_row("oak", "elm"), "none of its rows is about these two"),
    ):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert cause in load(page, path)
    path.write_text(HEADER + curated_row("c1", "c1", modifier="Not") + curated_row("c2", "c2"))
    assert load(page, path) == "Loaded 2 rows from other.tsv, and changed 1 earlier verdict."
    press(page, "u")
    assert stated(download(page, tmp_path)) == ["c1 = c1"]


def test_an_earlier_output_is_given_and_not_accepted_until_a_curator_accepts_it(page, tmp_path):
    show(page, tmp_path).write(tmp_path / "first.sssom.tsv")
    show(page, tmp_path, input_alignment=tmp_path / "first.sssom.tsv")
    assert (page.inner_text("#progress"), listed(page, column=1)) == ("0 accepted, 0 rejected", ["given"] * 3)
    press(page, "a c")
    rows = {cell.source_label: cell for cell in Alignment.read(download(page, tmp_path))}
    assert (rows["viola"].justification, rows["viola"].confidence) == ("ManualMappingCuration", 1)
    assert (rows["cello"].justification, rows["cello"].confidence) == ("LexicalMatching", 0.8)


ODD_TEXT = st.text("ab é/#:'\"=,;\\{}|\t\n", max_size=8)


@settings(max_examples=4)
@example(rows=[("a, b", "x: {y} #z", "=1\n2")])
@given(rows=st.lists(st.tuples(ODD_TEXT, ODD_TEXT, ODD_TEXT), min_size=1, max_size=6))
def test_any_input_comes_back_as_it_went_in(page, tmp_path, rows):
    cells = [
        Correspondence(f"http://example.org/{number}/{source!r}", f"urn:{target!r}x", "!=").with_slots(
            comment=comment
        )
        for number, (source, target, comment) in enumerate(rows)
    ]
    path = tmp_path / "odd.sssom.tsv"
    Alignment(
        (Correspondence(S + "c0", T + "c0"), *cells, Correspondence("", T + "c1", source_label="text"))
    ).write(path)
    show(page, tmp_path, input_alignment=path)
    assert Alignment.read(download(page, tmp_path)).correspondences == Alignment.read(path).correspondences


def _released_storage(page):
    items = json.loads((RELEASED / "local_storage.json").read_text())
    page.evaluate("items => Object.entries(items).forEach(item => localStorage.setItem(...item))", items)
    page.reload()


def _example_with(decisions):
    return matcher.match(EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl", input_alignment=decisions)


def test_the_first_release_s_download_and_browser_storage_open_whole(page, tmp_path):
    first, second = RELEASED / "round1.sssom.tsv", RELEASED / "round2.sssom.tsv"
    open_report(page, _example_with(first), tmp_path / "report.html")
    assert Alignment.read(download(page, tmp_path)).correspondences == Alignment.read(first).correspondences
    _released_storage(page)
    assert sorted(Alignment.read(download(page, tmp_path))) == sorted(Alignment.read(second))


def test_the_first_release_s_browser_storage_needs_no_file_and_yields_to_new_verdicts(page, tmp_path):
    open_report(page, _example_with(()), tmp_path / "report.html")
    _released_storage(page)
    assert page.inner_text("#progress") == "3 accepted, 3 rejected"
    open_list(page, "Decided")
    press(page, "a c")
    page.reload()
    assert page.inner_text("#progress") == "3 accepted, 2 rejected"


FILL_STORAGE = """for (let size = 1 << 22, n = 0; size; )
    try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }"""


@pytest.mark.parametrize("fault", [FILL_STORAGE, BLOCK_STORAGE], ids=["full", "blocked"])
def test_storage_that_fails_is_announced_and_loses_no_decision(page, tmp_path, fault):
    page.add_init_script(fault)
    show(page, tmp_path)
    press(page, "a r")
    assert "cannot store your decisions" in page.inner_text("#warning")
    assert page.locator("#rows .unconfirmed").count() == 2
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    assert stated(download(page, tmp_path)) == ["c1 = c1", "c2 != c2"]
