"""The default method through the API, on small ontologies."""

import logging
import pickle
import random

import pytest

import matcher
from matcher.alignment.ranking_files import Query
from matcher.embedding import encoder
from matcher.ontology.model import local_name
from tests.support import EXAMPLES, needs_shared, task_files, write_turtle

SOURCE, TARGET, REFERENCE = (EXAMPLES / name for name in ("museum.ttl", "shop.owl", "reference.sssom.tsv"))


def classes(**labels):
    return "".join(f':{name}_0 a owl:Class ; rdfs:label "{label}" .\n' for name, label in labels.items())


def found(alignment):
    return {(local_name(cell.source), local_name(cell.target)) for cell in alignment}


@pytest.fixture
def run(tmp_path):
    def match(source, target, **options):
        files = write_turtle(tmp_path / "s.ttl", source), write_turtle(tmp_path / "t.ttl", target)
        return {
            tuple(name.removesuffix("_0") for name in pair)
            for pair in found(matcher.match(*files, **options))
        }

    return match


def test_the_extension_beats_its_base():
    base, default = (
        matcher.evaluate(matcher.match(SOURCE, TARGET, method=m), REFERENCE) for m in ("base", "default")
    )
    assert default.f1 > base.f1
    assert default.precision > 0.8


def test_swapping_the_sides_swaps_the_mappings():
    assert found(matcher.match(SOURCE, TARGET)) == {
        pair[::-1] for pair in found(matcher.match(TARGET, SOURCE))
    }


def test_a_result_can_be_pickled_and_still_explains():
    result = matcher.match(SOURCE, TARGET)
    copy, cell = pickle.loads(pickle.dumps(result)), next(iter(result))
    assert copy.to_bytes() == result.to_bytes()
    assert copy.explain(cell.source, cell.target) == result.explain(cell.source, cell.target)


@pytest.mark.parametrize(
    "citation", ["PMID:1234", "doi:10.1000/182", "ISBN:0387", "https://example.org/page_7"]
)
def test_a_shared_citation_is_no_evidence_but_a_shared_identifier_is(tmp_path, citation):
    def confidence(reference):
        note = f':a_0 oio:hasDbXref "{reference}" .' if reference else ""
        sides = {"s": classes(a="steam boiler"), "t": classes(a="steam generator")}
        files = (write_turtle(tmp_path / f"{side}.ttl", FILLER + body + note) for side, body in sides.items())
        return matcher.match(*files).explain(*(f"http://example.org/{side}#a_0" for side in sides)).confidence

    assert confidence(citation) == confidence("") < confidence("MESH:D1")


def test_a_number_matches_its_numeral_and_no_other(run):
    source = classes(two="pressure valve type 2", four="pressure valve type 4")
    target = classes(ii="type II pressure valve", iii="type III pressure valve")
    assert run(source, target) == {("two", "ii")}


FILLER = classes(
    **{
        name: name
        for name in ["pump", "valve", "tank", "pipe", "hose", "tap", "drain", "filter", "boiler", "meter"]
    }
)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("dose 0.5 mg", "dose 5 mg"),
        ("age < 18", "age > 18"),
        ("ferrous metal", "non-ferrous metal"),
        ("organic acid", "inorganic acid"),
        ("upper deck", "lower deck"),
        ("analogue to digital converter", "digital to analogue converter"),
    ],
)
def test_opposites_are_not_mapped_even_when_all_else_is(run, first, second):
    assert ("a", "a") not in run(FILLER + classes(a=first), FILLER + classes(a=second))


def test_a_property_is_not_its_inverse(run):
    person = ":Person a owl:Class . :{} a owl:ObjectProperty ; rdfs:domain :Person ; rdfs:range :Person ."
    assert run(person.format("hasParent"), person.format("isParentOf")) == {("Person", "Person")}


@needs_shared
def test_a_copy_under_other_iris_is_mapped_name_for_name(tmp_path):
    original, copy = task_files("conference/cmt-conference")[1], tmp_path / "copy.owl"
    copy.write_bytes(original.read_bytes().replace(b"http://conference", b"http://copy"))
    pairs = found(matcher.match(original, copy))
    assert len(pairs) > 100
    assert all(first == second for first, second in pairs)


def test_without_any_seed_meaning_still_finds_partners(run):
    source = classes(car="automobile", bike="bicycle", soup="onion soup")
    assert run(source, classes(car="car", bike="bike", law="tax law")) == {("car", "car"), ("bike", "bike")}


def test_unrelated_ontologies_give_nothing_and_say_why(tmp_path):
    files = [write_turtle(tmp_path / f"{text}.ttl", classes(only=text)) for text in ("granite", "symphony")]
    result = matcher.match(*files)
    assert len(result) == 0
    assert "No mappings" in result.summary


def test_an_ontology_of_obsolete_entities_is_an_error(run):
    with pytest.raises(matcher.InputError, match=r"s\.ttl.*deprecated"):
        run(classes(old="pump") + ":old_0 owl:deprecated true .", classes(pump="pump"))


def test_parents_decide_between_namesakes(run):
    both = classes(animal="animal", device="computer device", pet="mouse", pointer="mouse")
    both += ":pet_0 rdfs:subClassOf :animal_0 . :pointer_0 rdfs:subClassOf :device_0 ."
    assert run(both, both) == {(name, name) for name in ("animal", "device", "pet", "pointer")}


def test_instances_are_evidence_for_their_classes(run):
    towns = "".join(f":{town} a :place_0 .\n" for town in ("Lisbon", "Porto", "Madrid", "Seville", "Lyon"))
    source, target = classes(place="municipality"), classes(place="populated place")
    assert run(source, target) == set()
    assert run(source + towns, target + towns, entities="classes") == {("place", "place")}


def test_a_concept_matches_a_class_but_a_property_does_not(run):
    source = ':a_0 a skos:Concept ; skos:prefLabel "Harbours"@en .'
    source += ':p_0 a owl:ObjectProperty ; rdfs:label "pilot" .'
    assert run(source, classes(a="harbour", p="pilot"), entities="classes") == {("a", "a")}


def test_entities_chooses_the_kinds_of_output(run):
    both = ":Ship a owl:Class . :owner a owl:ObjectProperty ; rdfs:domain :Ship . :Titanic a :Ship ."
    both += ":tonnage a owl:DatatypeProperty ; rdfs:domain :Ship ."
    kinds = {
        "classes": "Ship",
        "object-properties": "owner",
        "data-properties": "tonnage",
        "individuals": "Titanic",
    }
    for kind, name in kinds.items():
        assert run(both, both, entities=[kind]) == {(name, name)}


def test_obsolete_barred_and_shared_entities_stay_out(run):
    shared = '<http://example.org/common#Pipe> a owl:Class ; rdfs:label "pipe" .'
    source = classes(a="pump", b="valve", c="tank") + shared + ":a_0 owl:deprecated true ."
    source += ":b_0 <http://oaei.ontologymatching.org/bio-ml/ann/use_in_alignment> false ."
    assert run(source, classes(a="pump", b="valve", c="tank") + shared) == {("c", "c")}


def test_a_second_partner_needs_a_name_of_its_own_unless_one_to_one(run):
    source = classes(a="sofa") + ':a_0 rdfs:label "couch" .'
    target = classes(sofa="sofa", couch="couch")
    assert run(source, target) == {("a", "sofa"), ("a", "couch")}
    assert len(run(source, target, cardinality="one-to-one")) == 1


def test_a_cross_reference_is_evidence(run):
    target = '<http://purl.obolibrary.org/obo/EX_01> a owl:Class ; rdfs:label "aqua regia" .'
    source = classes(a="royal acid mixture")
    assert run(source, target) == set()
    assert run(source + ':a_0 oio:hasDbXref "EX:01" .', target) == {("a", "EX_01")}


@pytest.mark.parametrize(
    "link", ['oio:hasDbXref "EX:01"', "rdfs:subClassOf <http://purl.obolibrary.org/obo/EX_01>"]
)
def test_a_link_to_a_broader_term_is_no_equivalence(run, link):
    source = FILLER + classes(a="leaf position") + f":a_0 {link} ."
    target = FILLER + '<http://purl.obolibrary.org/obo/EX_01> a owl:Class ; rdfs:label "position" .'
    assert ("a", "EX_01") not in run(source, target) | {pair[::-1] for pair in run(target, source)}


def test_a_background_ontology_joins_names_that_share_nothing(run, tmp_path):
    mediator = write_turtle(tmp_path / "m.ttl", classes(m="zorblat") + ':m_0 oio:hasExactSynonym "quindle" .')
    source, target = classes(a="zorblat", b="pump"), classes(a="quindle", b="pump")
    assert run(source, target) == {("b", "b")}
    assert run(source, target, background=mediator) == {("a", "a"), ("b", "b")}


@pytest.mark.parametrize("method", ["default", "base", "paper"])
def test_known_mappings_are_obeyed(run, tmp_path, method):
    known = tmp_path / "known.sssom.tsv"
    cells = [("a", "b", "="), ("c", "c", "!=")]
    matcher.Alignment(
        tuple(
            matcher.Correspondence(f"http://example.org/s#{s}_0", f"http://example.org/t#{t}_0", r)
            for s, t, r in cells
        )
    ).write(known)
    pairs = run(
        classes(a="granite", c="pump"), classes(b="symphony", c="pump"), input_alignment=known, method=method
    )
    assert ("a", "b") in pairs
    assert ("c", "c") not in pairs


def test_a_base_that_guesses_at_random_does_no_harm(tmp_path):
    source, target = matcher.load(SOURCE), matcher.load(TARGET)
    guesses = zip(source.iris, random.Random(0).sample(target.iris, len(target)), strict=False)
    matcher.Alignment(tuple(matcher.Correspondence(*pair) for pair in guesses)).write(tmp_path / "guess.rdf")
    alone, misled = (
        matcher.match(source, target, base_alignments=files) for files in ([], [tmp_path / "guess.rdf"])
    )
    assert matcher.evaluate(misled, REFERENCE).f1 >= matcher.evaluate(alone, REFERENCE).f1 - 0.03


def test_a_good_base_lifts_the_result():
    alone, helped = (matcher.match(SOURCE, TARGET, base_alignments=files) for files in ([], [REFERENCE]))
    assert matcher.evaluate(helped, REFERENCE).f1 > matcher.evaluate(alone, REFERENCE).f1


def test_different_languages_are_matched(run):
    def tagged(language, words):
        return "".join(
            f':c{n}_0 a owl:Class ; rdfs:label "{w}"@{language} .' for n, w in enumerate(words.split())
        )

    pairs = run(tagged("de", "Hund Wasser Fisch Vogel"), tagged("fr", "chien eau poisson oiseau"))
    assert pairs == {(f"c{n}", f"c{n}") for n in range(4)}


def test_any_sentence_encoder_can_be_named():
    result = matcher.match(SOURCE, TARGET, encoder="sentence-transformers/all-MiniLM-L6-v2")
    assert matcher.evaluate(result, REFERENCE).precision > 0.8


def test_a_folder_that_is_no_encoder_is_an_error(tmp_path):
    with pytest.raises(matcher.InputError, match="cannot load it"):
        matcher.match(SOURCE, TARGET, encoder=str(tmp_path))


def test_without_pretrained_vectors_it_says_so_once_and_goes_on(monkeypatch, caplog):
    def unreachable():
        raise OSError

    monkeypatch.setattr(encoder.minilm, "MiniLm", unreachable)
    encoder.default_encoder.cache_clear()
    try:
        results = [matcher.match(SOURCE, TARGET) for _ in range(2)]
    finally:
        encoder.default_encoder.cache_clear()
    assert [record.levelno for record in caplog.records].count(logging.WARNING) == 1
    assert all("learned from the ontologies" in result.summary for result in results)
    assert matcher.evaluate(results[0], REFERENCE).f1 > 0.5


def test_the_network_learns_a_substitution_from_synonyms(run):
    rng = random.Random(0)
    things = ["".join(rng.choices("bcdfghklmnprstvz", k=7)) for _ in range(200)]
    source = "".join(
        f':a{n}_0 a owl:Class ; rdfs:label "blorp {thing}" ; rdfs:subClassOf :Top .'
        for n, thing in enumerate(things)
    )
    source += "".join(
        f':a{n}_0 oio:hasExactSynonym "quindle {thing}" .' for n, thing in enumerate(things[:150])
    )
    target = "".join(
        f':{word}{n}_0 a owl:Class ; rdfs:label "{word} {thing}" ; rdfs:subClassOf :Root .'
        for n, thing in enumerate(things)
        for word in ("quindle", "aardle")
    )
    assert run(source, target) - {("Top", "Root")} == {(f"a{n}", f"quindle{n}") for n in range(200)}


def test_ranking_puts_the_likeliest_first_and_the_unknown_last(tmp_path, caplog):
    source = write_turtle(tmp_path / "s.ttl", classes(a="sailing boat"))
    target = write_turtle(tmp_path / "t.ttl", classes(a="tax law", b="motor boat", c="sailboat"))
    a, b, c, unknown = (f"http://example.org/t#{name}_0" for name in "abcd")
    queries = tmp_path / "cands.tsv"
    queries.write_text(f"SrcEntity\tTgtCandidates\nhttp://example.org/s#a_0\t{[unknown, a, b, c]}\n")
    assert matcher.rank(source, target, queries) == [Query("http://example.org/s#a_0", (c, b, a, unknown))]
    with queries.open("a") as file:
        file.write(f"http://example.org/s#gone\t{[b, a]}\n")
    assert matcher.rank(source, target, queries)[1] == Query("http://example.org/s#gone", (a, b))
    assert "1 of 2 queries are not ranked" in caplog.text
    assert "1 candidates are ranked last" in caplog.text
    with pytest.raises(matcher.InputError, match="source first"):
        matcher.rank(target, source, queries)
