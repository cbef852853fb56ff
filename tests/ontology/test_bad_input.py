import bz2
import gzip
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matcher.errors import InputError
from matcher.ontology.loading import load
from matcher.ontology.syntaxes import problems
from matcher.ontology.vocabulary import OWL
from matcher.ontology.writer import write_ontology, written_iri
from tests.ontology.test_obo import ANATOMY
from tests.ontology.test_rdf_xml import EVERY_FORM
from tests.ontology.views import rdf_xml, refusal, saved
from tests.support import PREFIXES

ALIGNMENT = (
    '<Alignment xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment"><map/></Alignment>'
)
CAUSES = {
    "empty": ("", "empty"),
    "blank": ("\ufeff \r\n", "empty"),
    "page": ("\n<!DOCTYPE html>\n<html><body>Sign in<br></body></html>", "HTML page"),
    "xhtml": ('<?xml version="1.0"?><!-- x --><html xmlns="http://www.w3.org/1999/xhtml"/>', "HTML page"),
    "pointer": ("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS"),
    "alignment": (rdf_xml(ALIGNMENT), "an alignment"),
    "sssom": ("#curie_map:\nsubject_id\tpredicate_id\tobject_id\n", "an alignment"),
    "header": (rdf_xml('<owl:Ontology rdf:about=""/>'), "no classes"),
    "prose": ("404: Not Found", "known syntax"),
    "other xml": ('<?xml version="1.0"?><project/>', "known syntax"),
    "binary": (bytes(range(256)), "known syntax"),
    "latin-1": ("[Term]\nid: A:1\nname: côte\n".encode("latin-1"), "line 3 is not UTF-8"),
    "functional": ("Ontology(\n\nSubClassOf(<a>))", "line 3"),
}
DEEP = 50_000
LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
LONG = "http://x/" + "a" * 500_000
BOMBS = {
    "entities": (
        rdf_xml("<e:A><e:p>&e11;</e:p></e:A>", f'<!DOCTYPE r [<!ENTITY e0 "ha">{LAUGHS}]>'),
        "expand",
    ),
    "one entity": (rdf_xml('<e:A e:p="&e;"/>' * 9999, f'<!DOCTYPE r [<!ENTITY e "{LONG}">]>'), "expand"),
    "base": (rdf_xml('<e:A rdf:ID="a"/>' * 9999, root=f'xml:base="{LONG}"'), "expand"),
    "prefix": (f"@prefix : <{LONG}> ." + ":a :b :c ." * 9999, "expand"),
    "functional prefix": (
        f"Prefix(:=<{LONG}>) Ontology(" + "".join(f"SubClassOf(:a{n} :b)" for n in range(999)) + ")",
        "expand",
    ),
    "namespace": (rdf_xml(f'<e:A xmlns:n="{LONG}" n:p="1"/>'), "shorten"),
    "idspace": (f"format-version: 1.2\nidspace: A {LONG}\n", "shorten"),
    "entities in deep xml": (
        rdf_xml(
            "<e:A><e:p>" * 2000 + "&e11;" + "</e:p></e:A>" * 2000, f'<!DOCTYPE r [<!ENTITY e0 "ha">{LAUGHS}]>'
        ),
        "amplification",
    ),
    "owl/xml": (
        f'<Ontology xmlns="{OWL}">'
        + "<ObjectComplementOf>" * 999
        + "</ObjectComplementOf>" * 999
        + "</Ontology>",
        "nested",
    ),
    "functional": ("Ontology(SubClassOf(<a> " + "ObjectComplementOf(" * DEEP, "nested"),
    "manchester": ("Ontology: Class: A SubClassOf: " + "p some " * DEEP + "B", "nested"),
    "quoted triples": ("<a> <b> " + "<<( <a> <b> " * 4 * DEEP + "<c>" + " )>>" * 4 * DEEP + ".", "nested"),
    "json-ld": ('{"http://x/p":' * DEEP + "1" + "}" * DEEP, "nested"),
    "obo graphs": ('{"graphs": ' + "[" * DEEP, "nested"),
    "shared list": (
        PREFIXES
        + "".join(f"<c{n}> owl:unionOf _:0 . _:{n} rdf:first <m>; rdf:rest _:{n + 1} ." for n in range(2000)),
        "share one list",
    ),
}


@pytest.mark.parametrize("case", [*CAUSES, *BOMBS])
def test_the_cause_is_named(case, tmp_path):
    content, cause = (CAUSES | BOMBS)[case]
    assert cause in refusal(saved(tmp_path, content))


def test_what_is_no_file(tmp_path):
    assert "no such file" in refusal(tmp_path / "absent.owl", name="target")
    assert "folder" in refusal(tmp_path)
    assert "download it" in refusal("https://example.org/o.owl")


@pytest.mark.parametrize("suffix", ["rdf", "ttl", "nt", "jsonld", "owx", "ofn", "omn", "obo", "json"])
def test_a_file_cut_within_a_text_is_refused(samples, suffix, tmp_path):
    data = samples[suffix].read_bytes()
    assert "cut short" in refusal(saved(tmp_path, data[: data.index(b"number 4")]))


def test_xml_cut_between_elements_is_refused(samples, tmp_path):
    assert "cut short" in refusal(saved(tmp_path, samples["rdf"].read_bytes().replace(b"</rdf:RDF>", b"")))


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_a_compression_bomb_is_refused(pack, tmp_path):
    bomb = pack(PREFIXES.encode()) + pack(b" " * (4 << 20)) * 1000
    assert "500 times its size" in refusal(saved(tmp_path, bomb))


def test_the_size_limit_holds_packed_or_not(samples, tmp_path, monkeypatch):
    monkeypatch.setattr(problems, "MAX_BYTES", 2000)
    assert "larger than" in refusal(samples["rdf"])
    assert "larger than" in refusal(saved(tmp_path, gzip.compress(samples["rdf"].read_bytes())))


def test_an_archive_of_several_ontologies_is_ambiguous(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "both.zip", "w") as archive:
        archive.writestr("a.obo", ANATOMY)
        archive.writestr("b.obo", ANATOMY)
    assert "2 files" in refusal(path)


def loads_or_is_refused(folder, data):
    """Whatever loads can also be written and read back."""
    try:
        ontology = load(saved(folder, data), imports="none")
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        return
    write_ontology(ontology.triples, folder / "copy.rdf")
    assert set(load(folder / "copy.rdf").iris) >= set(map(written_iri, ontology.iris))


def mutated(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        start, source = (draw(st.integers(0, len(data))) for _ in range(2))
        noise = st.sampled_from([b"", *(bytes([byte]) for byte in b'"\\\n:!{}[]<>/#& \0\xff'), b"_:"])
        insert = draw(noise | st.just(data[source : source + 12]))
        data = data[:start] + insert + data[start + draw(st.integers(0, 12)) :]
    return data


@pytest.mark.parametrize("seed", [ANATOMY, rdf_xml(EVERY_FORM)], ids=["obo", "rdf"])
@settings(max_examples=400)
@given(st.data())
def test_fuzzing_our_parsers(tmp_path, seed, data):
    loads_or_is_refused(tmp_path, mutated(data.draw, seed.encode()))


@pytest.mark.parametrize("suffix", ["ttl", "jsonld", "owx", "ofn", "omn"])
@settings(max_examples=20)
@given(st.data())
def test_fuzzing_the_others(tmp_path, samples, suffix, data):
    loads_or_is_refused(tmp_path, mutated(data.draw, samples[suffix].read_bytes()))


KEYS = "id type lbl meta nodes edges sub pred obj val synonyms definition comments basicPropertyValues"
JSON = st.recursive(
    st.sampled_from([None, 1, True, "", "X:1", "CLASS", "is_a", "\ud800", '"', "_:"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.sampled_from(["id", "lbl", "meta", "type"]), JSON, JSON)
def test_fuzzing_obo_graphs(tmp_path, key, value, target):
    node, edge = (
        {"id": "X:1", "type": "CLASS", key: value},
        {"sub": "X:1", "pred": "is_a", "obj": target or "X:2"},
    )
    loads_or_is_refused(tmp_path, json.dumps({"graphs": [{"nodes": [node], "edges": [edge]}]}))
