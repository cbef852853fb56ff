import pytest

from matcher.ontology.loading import load
from matcher.ontology.model import Kind
from tests.ontology.views import kinds, links
from tests.support import write_turtle

CONCEPT = Kind.CLASS | Kind.CONCEPT
OTHER = "@prefix x: <http://elsewhere.org/> ."


@pytest.fixture
def read(tmp_path):
    return lambda body: load(write_turtle(tmp_path / "o.ttl", OTHER + body))


def test_anything_typed_or_labelled_is_an_entity(read):
    ontology = read(""":a a x:Unit; :size 3 . :b rdfs:label "b" . :c a :Own . :d :size 4 .
        :size rdfs:label "size" . :A a owl:Class; :note "n" . :note rdfs:label "note" .""")
    individuals = dict.fromkeys("abc", Kind.INDIVIDUAL)
    assert kinds(ontology) == individuals | {"Own": Kind.CLASS, "A": Kind.CLASS, "size": Kind.DATA_PROPERTY}


def test_the_machinery_of_a_file_is_not(read):
    ontology = read(""":A a owl:Class; oio:inSubset :slim; skos:definition :text; rdfs:isDefinedBy :part .
        :slim rdfs:label "slim" . :text a x:Note; rdf:value "a" . :part rdfs:label "part" .
        <http://example.org/o> rdfs:label "whole" . :p a owl:AnnotationProperty; rdfs:label "p" .
        :s a <http://www.w3.org/ns/shacl#NodeShape>; rdfs:label "s" .
        :group a skos:Collection; skos:prefLabel "group" . [] a x:Person; rdfs:label "Ann" .""")
    assert set(kinds(ontology)) == {"A"}
    assert ontology.unmatchable == {"without an IRI": 1, "SKOS collections": 1}


@pytest.mark.parametrize(
    "link",
    [
        ":b x:broaderPreferred :a",
        ":a x:hasNarrowerTerm :b",
        ":b x:parentCategory :a",
        ':b x:P3 :a . x:P3 rdfs:label "broader term"',
        ":b x:under :a . x:under rdfs:subPropertyOf skos:broader",
        ":b skos:broaderTransitive :a",
        ":a skos:narrowerTransitive :b",
    ],
)
def test_a_thesaurus_may_have_its_own_hierarchy(read, link):
    ontology = read(f":a a x:Heading . :b a x:Heading . :c a x:Heading . {link} .")
    assert links(ontology, "broader") == {"b a"}
    assert [kinds(ontology)[name] for name in "abc"] == [CONCEPT] * 3


@pytest.mark.parametrize("link", ["x:hasParent", "x:broaderMatch", "x:parentCompany"])
def test_other_links_are_no_hierarchy(read, link):
    assert links(read(f":a a x:T . :b a x:T; {link} :a ."), "broader") == set()


def test_a_transitive_closure_gives_only_the_direct_links(read):
    ontology = read(""":d skos:broaderTransitive :a, :b, :c, :d, :e .
        :c skos:broader :b; skos:broaderTransitive :a . :b x:broaderExtended :a .""")
    assert links(ontology, "broader") == {"d c", "d e", "c b", "b a"}


def test_a_few_broader_links_do_not_split_a_type(read):
    ontology = read("".join(f":{name} a x:Unit ." for name in "abcde") + ":b skos:broader :a .")
    assert (set(kinds(ontology).values()), links(ontology, "broader")) == ({Kind.INDIVIDUAL}, {"b a"})


def test_top_concepts_need_no_type(read):
    body = """:s a skos:ConceptScheme; skos:hasTopConcept :a, :gone .
        :a rdfs:label "a" . :b skos:topConceptOf :s ."""
    assert kinds(read(body)) == {"a": CONCEPT, "b": CONCEPT}


def test_a_wikidata_dump(read):
    ontology = read("""@prefix t: <http://www.wikidata.org/prop/direct/> . @prefix s: <http://schema.org/> .
        @prefix b: <http://wikiba.se/ontology#> . :Q1 a b:Item; rdfs:label "city"; t:P279 :Q2 .
        :Q3 a b:Item; s:name "Lyon"; t:P31 :Q1; x:P31 :Q3-1 . :Q3-1 a b:Statement .
        x:Lyon a s:Article; s:about :Q3; s:name "Lyon" .""")
    assert kinds(ontology) == {"Q1": CONCEPT, "Q2": CONCEPT, "Q3": Kind.INDIVIDUAL}
    assert (links(ontology, "broader"), links(ontology, "types")) == ({"Q1 Q2"}, {"Q3 Q1"})


def test_an_equivalence_may_name_the_foreign_entity_first(read):
    ontology = read(":p a owl:ObjectProperty . x:q owl:equivalentProperty :p .")
    assert (ontology.index["http://example.org/o#p"], "http://elsewhere.org/q") in ontology.cross_references
