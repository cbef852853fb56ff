import pytest

import matcher
from matcher.ontology.model import local_name
from tests.support import write_turtle

NAMED = ':Heart a owl:Class . :Liver a owl:Class; rdfs:label "liver" .'
NAMELESS = ":C1 a owl:Class . :C2 rdfs:subClassOf :C1 . :p1 a :C1 . :p2 a :C2 ."


def match(folder, source, target, **options):
    paths = write_turtle(folder / "s.ttl", source), write_turtle(folder / "t.ttl", target)
    return matcher.match(*paths, **options)


def pairs(result):
    return {(local_name(cell.source), local_name(cell.target)) for cell in result}


@pytest.mark.parametrize("options", [{}, {"method": "base"}, {"method": "base", "subtasks": 2}], ids=str)
@pytest.mark.parametrize("sides", [(NAMELESS, NAMED), (NAMED, NAMELESS), (NAMELESS, NAMELESS)])
def test_a_side_without_names_gives_no_mappings_and_says_why(sides, options, tmp_path):
    result = match(tmp_path, *sides, **options)
    assert pairs(result) == set()
    assert "left out: 4 with no name but a code" in result.summary
    result.write_report(tmp_path / "report.html")


@pytest.mark.parametrize("target", [NAMELESS, NAMELESS + NAMED])
def test_a_stated_equivalence_needs_no_name(target, tmp_path):
    source = NAMELESS + NAMED + ":C1 owl:equivalentClass <http://example.org/t#C2> ."
    assert {pair for pair in pairs(match(tmp_path, source, target)) if pair[0][0] in "Cp"} == {("C1", "C2")}


def test_the_summary_names_the_properties_and_counts_what_is_left_out(tmp_path):
    source = """:A1 a owl:Class; :Preferred_name "liver"; :synonym "hepar", "jecur" . :A2 a owl:Class .
        :Old a owl:Class; owl:deprecated true . <http://example.org/t#Liver> a owl:Class ."""
    result = match(tmp_path, source, NAMED)
    assert pairs(result) == {("A1", "Liver")}
    assert [line for line in result.summary.splitlines() if ".ttl" in line] == [
        "Names in s.ttl: synonym, Preferred_name",
        "Entities of s.ttl left out: 1 retired, 1 with no name but a code, 1 borrowed from elsewhere",
    ]


@pytest.mark.parametrize("entities", ["classes", "individuals"])
def test_an_individual_mapped_to_a_class_is_of_either_kind(entities, tmp_path):
    result = match(
        tmp_path, ":heart a <http://x/Organ> . :liver a <http://x/Organ> .", NAMED, entities=entities
    )
    assert pairs(result) == {("heart", "Heart"), ("liver", "Liver")}
    assert "Individuals of s.ttl compared with classes: 2" in result.summary


@pytest.mark.parametrize("predicate", ["owl:equivalentProperty", "skos:exactMatch"])
def test_a_stated_equivalence_outweighs_unlike_names_and_a_guessed_kind(predicate, tmp_path):
    source = NAMED + f":livesAt a owl:DatatypeProperty; {predicate} <http://example.org/t#address> ."
    assert ("livesAt", "address") in pairs(match(tmp_path, source, NAMED + ":address a rdf:Property ."))


def test_names_given_to_load_hold_in_subtasks(tmp_path):
    words = "asthma granite violin otter copper harbour tulip glacier compass lantern".split()  # noqa: SIM905
    body = "".join(f':C{n} a owl:Class; :text "{word}" .' for n, word in enumerate(words))
    sides = [matcher.load(write_turtle(tmp_path / f"{side}.ttl", body), labels=["ex:text"]) for side in "st"]
    assert len(matcher.match(*sides, method="base", subtasks=2)) == len(words)


def test_only_a_property_that_neither_side_uses_is_warned_of(tmp_path, caplog):
    match(tmp_path, NAMED + ':Heart :text "cor" .', NAMED, label_properties=["ex:text", "ex:txet"])
    assert [record.args for record in caplog.records if record.levelname == "WARNING"] == [("ex:txet",)]


@pytest.mark.parametrize(("size", "counted"), [(20, False), (21, True)])
def test_a_name_that_would_give_over_400_pairs_is_counted(size, counted, tmp_path):
    crowd = NAMED + "".join(f':X{number} a owl:Class; rdfs:label "other" .' for number in range(size))
    line = "Names in t.ttl left out: 21 that too many entities share, such as 'other'"
    summary = match(tmp_path, crowd, crowd).summary
    assert (line in summary, "too many" in summary) == (counted, counted)
