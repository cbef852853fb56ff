import shutil
from pathlib import Path

import owlready2
import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st
from py4j.java_gateway import JavaGateway

from matcher.ontology.loading import load
from matcher.ontology.triples import Triples, literal
from matcher.ontology.vocabulary import OWL, RDF, RDFS, TYPE
from matcher.ontology.writer import write_ontology, written_iri
from tests.ontology.views import links, view
from tests.support import SHARED, needs_shared, write_turtle

BODY = """<http://x/o> a owl:Ontology; owl:imports <http://x/other>; owl:versionIRI <http://x/1> .
:A a owl:Class; rdfs:label "a & <b>"@en; rdfs:subClassOf :B, [ a owl:Restriction; owl:onProperty :p;
    owl:someValuesFrom :B ] .
:B a owl:Class . :p a owl:ObjectProperty ."""


@pytest.fixture
def original(tmp_path):
    return load(write_turtle(tmp_path / "o.ttl", BODY))


def test_the_copy_has_the_same_view_and_no_imports(original, tmp_path):
    write_ontology(original.triples, path := tmp_path / "copy.rdf", iri="http://x/copy")
    copy = load(path)
    assert (view(copy), copy.iri, copy.missing_imports) == (view(original), "http://x/copy", ())
    theirs = owlready2.World().get_ontology(path.as_uri()).load()
    assert [str(parent) for parent in theirs.search_one(iri="*#A").is_a] == ["o.B", "o.p.some(o.B)"]


@pytest.mark.skipif(not shutil.which("java"), reason="needs Java")
def test_the_oldest_owl_api_reads_the_copy(original, tmp_path):
    odd = ["http://x/a b", "http://x/é|{}", "http://x/100%", "http://x/a#b#c", "no_scheme:a"]
    triples = Triples.of([*original.triples, *((iri, TYPE, OWL + "Class") for iri in odd)])
    write_ontology(triples, path := tmp_path / "copy.rdf")
    jar = next(Path(owlready2.__file__).parent.glob("pellet/owlapi-distribution-3.4*.jar"))
    gateway = JavaGateway.launch_gateway(classpath=str(jar), die_on_exit=True, enable_auth=True)
    try:
        manager = gateway.jvm.org.semanticweb.owlapi.apibinding.OWLManager.createOWLOntologyManager()
        theirs = manager.loadOntologyFromOntologyDocument(gateway.jvm.java.io.File(str(path)))
        classes = {entity.getIRI().toString() for entity in theirs.getClassesInSignature()}
        assert (classes, theirs.getLogicalAxiomCount()) == ({*original.iris[:2], *map(written_iri, odd)}, 2)
    finally:
        gateway.shutdown()


def test_the_default_iri_follows_the_content(original, tmp_path):
    part = Triples(original.triples.terms, original.triples.rows[:-1])
    for name, triples in (("a", original.triples), ("b", original.triples), ("part", part)):
        write_ontology(triples, tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert len({original.iri, load(tmp_path / "a").iri, load(tmp_path / "part").iri}) == 3


@pytest.mark.parametrize("predicate", ["http://x/123", "http://x/p/", RDF + "li", "http://x/a&b é"])
def test_any_predicate_and_control_characters_are_written(predicate, tmp_path):
    triples = [("http://x/A", TYPE, OWL + "Class"), ("http://x/A", predicate, literal("a\x01b\r"))]
    write_ontology(Triples.of(triples), path := tmp_path / "copy.rdf")
    assert list(pyoxigraph.parse(path=path))[-1].object.value == "a b\r"


@given(st.text(), st.text(st.characters(categories=["L", "P", "S", "Zs"]), min_size=1).filter(str.strip))
def test_any_iri_and_label_come_back(tmp_path, name, label):
    iri = "http://x/" + name
    triples = [(iri, RDFS + "subClassOf", "http://y/B"), (iri, RDFS + "label", literal(label))]
    write_ontology(Triples.of(triples), path := tmp_path / "copy.rdf")
    copy = load(path)
    assert (copy.iris[0], copy.names.text) == (written_iri(iri), [label.strip().replace("\xa0", " ")])


def test_only_invalid_iris_are_respelled():
    assert written_iri("http://x/é%20?a=b&c#d") == "http://x/é%20?a=b&c#d"
    assert written_iri("http://x/a b|100%#c#d") == "http://x/a%20b%7C100%25#c%23d"


@needs_shared
@pytest.mark.parametrize("name", ["obo/pato.obo", "rdfxml/pizza.owl", "manchester/oeo-social.omn"])
def test_real_ontologies_come_back(name, tmp_path):
    ontology = load(SHARED / "formats" / name, imports="none")
    write_ontology(ontology.triples, path := tmp_path / "copy.rdf")
    assert links(ontology, "relations")
    assert view(load(path)) == view(ontology)
