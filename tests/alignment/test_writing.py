import csv
import os

import pyoxigraph
import pytest
import sssom_pydantic
from hypothesis import given
from hypothesis import strategies as st

from matcher.alignment.alignment import Alignment, read_alignment
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.formats.writing import FORMATS, check_output
from matcher.errors import InputError
from matcher.ontology.model import local_name

NAMESPACES = [
    "http://a#",
    "https://b.org/a/",
    "http://purl.obolibrary.org/obo/NO_",
    "urn:owl:",
    "http://1/é?x=",
]
iris = st.builds(
    str.__add__, st.sampled_from(NAMESPACES), st.text("aZ9é字 _&<>\"'#/:%,;|\\", max_size=6)
).map(str.strip)
labels = st.text(st.sampled_from("=+-@'\",;#\t\n ") | st.characters(exclude_categories=["C"]), max_size=8)


def alignments(*relations):
    fields = st.tuples(iris, iris, st.sampled_from(relations), st.floats(0, 1), labels, labels)
    cell = fields.map(lambda values: Correspondence(*values))
    return st.builds(Alignment, st.lists(cell, max_size=5).map(tuple), iris, iris)


@given(alignments("=", "<", ">", "~", "%", "?", "!="))
def test_rdf_round_trip(alignment):
    again = read_alignment(alignment.to_bytes())
    assert [cell[:4] for cell in again] == [cell[:4] for cell in alignment]
    assert (again.source_iri, again.target_iri) == (alignment.source_iri, alignment.target_iri)


@given(alignments("=", "<", ">", "~", "%", "!="))
def test_sssom_round_trip(alignment):
    tidy = [(*cell[:4], *(" ".join(label.split()) for label in cell[4:6]), "", "", ()) for cell in alignment]
    assert list(read_alignment(alignment.to_bytes("sssom.tsv"))) == tidy


@given(alignments("=", "<", ">"))
def test_bio_ml_round_trip(alignment):
    assert [cell[:4] for cell in read_alignment(alignment.to_bytes("tsv"))] == [
        cell[:4] for cell in alignment
    ]


SAMPLE = Alignment(
    (
        Correspondence(
            "http://a#x", "http://purl.obolibrary.org/obo/HP_1", "=", 0.9, "=1+1", 'é, "b"', "class"
        ),
        Correspondence("http://a#p", "http://b.org/a/q&r", ">", 0.5, "@cmd", "\t-2", "object-property"),
        Correspondence("http://a#i", "http://b.org/a/j", "=", 1.0, kind="individual"),
        Correspondence("http://a#c", "http://b.org/a/d", "<", 1.0, kind="concept"),
    )
)


def test_sssom_pydantic_accepts_our_sssom(tmp_path, caplog):
    denied = Correspondence("http://a#x y", "http://b.org/(é),1", "!=", justification="ManualMappingCuration")
    alignment = Alignment((*SAMPLE, denied))
    alignment.write(tmp_path / "out.sssom.tsv")
    mappings, converter, _ = sssom_pydantic.read(tmp_path / "out.sssom.tsv")
    assert not caplog.records
    assert [(converter.expand(m.subject.curie), converter.expand(m.object.curie)) for m in mappings] == [
        cell[:2] for cell in alignment
    ]
    assert (mappings[0].object.curie, mappings[0].object.name, mappings[0].confidence) == (
        "HP:1",
        'é, "b"',
        0.9,
    )
    assert (mappings[-1].predicate_modifier, mappings[-1].justification.identifier) == (
        "Not",
        denied.justification,
    )


def test_labels_never_become_formulas():
    rows = list(csv.reader(SAMPLE.to_bytes("sssom.tsv").decode().splitlines(), delimiter="\t"))
    assert (rows[-4][1], rows[-3][1], rows[-3][5]) == ("'=1+1", "'@cmd", "'-2")


def statements(path, syntax):
    quads = pyoxigraph.parse(path=path, format=syntax)
    named = (quad.triple for quad in quads if isinstance(quad.subject, pyoxigraph.NamedNode))
    return {" ".join(local_name(term.value) for term in triple) for triple in named}


@pytest.mark.parametrize(("suffix", "syntax"), [("owl", "RDF_XML"), ("ttl", "TURTLE")])
def test_owl_axioms_suit_each_kind(tmp_path, suffix, syntax):
    SAMPLE.write(tmp_path / f"out.{suffix}")
    assert statements(tmp_path / f"out.{suffix}", getattr(pyoxigraph.RdfFormat, syntax)) == {
        *("x type Class", "HP_1 type Class", "x equivalentClass HP_1"),
        *("p type ObjectProperty", "q&r type ObjectProperty", "q&r subPropertyOf p"),
        *("i type NamedIndividual", "j type NamedIndividual", "i sameAs j"),
        "c broadMatch d",
    }


def test_skos_matches(tmp_path):
    SAMPLE.write(tmp_path / "OUT.SKOS.TTL")
    expected = {"x exactMatch HP_1", "p narrowMatch q&r", "i exactMatch j", "c broadMatch d"}
    assert statements(tmp_path / "OUT.SKOS.TTL", pyoxigraph.RdfFormat.TURTLE) == expected


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_file_holds_the_same_bytes(tmp_path, suffix):
    SAMPLE.write(tmp_path / f"out.{suffix}")
    assert (tmp_path / f"out.{suffix}").read_bytes() == SAMPLE.to_bytes(suffix)


@pytest.mark.parametrize("suffix", ["tsv", "owl", "skos.ttl"])
def test_a_denial_is_never_written_as_a_match_and_the_old_file_stays(tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    path.write_text("earlier")
    with pytest.raises(InputError, match="cannot state the relation !="):
        Alignment((Correspondence("http://a#x", "http://b#y", "!="),)).write(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out.txt", "suffix"),
        ("absent/out.rdf", "no folder"),
        ("folder.rdf", "is a folder"),
        ("x" * 300 + ".rdf", "long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_output_is_refused_early(tmp_path, name, cause):
    (tmp_path / "folder.rdf").mkdir()
    with pytest.raises(InputError, match=cause):
        check_output(tmp_path / name)


def test_a_good_output_is_accepted_and_not_touched(tmp_path):
    check_output(tmp_path / "out.sssom.tsv")
    check_output(os.devnull)
    assert not list(tmp_path.iterdir())


def test_a_frame_has_a_column_for_each_field():
    assert SAMPLE.to_frame()["confidence"].tolist() == [0.9, 0.5, 1.0, 1.0]
    assert tuple(Alignment().to_frame().columns) == Correspondence._fields[:-1]
