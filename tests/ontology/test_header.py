import json

import pytest

from matcher.ontology.header import Header
from matcher.ontology.loading import load
from matcher.ontology.vocabulary import DC_TERMS, OBO, OWL
from tests.ontology.views import rdf_xml, saved
from tests.support import write_turtle

SPACE = "http://example.org/e#"
BY = "https://creativecommons.org/licenses/by/4.0/"


@pytest.mark.parametrize(
    "text",
    [
        f"@prefix e: <{SPACE}> . e:A a <{OWL}Class> .",
        rdf_xml('<owl:Class rdf:ID="A"/>'),
        json.dumps({"@context": {"e": SPACE}, "@id": "e:A", "@type": OWL + "Class"}),
        f"Prefix(e:=<{SPACE}>) Ontology(Declaration(Class(e:A)))",
        f"Prefix: e: <{SPACE}> Ontology: Class: e:A",
        f'<Ontology xmlns="{OWL}"><Prefix name="e" IRI="{SPACE}"/>'
        '<Declaration><Class abbreviatedIRI="e:A"/></Declaration></Ontology>',
        f"idspace: e {SPACE}\n\n[Term]\nid: e:A\n",
    ],
)
def test_each_syntax_keeps_its_prefixes(text, tmp_path):
    assert load(saved(tmp_path, text)).header.prefixes["e"] == SPACE


def test_version_and_licence_are_the_ontologys_own_and_not_an_imports(tmp_path):
    write_turtle(tmp_path / "b.ttl", '<http://x/b> a owl:Ontology; owl:versionInfo "0" .')
    body = f"""<http://x/a> a owl:Ontology; owl:imports <http://x/b>; owl:versionIRI <http://x/2/a>;
        owl:versionInfo "2"; <{DC_TERMS}license> <{BY}> . :A a owl:Class; owl:versionInfo "1" ."""
    header = load(write_turtle(tmp_path / "a.ttl", body)).header
    assert (header.version_iri, header.version, header.licence) == ("http://x/2/a", "2", BY)


def test_an_obo_header(tmp_path):
    text = f"data-version: 2024-01-01\nproperty_value: dcterms:license {BY}\n\n[Term]\nid: AN:1\n"
    assert load(saved(tmp_path, text)).header == Header("", "2024-01-01", BY, {"AN": OBO + "AN_"})


def test_a_preferred_prefix_counts_as_declared(tmp_path):
    (tmp_path / "a.ttl").write_text(
        "@prefix vann: <http://purl.org/vocab/vann/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        "<http://a.org/o/> a owl:Ontology ; vann:preferredNamespacePrefix 'ao' ;\n"
        "  vann:preferredNamespaceUri 'http://a.org/o/' . <http://a.org/o/Cat> a owl:Class ."
    )
    assert load(tmp_path / "a.ttl").header.prefixes["ao"] == "http://a.org/o/"
