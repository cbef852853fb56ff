import bz2
import gzip
import io
import lzma
import pickle
import zipfile

import owlready2
import pytest

from matcher.ontology.loading import load
from matcher.ontology.model import Kind
from tests.ontology.views import kinds, links, names, refusal, saved, view
from tests.support import SHARED, needs_shared, write_turtle

SUFFIXES = ("rdf", "ttl", "nt", "jsonld", "owx", "ofn", "omn", "obo", "json")
FORMATS = SHARED / "formats"
FOLDERS = "functional jsonld manchester ntriples obo obographs owlxml rdfxml skos turtle"


def zipped(data):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("README.txt", "About this ontology")
        file.writestr("__MACOSX/._o.owl", "\0")
        file.writestr("release/o.owl", data)
    return archive.getvalue()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_syntax_gives_the_same_view_whatever_the_file_is_called(samples, suffix, tmp_path):
    ontology = load(saved(tmp_path, samples[suffix].read_bytes(), "upload.txt"))
    assert view(ontology) == view(load(samples["obo"]))
    assert "X_0000006 BFO_0000050 X_0000002" in links(ontology, "relations")
    assert ("EXACT", "", "région 6 & <more>") in names(ontology)
    assert ontology.iri == "http://purl.obolibrary.org/obo/x.owl"


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_marks_and_line_ends_change_nothing(samples, suffix, encoding, line_end, tmp_path):
    text = samples[suffix].read_text("utf-8").replace("\n", line_end)
    text = text.replace(' encoding="UTF-8"', "")
    assert view(load(saved(tmp_path, text.encode(encoding)))) == view(load(samples["obo"]))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_loading_twice_gives_the_same_triples(samples, suffix):
    assert list(load(samples[suffix]).triples) == list(load(samples[suffix]).triples)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped])
def test_compressed_files_are_read_unless_cut_short(samples, pack, tmp_path):
    packed = pack(samples["rdf"].read_bytes())
    assert view(load(saved(tmp_path, packed))) == view(load(samples["rdf"]))
    assert "cut short" in refusal(saved(tmp_path, packed[:-30]))


def test_paths_and_file_urls_may_hold_spaces_and_accents(samples, tmp_path):
    path = saved(tmp_path, samples["ttl"].read_bytes(), "mes données/école 100%.ttl")
    assert view(load(path.as_uri())) == view(load(str(path))) == view(load(samples["ttl"]))


def test_named_graphs_are_merged_and_quoted_triples_skipped(tmp_path):
    subclass = "<http://www.w3.org/2000/01/rdf-schema#subClassOf>"
    quads = saved(tmp_path, f"<http://x/A> {subclass} <http://x/B> <http://x/g> .\n")
    trig = write_turtle(tmp_path / "o.trig", ":g { :A rdfs:subClassOf :B {| :by :me |} }")
    assert links(load(quads), "parents") == links(load(trig), "parents") == {"A B"}


def test_many_double_angle_brackets_in_texts_are_no_nesting(tmp_path):
    path = write_turtle(tmp_path / "o.ttl", f':A a owl:Class; rdfs:label "{"<< x " * 300}y" .')
    assert load(path).names.text == ["<< x " * 300 + "y"]


@pytest.mark.parametrize(
    "text",
    [
        "Prefix(p:=<http://x/>) Ontology(SubClassOf(<http://x/a b> <#B>) "
        'AnnotationAssertion(p:1 <#B> "<b> #("))',
        "Ontology: Class: <http://x/a b> SubClassOf: B # comment\n"
        'Class: B Annotations: <http://x/1> "<b> #("',
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#"><Prefix name="p" IRI="http://x/"/><SubClassOf>'
        '<Class abbreviatedIRI="p:a b"/><Class IRI="#B"/></SubClassOf><AnnotationAssertion>'
        '<AnnotationProperty IRI="http://x/1"/><IRI>#B</IRI><Literal>&lt;b> #(</Literal>'
        "</AnnotationAssertion></Ontology>",
    ],
)
def test_the_owl_syntaxes_keep_invalid_and_relative_iris(text, tmp_path):
    ontology = load(saved(tmp_path, text), labels=["http://x/1"])
    assert ontology.iris == ["file:///onto/#B", "http://x/a b"]
    assert ontology.names.text == ["<b> #("]


def test_manchester_counts_and_facets(tmp_path):
    text = "Ontology: Class: A SubClassOf: p max 1 and B, d some xsd:int[< 9, > 1] Class: B"
    assert links(load(saved(tmp_path, text)), "parents") == {"A B"}


def test_an_owlready2_ontology_comes_with_its_loaded_imports():
    world = owlready2.World()
    upper, lower = (world.get_ontology(f"http://example.org/{name}#") for name in ("upper", "lower"))
    lower.imported_ontologies.append(upper)
    organ = type("Organ", (owlready2.Thing,), {"namespace": upper})
    organ.label = ["organ"]
    type("Heart", (organ,), {"namespace": lower}).label = [owlready2.locstr('le "cœur"\r\n\\', "fr")]
    assert names(load(lower)) == {("LABEL", "", "organ"), ("LABEL", "fr", 'le "cœur"\r\n\\')}
    assert load(lower, imports="none").missing_imports == ("http://example.org/upper",)


def test_a_loaded_ontology_passes_through_and_pickles(tmp_path):
    ontology = load(write_turtle(tmp_path / "o.ttl", ':A a owl:Class; :term "a" .'))
    assert load(ontology) is ontology
    assert load(ontology, labels=["term"]).names.text == ["a"]
    assert view(pickle.loads(pickle.dumps(ontology))) == view(ontology)
    assert kinds(ontology) == {"A": Kind.CLASS}


@needs_shared
@pytest.mark.parametrize("folder", FOLDERS.split())
def test_real_files_load(folder):
    for path in (FORMATS / folder).iterdir():
        if path.name == "primer.ttl":  # It has a full stop inside brackets.
            assert "line 84" in refusal(path)
        else:
            assert load(path, imports="none").having(Kind.CLASS).any(), path


@needs_shared
@pytest.mark.parametrize("pattern", ["*/schemaorg-pending.*", "[of]*/family.o*"])
def test_real_files_in_several_syntaxes_agree(pattern):
    first, *others = (load(path, imports="none") for path in sorted(FORMATS.glob(pattern)))
    assert others
    for other in others:
        assert (kinds(other), names(other)) == (kinds(first), names(first))
        assert all(links(other, field) == links(first, field) for field in ("parents", "relations", "ranges"))


@pytest.mark.parametrize(
    "opening", ["{", "{ # none\n", "{} {", "GRAPH <http://x/g> {", "<http://x/g> {", "_:g {"]
)
def test_trig_may_open_with_a_graph(opening, tmp_path):
    text = opening + '<http://x/A> a <http://www.w3.org/2002/07/owl#Class>; <http://x/p> "graphs" }'
    assert load(saved(tmp_path, text)).iris == ["http://x/A"]
