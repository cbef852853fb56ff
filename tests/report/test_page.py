"""The review page, in a real browser."""

import csv
from itertools import count

import pytest

from matcher import Alignment
from tests.report.cases import REPAIRED, S, T, written_match

DOWNLOADS = count()


def show(page, folder, **case):
    result = written_match(folder, **case)
    result.write_report(folder / "report.html")
    page.goto((folder / "report.html").as_uri())
    return result


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def listed(page):
    return page.locator("#rows .row > :nth-child(2)").all_text_contents()


def download(page, folder):
    path = folder / f"decisions{next(DOWNLOADS)}.sssom.tsv"
    with page.expect_download() as started:
        press(page, "d")
    started.value.save_as(path)
    return path


def decisions(path):
    return {
        (cell.source.removeprefix(S), cell.relation, cell.target.removeprefix(T))
        for cell in Alignment.read(path)
    }


def test_lists_search_and_sorting(page, tmp_path):
    show(page, tmp_path)
    assert listed(page) == ["viola", "cello", "violin"]
    page.click("[data-sort=source]")
    assert listed(page) == ["cello", "viola", "violin"]
    page.click("[data-sort=source]")
    assert listed(page) == ["violin", "viola", "cello"]
    press(page, "ArrowRight")
    assert listed(page) == ["viola"]
    press(page, "ArrowRight")
    assert listed(page) == ["recorder"]
    assert REPAIRED in page.inner_text("#detail").lower()
    press(page, "ArrowRight")
    assert listed(page) == ["recorder", "güiro"]
    press(page, "/ G u i r Enter")
    assert listed(page) == ["güiro"]
    assert page.inner_text("#progress") == "0 accepted, 0 rejected"
    page.fill("#search", "fiddle")
    page.get_by_role("button", name="Mappings").click()
    assert listed(page) == ["violin"]
    page.fill("#search", "")
    page.get_by_title("0.40 to 0.45: 0 mapped, 1 left out").click()
    assert listed(page) == ["güiro"]


def test_the_page_shows_what_explain_returns(page, tmp_path):
    found = show(page, tmp_path).explain(S + "c0", T + "c0")
    press(page, "End")
    text = page.text_content("#detail")
    for words in (
        found.reason.capitalize(),
        found.source.definition,
        "fiddle",
        "strings",
        "played with",
        "was sure of it",
    ):
        assert words in text
    assert page.locator(".evidence span").all_text_contents() == [
        "names",
        "",
        "+1.80",
        "parents",
        "",
        "−3.00",
    ]
    assert page.locator(".runner .number").all_text_contents() == [
        f"{c.confidence:.2f}" for c in found.runners_up
    ]


def test_keys_decide_and_decisions_survive_a_reload(page, tmp_path):
    show(page, tmp_path)
    press(page, "1 a r")  # Viola's runner-up, and then viola itself.
    press(page, "r u a")  # Cello, with second thoughts.
    press(page, "a c Alt+r Home n")  # Violin stays open.
    assert page.inner_text("#count") == "3 of 3"
    page.reload()
    assert page.inner_text("#progress") == "2 accepted, 1 rejected"
    expected = {("c1", "=", "c0"), ("c1", "!=", "c1"), ("c2", "=", "c2")}
    assert decisions(download(page, tmp_path)) == expected


def test_an_outside_validator_accepts_the_download(page, tmp_path):
    sssom = pytest.importorskip("sssom_pydantic")
    show(page, tmp_path)
    page.get_by_role("button", name="Reject").click()
    page.get_by_role("button", name="Accept").click()
    mappings = sssom.read(download(page, tmp_path))[0]
    assert [(m.predicate_modifier, m.justification.identifier) for m in mappings] == [
        ("Not", "ManualMappingCuration"),
        (None, "ManualMappingCuration"),
    ]


def test_the_download_carries_on_the_input_alignment(page, tmp_path):
    given = tmp_path / "given.tsv"
    rows = [f"{T}c0\t{S}c0\t=\t0.75", f"{S}c4\t{T}c0\t!=", f"{S}c1\t{T}c1\t=", f"{S}c2\t{T}c2\t="]
    given.write_text("\n".join([*rows, f"{S}gone\t{T}c1\t!=", f"{S}c3\t{T}c4\t<"]))
    show(page, tmp_path, input_alignment=given)
    press(page, "r c")
    path = download(page, tmp_path)
    kept = {("c0", "=", "c0"), ("c4", "!=", "c0"), ("gone", "!=", "c1"), ("c3", "<", "c4")}
    assert decisions(path) == {*kept, ("c1", "!=", "c1")}
    first = Alignment.read(path).correspondences[0]
    assert (first.confidence, first.justification) == (0.75, "")
    show(page, tmp_path, input_alignment=path)
    assert download(page, tmp_path).read_bytes() == path.read_bytes()


def test_a_new_page_keeps_what_was_not_downloaded_but_a_newer_file_wins(page, tmp_path):
    show(page, tmp_path)
    press(page, "a a")
    given = tmp_path / "edited.tsv"
    given.write_text(f"{S}c2\t{T}c2\t!=\n")
    show(page, tmp_path, input_alignment=given, mappings=[(0, 0)], scores=[(0, 0)])
    assert decisions(download(page, tmp_path)) == {("c1", "=", "c1"), ("c2", "!=", "c2")}
    page.get_by_role("button", name="Decided").click()
    assert listed(page) == ["cello", "viola"]
    press(page, "j")
    assert "earlier run" in page.inner_text("#detail")


def test_two_tabs_share_their_decisions(page, tmp_path):
    show(page, tmp_path)
    other = page.context.new_page()
    other.goto(page.url)
    press(page, "a")
    press(other, "j r")
    for tab in (page, other):
        tab.get_by_text("1 accepted, 1 rejected").wait_for()


def test_a_decision_stored_in_the_first_format_is_read(page, tmp_path):
    show(page, tmp_path)
    key = f'twinmap:1:urn:uuid:a7d4bcbf-0c52-531d-9179-893e44fe26b7:["{S}c0","{T}c0"]'
    value = '{"source_label":"violin","target_label":"violin","relation":"!=","replaces":""}'
    page.evaluate("item => localStorage.setItem(...item)", [key, value])
    page.reload()
    assert decisions(download(page, tmp_path)) == {("c0", "!=", "c0")}


def test_full_storage_is_announced_and_loses_no_decision(page, tmp_path):
    show(page, tmp_path)
    page.evaluate(
        """for (let size = 1 << 22, n = 0; size; )
               try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }"""
    )
    press(page, "a")
    assert page.is_visible("#warning")
    assert decisions(download(page, tmp_path)) == {("c1", "=", "c1")}


def test_labels_stay_text_on_the_page_and_in_the_download(page, tmp_path):
    labels = ("</script><b>$data</b><!--", '=SUM(1;2) "x"', "'+1,\t2\n3", "d", "e")
    result = show(page, tmp_path, labels=labels)
    assert set(listed(page)) == {cell.source_label for cell in result}
    assert page.locator("#rows b, #detail h2 b").count() == 0
    press(page, "a a a")
    path = download(page, tmp_path)
    assert [cell.source_label for cell in Alignment.read(path)] == [
        " ".join(text.split()) for text in labels[:3]
    ]
    cells = [cell for row in csv.reader(path.read_text().splitlines(), delimiter="\t") for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize(("scores", "expected"), [([], []), ([(4, 4)], ["güiro"])])
def test_an_empty_alignment_opens_on_its_near_misses(page, tmp_path, scores, expected):
    show(page, tmp_path, mappings=[], scores=scores)
    assert page.inner_text("#summary").startswith("No mappings")
    assert listed(page) == expected
    press(page, "j n u 1 a")
    assert len(decisions(download(page, tmp_path))) == len(expected)


def test_a_long_list_draws_only_the_rows_in_sight(page, tmp_path):
    from benchmarks.report import generated_match

    generated_match(3000).write_report(tmp_path / "long.html")
    page.goto((tmp_path / "long.html").as_uri())
    press(page, "End")
    assert page.inner_text("#count") == "3,000 of 3,000"
    assert len(listed(page)) < 60
    row, box = (page.locator(name).bounding_box() for name in ("#row-2999", "#list"))
    assert box["y"] < row["y"] < box["y"] + box["height"]
