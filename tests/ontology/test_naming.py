import pytest

from matcher.ontology.loading import load
from matcher.ontology.model import Kind
from matcher.ontology.vocabulary import CIDOC, MADS, ONTOLEX
from tests.ontology.views import kinds, names

MESH = "@prefix m: <http://id.nlm.nih.gov/mesh/vocab#> ."


@pytest.mark.parametrize(
    ("predicate", "beside_a_label", "alone"),
    [
        ("<http://xmlns.com/foaf/0.1/name>", "EXACT", "LABEL"),
        ("<http://purl.org/dc/elements/1.1/title>", "EXACT", "LABEL"),
        ("<http://purl.obolibrary.org/obo/NCIT_P90>", "EXACT", "EXACT"),
        (":preferred_name", "EXACT", "LABEL"),
        (":Description.term.en-us.preferred", "EXACT", "LABEL"),
        (":Description.term.en-gb.synonym", "EXACT", "EXACT"),
        (":hasScientificName", "EXACT", "LABEL"),
        (":bezeichnung", "EXACT", "LABEL"),
        (":authoritativeLabel", "EXACT", "LABEL"),
        (":preferredNameForTheSubjectHeading", "EXACT", "LABEL"),
        (":variantNameForThePlaceOrGeographicName", "EXACT", "EXACT"),
        (":preferredNameEntityIdForThePerson", None, None),
        (":displayname", "EXACT", "LABEL"),
        (":SHORTNAME", "EXACT", "EXACT"),
        (":nonPreferredTerm", "EXACT", "EXACT"),
        (":IEDB_alternative_term", "EXACT", "EXACT"),
        (":alternative_term_source", None, None),
        (":название", "EXACT", "LABEL"),
        (":P102_has_title", None, "LABEL"),
        (":usedFor", None, None),
        (":filename", None, None),
        (":commonName", "EXACT", "EXACT"),
        (":Eponym", "EXACT", "EXACT"),
        (":ChemicalSynonyms", "EXACT", "EXACT"),
        (":relatedSynonym", "RELATED", "RELATED"),
        (":narrowSynonym", "NARROW", "NARROW"),
        (":abbreviation", "RELATED", "RELATED"),
        (":formerName", "RELATED", "RELATED"),
        (":title", None, "LABEL"),
        (":organName", None, "LABEL"),
        (":authorName", None, None),
        (":firstName", None, None),
        (":synonymSource", None, None),
        (":relatedTerm", None, None),
        (":comment", None, None),
        ("<http://xmlns.com/foaf/0.1/title>", None, None),
    ],
)
def test_a_propertys_name_tells_what_its_values_are(read, predicate, beside_a_label, alone):
    ontology = read(
        f':a a :Organ; rdfs:label "heart"; {predicate} "cor" . :b a :Organ; {predicate} "hepar" .'
    )
    found = {text: kind for kind, _, text in names(ontology)}
    assert (found.get("cor"), found.get("hepar")) == (beside_a_label, alone)


def test_a_propertys_label_tells_it_too_and_may_give_the_language(read):
    ontology = read(':P7 rdfs:label "Synonym (German)" . :A a owl:Class; rdfs:label "heart"; :P7 "Herz" .')
    assert names(ontology) == {("LABEL", "", "heart"), ("EXACT", "de", "Herz")}
    assert "Synonym (German)" in ontology.name_properties.values()


def test_values_that_repeat_the_labels_are_synonyms_unless_they_are_shared_keywords(read):
    pairs = {"heart": "cor", "liver": "hepar", "kidney": "ren"}
    body = "".join(
        f':{a} a owl:Class; rdfs:label "{a}"; :P1 "{a}", "{b}"; :P2 "{a}", "organ", "body" .'
        for a, b in pairs.items()
    )
    assert {text for kind, _, text in names(read(body)) if kind == "EXACT"} == set(pairs.values())


@pytest.mark.parametrize(
    "statement",
    [":label true", ":name 12", ':title "Dr"', ':name "http://x/{n}"', ':name "a", "b", "c", "d"'],
)
def test_values_that_are_no_names_overrule_the_propertys_name(read, statement):
    assert names(read("".join(f":p{n} a :Person; {statement.format(n=n)} ." for n in range(3)))) == set()


def test_a_name_stands_in_for_a_label_that_is_a_code(read):
    ontology = read("".join(f':R{n} a owl:Class; rdfs:label "RID{n}"; :name "{"ab"[n]}" .' for n in range(2)))
    assert [ontology.label(0), ontology.label(1)] == ["a", "b"]


def test_nodes_that_carry_names_are_no_entities(read):
    ontology = read(f"""{MESH} :D1 a m:TopicalDescriptor; rdfs:label "Varicella"; m:preferredConcept :M1;
        m:concept :M2; m:preferredTerm :T1 . :T1 a m:Term; m:prefLabel "Varicella"; m:altLabel "Varicellas" .
        :M1 a m:Concept; m:term :T2; m:narrowerConcept :M2 . :T2 a m:Term; m:prefLabel "Chickenpox" .
        :M2 a m:Concept; rdfs:label "Adult Varicella" .""")
    assert set(kinds(ontology)) == {"D1"}
    assert {(kind, text) for kind, _, text in names(ontology) if text != "Varicella"} == {
        ("EXACT", "Chickenpox"),
        ("EXACT", "Varicellas"),
        ("RELATED", "Adult Varicella"),
    }


def test_a_link_between_things_of_one_type_carries_no_name(read):
    ontology = read(':a a :Word; rdfs:label "big"; :synonym :b . :b a :Word; rdfs:label "large" .')
    assert kinds(ontology) == {"Word": Kind.CLASS, "a": Kind.INDIVIDUAL, "b": Kind.INDIVIDUAL}
    assert len(names(ontology)) == 2


def test_reading_again_adds_to_what_was_said_before(read):
    first = read(
        '<http://x> a owl:Ontology . :A a owl:Class; :p "a"; :q "b" .', synonyms=["p"], language="de"
    )
    second = load(first, labels=["q"])
    assert (names(second), second.iri) == ({("EXACT", "de", "a"), ("LABEL", "de", "b")}, "http://x")
    assert load(second, labels=["q"]) is second


@pytest.mark.parametrize(
    "statement",
    [
        'rdfs:label "salt & pepper@en"^^rdf:PlainLiteral',
        'rdfs:label "salt & pepper@"^^rdf:PlainLiteral',
        'rdfs:label "<b>salt</b> &amp; pepper"^^rdf:HTML',
        'mads:hasVariant [ a mads:Variant; mads:variantLabel "salt & pepper" ]',
        'ontolex:canonicalForm [ ontolex:writtenRep "salt & pepper" ]',
        'crm:P102_has_title [ a crm:E35_Title; crm:P190_has_symbolic_content "salt & pepper" ]',
    ],
)
def test_a_name_is_taken_out_of_its_wrapping(read, statement):
    prefixes = f"@prefix mads: <{MADS}> . @prefix ontolex: <{ONTOLEX}> . @prefix crm: <{CIDOC}> ."
    assert [text for _, _, text in names(read(f"{prefixes} :a a :Thing; {statement} ."))] == ["salt & pepper"]
