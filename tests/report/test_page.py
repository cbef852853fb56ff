"""What the review page shows, and what its keys and buttons do, in a real browser."""

import csv

import pytest

import matcher
from matcher import Alignment
from tests.report.cases import LABELS, REPAIRED, S, T, written_match
from tests.report.driving import download, listed, on_show, open_list, open_report, press, show, stated
from tests.support import EXAMPLES

PHONE = {"width": 390, "height": 780}


@pytest.fixture(scope="module")
def example():
    return matcher.match(EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl")


def test_lists_and_sorting(page, tmp_path):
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
    assert REPAIRED in page.inner_text("#reason").lower()
    press(page, "ArrowRight")
    assert listed(page) == ["recorder", "güiro"]
    open_list(page, "Mappings")
    page.get_by_title("0.80 to 0.85: 1 mapped, 0 left out").click()
    assert listed(page) == ["cello"]


def test_the_search_reaches_beyond_the_open_list(page, tmp_path):
    show(page, tmp_path)
    press(page, "/ f i d d Enter")
    assert listed(page) == ["violin"]
    page.fill("#search", "GUIR")
    assert listed(page) == ["güiro", "güiro", "best: güiro"]
    assert page.inner_text("#views [name='Near misses']") == "Near misses 1"
    page.fill("#search", "")
    assert listed(page) == ["viola", "cello", "violin"]
    assert page.inner_text("#progress") == "0 accepted, 0 rejected"


def test_an_unmapped_entity_says_why_and_gets_a_partner_by_search(page, tmp_path):
    show(page, tmp_path)
    open_list(page, "Unmapped in source")
    assert listed(page) == ["bow", "güiro", "played with", "recorder", "strings"]
    assert page.inner_text("#reason") == "No candidate was found in the target."
    press(page, "a j")
    assert "“güiro”, was left out: its confidence is below the threshold" in page.inner_text("#reason")
    press(page, "k f")
    page.keyboard.type("viol")
    assert page.locator("#found b").all_text_contents() == ["viola", "violin"]
    press(page, "ArrowDown Enter")
    assert on_show(page) == ["bow", "violin"]
    assert "Accepting may displace violin ↔ violin" in page.inner_text(".conflict")
    press(page, "a")
    assert listed(page, column=3)[0] == "✓ violin"
    assert stated(download(page, tmp_path)) == ["x = c0"]


def test_unmapped_entities_can_be_ordered_by_their_best_candidate(page, tmp_path):
    show(page, tmp_path)
    open_list(page, "Unmapped in source")
    page.dblclick("[data-sort=confidence]")
    assert listed(page, column=3)[:3] == ["best: recorder", "best: güiro", "no candidate"]
    assert listed(page, column=4)[:3] == ["0.90", "0.40", "–"]


def test_an_entity_outside_the_scope_says_so(page, tmp_path):
    show(page, tmp_path, source_branch=[S + "c0", S + "c1", S + "c2"])
    open_list(page, "Unmapped in source")
    assert page.inner_text("#reason") == "It is outside the prefixes and branches asked for."


def test_the_page_shows_what_explain_returns(page, tmp_path):
    found = show(page, tmp_path).explain(S + "c0", T + "c0")
    press(page, "End")
    text = page.text_content("#detail")
    for words in (found.reason.capitalize(), found.source.definition, "fiddle", "strings", "played with"):
        assert words in text
    assert "Base other was sure of it" in text
    assert page.locator(".evidence span").all_text_contents()[::3] == ["names", "parents"]
    assert page.locator(".evidence .number").all_text_contents() == ["+1.80", "−3.00"]
    runners_up = [f"{cell.confidence:.2f}" for cell in found.runners_up]
    assert page.locator(".runner .number").all_text_contents() == runners_up


def test_keys_decide(page, tmp_path):
    show(page, tmp_path)
    press(page, "1 a r")  # Viola's runner-up, and then viola itself.
    press(page, "r u a")  # Cello, with second thoughts.
    press(page, "a c Alt+r Home n")  # Violin stays open.
    assert page.inner_text("#count") == "3 of 3"
    assert page.inner_text("#progress") == "2 accepted, 1 rejected"
    assert stated(download(page, tmp_path)) == ["c1 != c1", "c1 = c0", "c2 = c2"]


def test_each_verdict_is_valid_sssom_with_its_author_and_comment(page, tmp_path):
    sssom = pytest.importorskip("sssom_pydantic")
    show(page, tmp_path)
    page.fill("#author", "Ada, the curator")
    press(page, "Enter m")
    page.keyboard.type('="before"; a')
    press(page, "Enter b s l")
    page.fill("#comment", "after")
    page.fill("#author", "0000-0002-1825-0097")
    open_list(page, "Near misses")
    press(page, "r a")
    open_list(page, "Unmapped in target")
    press(page, "End x")
    path = download(page, tmp_path)
    assert stated(path) == ["- = c3", "c0 ~ c0", "c1 < c1", "c2 > c2", "c3 != c3", "c4 = c4"]
    rows = {cell.target.removeprefix(T): cell for cell in Alignment.read(path)}
    assert (rows["c1"].slot("comment"), rows["c0"].slot("comment")) == ('="before"; a', "after")
    assert rows["c1"].slot("author_label") == "Ada, the curator"
    assert rows["c4"].slot("author_id") == "https://orcid.org/0000-0002-1825-0097"
    mappings = sssom.read(path)[0]
    predicates = ["broadMatch", "narrowMatch", "closeMatch", *["exactMatch"] * 3]
    assert [each.predicate.identifier for each in mappings] == predicates
    assert {each.justification.identifier for each in mappings} == {"ManualMappingCuration"}


def test_no_match_and_an_accepted_partner_exclude_each_other(page, tmp_path):
    show(page, tmp_path)
    press(page, "a k x")
    assert "That cleared the verdict on viola ↔ viola" in page.inner_text("#news")
    assert stated(download(page, tmp_path)) == ["c1 = -"]
    press(page, "Home a")
    assert stated(download(page, tmp_path)) == ["c1 = c1"]
    press(page, "u")
    assert stated(download(page, tmp_path)) == ["c1 = -"]


@pytest.mark.parametrize(("button", "relation"), [("Accept all", "="), ("Reject all", "!=")])
def test_a_filtered_group_is_decided_at_once_and_undone_at_once(page, tmp_path, button, relation):
    show(page, tmp_path, mappings=[(0, 0), (1, 1), (2, 2), (4, 4)])
    press(page, "End r")
    page.fill("#low", "0.7")
    page.click("#decide-all")
    assert page.inner_text("#group-title") == "2 undecided pairs in “Mappings” that pass the filter"
    page.get_by_role("button", name=button).click()
    assert stated(download(page, tmp_path)) == ["c0 != c0", f"c1 {relation} c1", f"c2 {relation} c2"]
    press(page, "u")
    assert stated(download(page, tmp_path)) == ["c0 != c0"]


def test_a_pair_that_is_proposed_as_broader_is_accepted_as_that(page, tmp_path):
    show(page, tmp_path, mappings=[(0, 0)], broader=[(1, 1), (2, 2), (4, 4)])
    assert page.inner_text("#heading") == "The target is broader"
    assert page.inner_text("#verdicts .proposed") == "Broader a"
    press(page, "a e g")
    page.get_by_role("button", name="Accept all").click()
    assert stated(download(page, tmp_path)) == ["c0 = c0", "c1 = c1", "c2 < c2", "c4 < c4"]


def test_a_double_click_or_a_held_key_decides_one_pair(page, tmp_path):
    show(page, tmp_path)
    page.locator("#verdicts").get_by_role("button", name="Accept").dblclick()
    assert page.inner_text("#progress") == "1 accepted, 0 rejected"
    for key in ("Enter", "r"):
        for _ in range(3):
            page.keyboard.down(key)
        page.keyboard.up(key)
    assert stated(download(page, tmp_path)) == ["c0 != c0", "c1 = c1", "c2 = c2"]


def test_the_focus_survives_enter_on_a_button(page, tmp_path):
    show(page, tmp_path)
    page.focus("#verdicts [data-verdict=wrong]")
    press(page, "Enter Enter")
    assert page.inner_text("#progress") == "0 accepted, 2 rejected"
    for button in (".runner", "#back", "#histogram [tabindex='0']", "#undo", "#undo"):
        page.locator(button).first.focus()
        press(page, "Enter")
        assert page.locator(":focus").is_visible()


def test_the_decided_list_follows_each_decision(page, tmp_path):
    show(page, tmp_path)
    press(page, "a a")
    open_list(page, "Decided")
    press(page, "c")
    assert (listed(page), page.inner_text("#count")) == (["viola"], "1 of 1")
    assert page.inner_text("#views [name=Decided]") == "Decided 1"
    press(page, "u")
    assert (listed(page), page.inner_text("#count")) == (["cello", "viola"], "1 of 2")


def test_both_hierarchies_are_shown_with_their_mapped_neighbours(page, tmp_path, example):
    open_report(page, example, tmp_path / "report.html")
    page.fill("#search", "violoncello")
    source, target = (tree.locator("li").all_text_contents() for tree in page.locator(".tree").all())
    assert source.index("musical instrument ⇔ Musical instruments") < source.index("violoncello")
    assert target.index("Musical instruments ⇔ musical instrument") < target.index("Cellos")
    page.get_by_title("violin ↔ Violins").first.click()
    assert on_show(page) == ["violin", "Violins"]


def test_a_nameless_individual_is_shown_and_found_by_its_values_and_neighbours(page, tmp_path):
    header = """:shops a owl:Class . :places a owl:Class . :on a owl:ObjectProperty .
        :shop a :shops ; rdfs:label "Harp House" ; :on :p17 .
        :p17 a :places ; :city "Leeds" ; :street "4 Mill Lane" ; :zip "LS1" . :p18 a :places ."""
    show(page, tmp_path, header=header)
    open_list(page, "Unmapped in source")
    page.fill("#search", "ls1")
    assert on_show(page) == ["Leeds, 4 Mill Lane"]
    assert page.locator(".neighbour").all_text_contents() == ["places", "Harp House"]
    press(page, "Enter x")
    assert [cell.source_label for cell in Alignment.read(download(page, tmp_path))] == ["p17"]


def test_a_conflict_names_the_class_and_the_mappings_before_accepting(page, tmp_path, example):
    open_report(page, example, tmp_path / "report.html")
    assert not page.locator(".conflict").count()
    open_list(page, "Unmapped in source")
    page.fill("#search", "recorder")
    press(page, "Enter f Enter")
    assert on_show(page) == ["recorder", "Recorders"]
    text = page.inner_text(".conflict")
    assert text.startswith("Accepting would make “recorder” unsatisfiable, by putting it under both ")
    assert "“Musical instruments” and “Studio gear”, which are disjoint" in text
    assert text.count("Accepting would make") == 1
    involved = page.locator(".conflict button").all_text_contents()
    assert involved
    assert set(involved) <= {f"{cell.source_label} ↔ {cell.target_label}" for cell in example}


def test_a_rejected_pair_keeps_its_evidence(page, tmp_path, example):
    open_report(page, example, tmp_path / "report.html")
    rejected = on_show(page)
    press(page, "r")
    again = matcher.match(
        EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl", input_alignment=download(page, tmp_path)
    )
    open_report(page, again, tmp_path / "report.html")
    open_list(page, "Decided")
    assert (on_show(page), page.inner_text("#heading")) == (rejected, "Left out")
    assert page.locator(".evidence .number").count() > 2


@pytest.mark.parametrize("size", [PHONE, {"width": 920, "height": 600}])
def test_the_pair_and_its_buttons_are_on_the_screen_and_no_number_wraps(page, tmp_path, size):
    page.set_viewport_size(size)
    show(page, tmp_path, weight=40)
    press(page, "b")
    page.click("#row-2")
    for part in [*page.locator("#verdicts button, #facts h2, #row-2, #undo, #progress").all()]:
        box = part.bounding_box()
        assert 0 <= box["x"] <= size["width"] - box["width"]
        assert 0 <= box["y"] <= size["height"] - box["height"]
    wide, narrow = page.locator(".evidence .number").all()
    assert wide.text_content() == "+18.00"
    assert wide.bounding_box()["height"] == narrow.bounding_box()["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_reports_on_files_of_the_same_names_can_be_told_apart(page, tmp_path):
    seen = []
    for case in ({}, {"labels": ("a", *LABELS[1:])}, {"mappings": [(0, 0)]}):
        show(page, tmp_path, **case)
        seen.append((page.title(), page.inner_text("#identity").split(" · ")[0]))
    assert [len(set(texts)) for texts in zip(*seen, strict=True)] == [3, 3]


def test_labels_stay_text_on_the_page_and_in_the_download(page, tmp_path):
    labels = ("</script><b>$data</b><!--", '=SUM(1;2) "x"', "'+1,\t2\n3", "d", "e")
    result = show(page, tmp_path, labels=labels)
    assert set(listed(page)) == {cell.source_label for cell in result}
    assert page.locator("#rows b, #facts b").count() == 0
    press(page, "a a a")
    path = download(page, tmp_path)
    assert {cell.source_label for cell in Alignment.read(path)} == {
        " ".join(text.split()) for text in labels[:3]
    }
    cells = [cell for row in csv.reader(path.read_text().splitlines(), delimiter="\t") for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize(("scores", "first"), [([], ["bow"]), ([(4, 4)], ["güiro", "güiro"])])
def test_an_empty_alignment_opens_on_what_there_is(page, tmp_path, scores, first):
    show(page, tmp_path, mappings=[], scores=scores)
    assert page.inner_text("#summary").startswith("No mappings")
    assert on_show(page) == first
    open_list(page, "Mappings")
    press(page, "j n u 1 a x c f")
    assert stated(download(page, tmp_path)) == []


def test_a_long_list_draws_only_the_rows_in_sight(page, tmp_path):
    labels = [f"thing {number}" for number in range(3000)]
    open_report(page, written_match(tmp_path, labels=labels), tmp_path / "long.html")
    open_list(page, "Unmapped in target")
    press(page, "End")
    assert page.inner_text("#count") == "2,997 of 2,997"
    assert len(listed(page)) < 60
    row, box = (page.locator(name).bounding_box() for name in ("#row-2996", "#list"))
    assert box["y"] < row["y"] < box["y"] + box["height"]
