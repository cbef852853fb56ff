"""Broader and narrower mappings."""

import pytest

import matcher
from matcher.cli import main
from matcher.pipeline import prepare
from tests.report.driving import download, open_list, open_report, press
from tests.support import EXAMPLES, write_obo, write_turtle

OBO = "http://purl.obolibrary.org/obo/"
SHOP = {
    "SHOP:1": "food",
    "SHOP:2": "goat cheese",
    "SHOP:3": "bread\nis_a: SHOP:1",
    "SHOP:4": "baguette\nis_a: SHOP:3",
    "SHOP:5": "fruit\nis_a: SHOP:1",
    "SHOP:6": "apple\nis_a: SHOP:5",
    "SHOP:8": "cheese\nis_a: SHOP:1",
}
FOODS = {
    "FOOD:1": "food",
    "FOOD:2": "cheese\nis_a: FOOD:1",
    "FOOD:3": "bread\nis_a: FOOD:1",
    "FOOD:4": "fruit\nis_a: FOOD:1",
    "FOOD:5": "apple\nis_a: FOOD:4",
    "FOOD:6": "cooking apple\nis_a: FOOD:5",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("relations")
    return write_obo(folder / "shop.obo", SHOP), write_obo(folder / "food.obo", FOODS)


@pytest.fixture(scope="module")
def result(files):
    return matcher.match(*files, relations="all")


def stated(alignment):
    return {f"{cell.source_label} {cell.relation} {cell.target_label}" for cell in alignment}


def test_a_head_noun_or_a_mapped_parent_places_an_entity_on_either_side(result):
    assert {"goat cheese < cheese", "baguette < bread", "apple > cooking apple"} <= stated(result)
    assert "5 equivalent, " in result.summary


def test_the_equivalences_are_those_of_a_plain_match(files, result):
    assert [cell for cell in result if cell.relation == "="] == list(matcher.match(*files))


def test_the_order_of_the_ontologies_does_not_matter(files, result):
    assert stated(cell.inverted() for cell in matcher.match(*files[::-1], relations="all")) == stated(result)


def test_a_placement_is_explained(result):
    explanation = result.explain(OBO + "SHOP_4", OBO + "FOOD_3")
    assert explanation.mapped
    assert str(explanation).startswith("baguette < bread")
    assert explanation.evidence["mapped ancestors and siblings"] > 0


def test_a_curator_has_the_last_word(files):
    rows = [("SHOP_2", "FOOD_1", "<"), ("SHOP_4", "FOOD_3", "!=")]
    known = matcher.Alignment(tuple(matcher.Correspondence(OBO + a, OBO + b, how) for a, b, how in rows))
    found = stated(matcher.match(*files, relations="all", input_alignment=known))
    assert "goat cheese < food" in found
    assert not found & {"goat cheese < cheese", "baguette < bread"}


def test_the_scope_holds_while_ancestors_outside_it_still_count(files, tmp_path):
    options = ["--relations", "all", "--source-branch", "baguette", "--report", tmp_path / "report.html"]
    assert not main(["match", *map(str, [*files, *options, "-o", tmp_path / "out.sssom.tsv"])])
    assert stated(matcher.Alignment.read(tmp_path / "out.sssom.tsv")) == {"baguette < bread"}
    assert "skos:broadMatch" in (tmp_path / "out.sssom.tsv").read_text()


def test_a_second_decision_is_the_same(files):
    prepared = prepare(*files, matcher.Settings(relations="all"))
    first, second = (prepared.decide().selection.related["<"] for _ in range(2))
    assert (first.keys.tolist(), first.score.tolist()) == (second.keys.tolist(), second.score.tolist())


def test_a_property_goes_under_a_plainer_one(tmp_path):
    def properties(name, *labels):
        body = "".join(f":{label} a owl:DatatypeProperty .\n" for label in labels)
        return write_turtle(tmp_path / name, body)

    ours = properties("a.ttl", "grossWeight", "price", "priceType", "isNetWeightOf")
    found = matcher.match(ours, properties("b.ttl", "weight", "price", "color"), relations="all")
    assert stated(cell for cell in found if cell.relation != "=") == {"grossWeight < weight"}


def test_a_modifier_a_negation_or_an_opposite_makes_nothing_broader(tmp_path):
    ours = ["cheese knife", "bread bin", "non-alcoholic beer\nis_a: SHOP:1", "hot soup\nis_a: SHOP:1"]
    theirs = ["alcoholic beer\nis_a: FOOD:1", "cold soup\nis_a: FOOD:1"]
    shop = write_obo(tmp_path / "a.obo", SHOP | {f"SHOP:2{n}": text for n, text in enumerate(ours)})
    foods = write_obo(tmp_path / "b.obo", FOODS | {f"FOOD:2{n}": text for n, text in enumerate(theirs)})
    placed = {row for row in stated(matcher.match(shop, foods, relations="all")) if " < " in row}
    assert placed == {
        "goat cheese < cheese",
        "baguette < bread",
        "non-alcoholic beer < food",
        "hot soup < food",
    }


def test_properties_are_not_placed_for_want_of_anything_better():
    found = matcher.match(EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl", relations="all")
    assert {cell.kind for cell in found if cell.relation != "="} == {"class"}


def test_a_row_that_denies_a_broader_match_is_obeyed(files, tmp_path):
    (tmp_path / "known.sssom.tsv").write_text(
        f"#curie_map:\n#  obo: {OBO}\nsubject_id\tpredicate_id\tpredicate_modifier\tobject_id\n"
        "obo:FOOD_3\tskos:narrowMatch\tNot\tobo:SHOP_4\n"
    )
    found = stated(matcher.match(*files, relations="all", input_alignment=tmp_path / "known.sssom.tsv"))
    assert "goat cheese < cheese" in found
    assert "baguette < bread" not in found


def test_the_page_shows_a_placement_and_a_rejection_removes_it(files, result, page, tmp_path):
    open_report(page, result, tmp_path / "report.html")
    open_list(page, "Mappings")
    assert "narrower" in page.locator("#rows .row", has_text="cooking apple").inner_text()
    row = page.locator("#rows .row", has_text="baguette")
    assert "broader" in row.inner_text()
    row.click()
    press(page, "r")
    again = stated(matcher.match(*files, relations="all", input_alignment=download(page, tmp_path)))
    assert stated(result) - again == {"baguette < bread"}


def test_ontologies_that_are_all_mapped_or_have_nothing_in_common_get_none(files, tmp_path):
    stars = write_obo(tmp_path / "sky.obo", {"SKY:1": "star", "SKY:2": "red giant\nis_a: SKY:1"})
    assert not len(matcher.match(files[0], stars, relations="all"))
    assert {cell.relation for cell in matcher.match(stars, stars, relations="all")} <= {"="}
