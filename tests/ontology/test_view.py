import pytest

from matcher.ontology.model import Kind
from tests.ontology.views import flagged, kinds, links, names


def test_names_on_nodes_of_their_own(read):
    ontology = read("""@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
        :A a skos:Concept; xl:prefLabel :l; oio:hasRelatedSynonym [ rdfs:label " cor " ] .
        :l a xl:Label, owl:NamedIndividual; xl:literalForm "Herz"@de-AT .""")
    assert names(ontology) == {("LABEL", "de", "Herz"), ("RELATED", "", "cor")}
    assert kinds(ontology) == {"A": Kind.CLASS | Kind.CONCEPT}


@pytest.mark.parametrize("spelling", ["http://example.org/o#term", "o:term", "term"])
def test_name_properties_are_configured_or_inherited(read, spelling):
    body = (
        ':A a owl:Class; :term "a"; :also "b"; :short "c"; :code "d" . :short rdfs:subPropertyOf rdfs:label .'
    )
    ontology = read(body, labels=[spelling], synonyms=["also"])
    assert names(ontology) == {("LABEL", "", "a"), ("EXACT", "", "b"), ("EXACT", "", "c")}


def test_punning_cycles_and_no_labels(read):
    ontology = read(":A a :B; rdfs:subClassOf :B, :A, owl:Thing . :B rdfs:subClassOf :A .")
    assert kinds(ontology) == {"A": Kind.CLASS | Kind.INDIVIDUAL, "B": Kind.CLASS}
    assert links(ontology, "parents") == {"A B", "B A"}
    assert ontology.label(0) == "A"


def test_ranges_and_values_tell_what_a_plain_property_is(read):
    ontology = read("""@prefix s: <https://schema.org/> .
        :age rdfs:range xsd:int . :years rdfs:subPropertyOf :age .
        :any a rdf:Property; rdfs:range rdfs:Resource .
        :title s:rangeIncludes s:Text . :author s:rangeIncludes s:Text, s:Person .
        :code a rdf:Property . :x :code "1" . :note a owl:AnnotationProperty; rdfs:range xsd:string .""")
    data, things = Kind.DATA_PROPERTY, Kind.OBJECT_PROPERTY
    expected = {"age": data, "years": data, "title": data, "code": data, "any": things, "author": things}
    assert kinds(ontology) == expected


def test_use_makes_entities_but_pointing_elsewhere_does_not(read):
    ontology = read(""":A rdfs:subClassOf [ owl:onProperty :p; owl:someValuesFrom :B ]; owl:disjointWith :C;
        owl:equivalentClass <http://elsewhere.org/A> .""")
    assert set(kinds(ontology)) == {"A", "B", "C", "p"}
    assert links(ontology, "relations") == {"A p B"}
    assert ontology.cross_references == [(0, "http://elsewhere.org/A")]


def test_expressions_give_parents_in_either_direction(read):
    ontology = read(""":A a owl:Class . :p a owl:ObjectProperty; owl:equivalentProperty :q .
        [ owl:unionOf (:B :C) ] owl:equivalentClass :A .
        :D owl:equivalentClass [ owl:intersectionOf (:B [ owl:intersectionOf (:E) ]) ] .
        :p rdfs:domain [ owl:unionOf (:D :E) ] .""")
    assert links(ontology, "parents") == {"B A", "C A", "D B", "D E", "p q", "q p"}
    assert links(ontology, "domains") == {"p D", "p E"}


def test_having_none_is_no_relation(read):
    ontology = read(
        ":A rdfs:subClassOf [ owl:onProperty :p; owl:onClass :B; owl:maxQualifiedCardinality 0 ] ."
    )
    assert links(ontology, "relations") == set()


def test_disjoint_groups(read):
    ontology = read(""":A a owl:Class . [] a owl:AllDisjointClasses; owl:members (:A :B :C) .
        :D rdfs:subClassOf [ owl:complementOf :A ] .""")
    assert ontology.disjoint.tolist() == [[0, 0], [0, 1], [0, 2], [1, 0], [1, 3]]


def test_deprecation(read):
    ontology = read(""":A a owl:Class; owl:deprecated true . :B a owl:DeprecatedClass .
        :C rdfs:subClassOf oio:ObsoleteClass . :D a owl:Class; owl:deprecated false .""")
    assert flagged(ontology, "deprecated") == {"A", "B", "C"}


def test_a_circular_list_ends(read):
    ontology = read(":A a owl:Class; owl:unionOf _:l . _:l rdf:first :B; rdf:rest _:l .")
    assert links(ontology, "parents") == {"B A"}


def test_a_deep_chain_of_definitions_gives_only_direct_parents(read):
    ontology = read("".join(f":C{n} a owl:Class; owl:intersectionOf (:C{n + 1}) ." for n in range(10_000)))
    assert len(ontology.parents) == 10_000
