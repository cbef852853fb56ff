from collections import Counter

import pytest
from pyoxigraph import RdfFormat

from matcher.ontology.loading import load
from matcher.ontology.reading import read_file
from matcher.ontology.syntaxes.document import Document
from matcher.ontology.syntaxes.iris import resolve
from matcher.ontology.syntaxes.turtle import parsed
from matcher.ontology.vocabulary import OWL, RDF
from tests.ontology.views import links, names, rdf_xml, refusal, saved
from tests.support import SHARED, needs_shared

EVERY_FORM = """
<owl:Class rdf:ID="A" rdfs:label="a" xml:lang="de">
  <e:resource rdf:resource="../up#B" e:note="on B"/>
  <e:blank e:note="on a blank"/>
  <e:named rdf:nodeID="n"/>
  <e:empty/>
  <e:typed rdf:datatype="#t">1</e:typed>
  <e:inline rdf:parseType="Resource"><e:text>inherits German</e:text></e:inline>
  <e:list rdf:parseType="Collection"><e:C rdf:about="#1"/><rdf:Description/></e:list>
  <e:none rdf:parseType="Collection"/>
  <e:nested><rdf:Seq xml:base="http://other.org/d/f" rdf:about=""><rdf:li>1</rdf:li><rdf:li rdf:resource="g"/>
  </rdf:Seq></e:nested>
</owl:Class>
<rdf:Description rdf:nodeID="n" rdf:type="http://example.org/T"/>
"""


def shape(triples):
    """Each triple, with a blank node replaced by what is said of it."""
    triples = list(triples)
    said = {}
    for subject, predicate, value in triples:
        if subject.startswith("_:"):
            said.setdefault(subject, []).append((predicate, "_" if value.startswith("_:") else value))
    said = {node: tuple(sorted(facts)) for node, facts in said.items()}
    return Counter(tuple(said.get(t, ()) if t.startswith("_:") else t for t in triple) for triple in triples)


def agrees_with_pyoxigraph(path):
    data = path.read_bytes().replace(b"\r\n", b"\n")
    expected = parsed(data, RdfFormat.RDF_XML, "", Document(iter([]), "file:///onto/"))
    return shape(read_file(path, "onto")) == shape(expected)


def test_every_form_is_read_as_pyoxigraph_reads_it(tmp_path):
    assert agrees_with_pyoxigraph(saved(tmp_path, rdf_xml(EVERY_FORM)))


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "formats/rdfxml/pizza.owl",
        "formats/skos/tadirah.rdf",
        "benchmarks/data/anatomy/mouse-human/target.owl",
    ],
)
def test_real_files_are_read_as_pyoxigraph_reads_them(name):
    assert agrees_with_pyoxigraph(SHARED / name)


@pytest.mark.parametrize(
    ("encoding", "label"), [("ISO-8859-1", "côte"), ("Shift_JIS", "心臓"), ("UTF-16", "ő")]
)
def test_the_declared_encoding_is_honoured(encoding, label, tmp_path):
    text = rdf_xml(
        f'<owl:Class rdf:ID="A" rdfs:label="{label}"/>', f'<?xml version="1.0" encoding="{encoding}"?>'
    )
    assert load(saved(tmp_path, text.encode(encoding))).names.text == [label]


def test_what_strict_parsers_refuse(tmp_path):
    prologue = "\n<?xml version='1.0'?><!DOCTYPE rdf:RDF [<!ENTITY a 'http://x/'><!ENTITY b '&a;b#'>]>"
    body = """
    <owl:Class rdf:ID="1 a"><rdfs:label><![CDATA[<one>]]></rdfs:label>
    <rdfs:subClassOf resource="&b;B|"/></owl:Class>
    <owl:Class rdf:ID="1 a"><rdfs:label rdf:parseType="Literal">a <b>bold</b> <i>one</i></rdfs:label>
    </owl:Class>
    <owl:Class rdf:ID="C"><rdfs:label xml:lang="en_GB">c<!-- comment -->d</rdfs:label></owl:Class>
    """
    ontology = load(saved(tmp_path, rdf_xml(body, prologue, 'xmlns="http://x/ontología#"')))
    assert ontology.iris == ["http://x/b#B|", "http://x/ontología#1 a", "http://x/ontología#C"]
    assert names(ontology) == {("LABEL", "", "<one>"), ("LABEL", "", "a bold one"), ("LABEL", "en", "cd")}


def test_the_root_may_be_a_node(tmp_path):
    text = f'<Class xmlns="{OWL}" xmlns:rdf="{RDF}" rdf:about="http://x/A"/>'
    assert load(saved(tmp_path, text)).iris == ["http://x/A"]


@pytest.mark.parametrize("depth", [1000, 5000, 30_000])
def test_classes_may_nest_to_any_depth(depth, tmp_path):
    opening = "".join(f'<owl:Class rdf:ID="C{n}"><rdfs:subClassOf>' for n in range(depth))
    body = opening + '<owl:Class rdf:ID="Top"/>' + "</rdfs:subClassOf></owl:Class>" * depth
    assert len(links(load(saved(tmp_path, rdf_xml(body))), "parents")) == depth


def test_deep_nesting_changes_nothing_else(tmp_path):
    deep = "<e:A><e:p>" * 2000 + "<e:A/>" + "</e:p></e:A>" * 2000
    body = '<owl:Class rdf:ID="A" xml:lang="de"><!-- x --><rdfs:label>H&e;rz</rdfs:label></owl:Class>'
    prologue = '<!DOCTYPE r [<!ENTITY e "e">]>'
    flat, nested = (load(saved(tmp_path, rdf_xml(body + more, prologue))) for more in ("", deep))
    assert (nested.iris[-1], nested.names.text, nested.header) == (flat.iris[0], ["Herz"], flat.header)
    assert "cut short" in refusal(saved(tmp_path, rdf_xml(deep)[:-50]))


def test_an_entity_on_every_line_is_no_bomb(tmp_path):
    namespace = "http://www.semanticweb.org/someone/ontologies/2020/10/" + "untitled-ontology-123#"
    body = "".join(f'<owl:Class rdf:about="&a;{n}"/>\n' for n in range(50_000))
    assert len(load(saved(tmp_path, rdf_xml(body, f'<!DOCTYPE r [<!ENTITY a "{namespace}">]>')))) == 50_000


def test_relative_iris_do_not_depend_on_the_folder(tmp_path):
    body = '<owl:Class rdf:ID="A"/>'
    assert load(saved(tmp_path, rdf_xml(body, root=""), "a/mouse.owl")).iris == ["file:///mouse/#A"]
    headed = rdf_xml('<owl:Ontology rdf:about="http://x/o"/>' + body, root="")
    assert load(saved(tmp_path, headed)).iris == ["http://x/o#A"]


@pytest.mark.parametrize(
    ("base", "reference", "expected"),
    [
        ("http://a/b/c#d", "#e", "http://a/b/c#e"),
        ("http://a/b/c", "../d#", "http://a/d#"),
        ("http://a/b/c", "d#e", "http://a/b/d#e"),
        ("http://a", "b", "http://a/b"),
        ("http://[odd/b/c", "/d", "http://[odd/d"),
        ("https://a/b", "//c/d", "https://c/d"),
        ("file:///a/", "b c", "file:///a/b c"),
        ("urn:a:b", "#c", "urn:a:b#c"),
    ],
)
def test_resolving(base, reference, expected):
    assert resolve(base, reference) == expected
