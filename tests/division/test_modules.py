"""Bottom-locality modules, against the OWL API's."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matcher.ontology.loading import load
from matcher.ontology.model import local_name
from matcher.ontology.modules.extraction import Modules
from matcher.ontology.view import build_view
from tests.division.oracle import Oracle
from tests.support import DATA, needs_shared, write_turtle

CLASSES, ROLES, VALUES, THINGS = (
    [f":{letter}{n}" for n in range(count)] for letter, count in (("C", 9), ("r", 4), ("d", 2), ("i", 4))
)
DECLARATIONS = "".join(
    f"{name} a owl:{kind} .\n"
    for names, kind in (
        (CLASSES, "Class"),
        (ROLES, "ObjectProperty"),
        (VALUES, "DatatypeProperty"),
        (THINGS, "NamedIndividual"),
    )
    for name in names
)


def text(template, *parts):
    return st.builds(template.format, *parts)


def some(items):
    return st.lists(items, min_size=2, max_size=3, unique=True).map(lambda chosen: f"({' '.join(chosen)})")


named, role, value, thing = map(st.sampled_from, (CLASSES, ROLES, VALUES, THINGS))
any_role = role | text("[ owl:inverseOf {} ]", role)
number = st.sampled_from([f'"{n}"^^xsd:nonNegativeInteger' for n in range(3)])
bound = st.sampled_from(["owl:minCardinality", "owl:maxCardinality", "owl:cardinality"])
qualified = st.sampled_from([f"owl:{b}ualifiedCardinality" for b in ("minQ", "maxQ", "q")])
quantifier = st.sampled_from(["owl:someValuesFrom", "owl:allValuesFrom"])
datatype = st.sampled_from(["xsd:string", "rdfs:Literal", "[ a rdfs:Datatype ; owl:oneOf (1 2) ]"])


def restriction(property_, rest):
    return text("[ a owl:Restriction ; owl:onProperty {} ; {} ]", property_, rest)


def compound(inner):
    return st.one_of(
        text("[ a owl:Class ; owl:intersectionOf {} ]", some(inner)),
        text("[ a owl:Class ; owl:unionOf {} ]", some(inner)),
        text("[ a owl:Class ; owl:complementOf {} ]", inner),
        restriction(any_role, text("{} {}", quantifier, inner)),
        restriction(any_role, text("{} {} ; owl:onClass {}", qualified, number, inner)),
    )


simple = st.one_of(
    st.sampled_from(["owl:Thing", "owl:Nothing"]),
    text("[ a owl:Class ; owl:oneOf {} ]", some(thing)),
    restriction(any_role, text("owl:hasValue {}", thing) | st.just("owl:hasSelf true")),
    restriction(any_role | value, text("{} {}", bound, number)),
    restriction(value, text("{} {}", quantifier, datatype) | st.just('owl:hasValue "x"')),
    restriction(value, text("{} {} ; owl:onDataRange xsd:string", qualified, number)),
)
leaf = st.booleans().flatmap(lambda plain: simple if plain else named)
expression = st.recursive(leaf, compound, max_leaves=4)
traits = "Functional InverseFunctional Transitive Symmetric Asymmetric Reflexive Irreflexive"
axiom = st.one_of(
    text("{} rdfs:subClassOf {}", named, expression),
    text("{} rdfs:subClassOf {}", expression, expression),
    text("{} owl:equivalentClass {}", named, expression),
    text("{} owl:disjointWith {}", named, compound(named)),
    text("{} owl:disjointUnionOf {}", named, some(named)),
    text("{} owl:unionOf {}", named, some(named)),
    text("[ a owl:AllDisjointClasses ; owl:members {} ]", some(named | compound(named))),
    text("{} rdfs:subPropertyOf {}", role, any_role),
    text("{} owl:propertyChainAxiom {}", role, some(any_role)),
    text("{} owl:inverseOf {}", role, role),
    text(":r0 owl:equivalentProperty {}", role),
    text(":d0 owl:propertyDisjointWith :d1"),
    text("[ a owl:AllDisjointProperties ; owl:members {} ]", some(role)),
    text("{} rdfs:domain {}", role | value, expression),
    text("{} rdfs:range {}", role, expression),
    text("{} rdfs:range {}", value, datatype),
    text("{} a owl:{}Property", role, st.sampled_from(traits.split())),
    text("{} owl:hasKey {}", named, some(role)),
    text("{} a {}", thing, expression),
    text("{} {} {}", thing, role | st.sampled_from(["owl:sameAs", "owl:differentFrom"]), thing),
    text('{} {} "x"', thing, value),
    text("[ a owl:AllDifferent ; owl:distinctMembers {} ]", some(thing)),
    text(
        "[ a owl:NegativePropertyAssertion ; owl:sourceIndividual {} ; owl:assertionProperty {} ;"
        " owl:targetIndividual {} ]",
        *(thing, role, thing),
    ),
)


@settings(max_examples=80)
@given(
    st.lists(axiom, min_size=4, max_size=10),
    st.lists(st.sets(st.integers(0, 18), max_size=6), min_size=2, max_size=2),
)
def test_generated_modules_have_the_logical_axioms_of_the_owl_api(jvm, tmp_path, axioms, signatures):
    ontology = load(write_turtle(tmp_path / "o.ttl", DECLARATIONS + " .\n".join(axioms) + " ."))
    oracle = Oracle(jvm, ontology, tmp_path)
    for seeds in map(sorted, signatures):
        assert oracle.ours(seeds) == oracle.theirs(seeds)


@needs_shared
@pytest.mark.parametrize(
    "pattern",
    [
        "anatomy/*/source.*",
        "largebio/*/target.*",
        "conference/cmt-edas/target.*",
        "conference/ekaw-iasted/target.*",
        "mse/*/target.*",
        "circular-economy/*/source.*",
    ],
)
def test_real_modules_have_the_logical_axioms_of_the_owl_api(jvm, tmp_path, pattern):
    ontology = load(next(DATA.glob(pattern)))
    oracle = Oracle(jvm, ontology, tmp_path)
    seeds = np.random.default_rng(0).choice(len(ontology), 12, replace=False).tolist()
    assert oracle.ours(seeds) == oracle.theirs(seeds) != {}


def module_of(folder, body, *seeds):
    """The module's entities by name, and the module read as an ontology."""
    ontology = load(write_turtle(folder / "o.ttl", body))
    names = list(map(local_name, ontology.iris))
    module = Modules(ontology).extract(np.array([names.index(seed) for seed in seeds]))
    view = build_view(module.triples(), "module")
    assert view.iris == [ontology.iris[entity] for entity in module.entities]
    return {names[entity] for entity in module.entities}, view


def test_a_module_is_more_than_the_ancestors_and_less_than_all(tmp_path):
    body = """
    :has a owl:ObjectProperty . :Child rdfs:subClassOf :A . :Other owl:disjointWith :A .
    :A rdfs:subClassOf :B, [ owl:onProperty :has ; owl:someValuesFrom :Part ] . :Part a owl:Class .
    :Defined owl:equivalentClass
      [ owl:intersectionOf (:B [ owl:onProperty :has ; owl:someValuesFrom :Part ]) ] .
    """
    assert module_of(tmp_path, body, "A")[0] == {"A", "B", "has", "Part", "Defined"}


def test_entities_keep_their_annotations_however_they_are_attached(tmp_path):
    body = """
    :nick a owl:AnnotationProperty ; rdfs:subPropertyOf rdfs:label .
    :A a owl:Class ; rdfs:label "ay"@en ; :nick "a-ha" ; oio:hasRelatedSynonym :s1 ; rdfs:seeAlso :B .
    :B a owl:Class ; rdfs:label "bee" ; oio:hasRelatedSynonym :s2 .
    :s1 a oio:Synonym ; rdfs:label "alpha" . :s2 a oio:Synonym ; rdfs:label "beta" .
    [ a owl:Axiom ; owl:annotatedSource :A ; owl:annotatedProperty :nick ; owl:annotatedTarget "a-ha" ;
      rdfs:comment "informal" ] .
    """
    _, view = module_of(tmp_path, body, "A")
    assert sorted(view.names.text) == ["a-ha", "alpha", "ay"]
    assert '"informal"' in view.triples.terms
    assert not {'"bee"', '"beta"'} & set(view.triples.terms)


def test_a_concept_brings_its_broader_ones_only(tmp_path):
    body = ":top skos:narrower :mid, :aside . :low skos:broader :mid . :under skos:broader :low ."
    assert module_of(tmp_path, body, "low")[0] == {"low", "mid", "top"}


def test_an_entity_that_is_known_only_by_its_use_elsewhere_is_declared(tmp_path):
    assert module_of(tmp_path, ':A rdfs:subClassOf :Root . :Root rdfs:label "root" .', "Root")[0] == {"Root"}


def test_a_class_that_is_also_an_individual_is_not_drawn_in_as_a_class(tmp_path):
    body = ":A a owl:Class . :Pun a owl:Class, :Meta ; rdfs:subClassOf :Parent . :Meta a owl:Class ."
    assert module_of(tmp_path, body, "A")[0] == {"A", "Pun", "Meta"}


def test_depth_and_circles_need_no_recursion(tmp_path):
    chain = "".join(f":C{n} rdfs:subClassOf :C{n + 1} .\n" for n in range(3000))
    nest = "".join(f"_:e{n} owl:complementOf _:e{n + 1} .\n" for n in range(3000))
    ends = "_:e3000 owl:unionOf (:C9) . _:e0 rdfs:subClassOf :Found . :C0 rdfs:subClassOf _:loop ."
    loop = "_:loop owl:intersectionOf _:cell . _:cell rdf:first _:loop ; rdf:rest _:cell ."
    entities, _ = module_of(tmp_path, chain + nest + ends + loop, "C0")
    assert len(entities) == 3002
