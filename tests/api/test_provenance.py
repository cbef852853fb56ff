import pickle

import pytest
import sssom_pydantic

import matcher
from matcher.alignment.alignment import read_alignment
from matcher.cli import main

OPENING = """@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix dbo: <http://dbpedia.org/ontology/> .
"""
SOURCE = """<http://dbpedia.org/ontology/> a owl:Ontology ; owl:versionInfo "4.2" .
dbo:Heart a owl:Class ; rdfs:label "Heart" . dbo:Kidney a owl:Class ; rdfs:label "kidney" .
dbo:Lung a owl:Class ; rdfs:label "lungs" . dbo:Skin a owl:Class ; rdfs:label "skin" .
"""
TARGET = """obo:x.owl a owl:Ontology ; owl:versionIRI <http://purl.obolibrary.org/obo/x/2024/x.owl> .
obo:X_1 a owl:Class ; rdfs:label "heart" . obo:X_2 a owl:Class ; rdfs:label "ren" ; skos:altLabel "kidney" .
obo:X_3 a owl:Class ; rdfs:label "lung" . obo:X_4 a owl:Class ; rdfs:label "integument" .
"""
CURATED = """#curie_map: {D: "http://dbpedia.org/ontology/", X: "http://purl.obolibrary.org/obo/X_",
#  orcid: "https://orcid.org/"}
#license: https://example.org/theirs
#creator_id: [orcid:1]
#mapping_date: 2020-01-31
subject_id\tpredicate_id\tobject_id\tmapping_justification\tconfidence\tauthor_id\tcomment
X:4\towl:equivalentClass\tD:Skin\tsemapv:ManualMappingCuration\t0.9\torcid:2\tsure
"""


@pytest.fixture
def pair(tmp_path):
    for name, text in (("source.ttl", SOURCE), ("target.ttl", TARGET)):
        (tmp_path / name).write_text(OPENING + text)
    return [str(tmp_path / "source.ttl"), str(tmp_path / "target.ttl")]


def by_label(alignment):
    return {cell.source_label: cell for cell in alignment}


def test_a_match_says_how_it_was_made(pair, tmp_path):
    result = matcher.match(*pair, threshold=0.1)
    document = result.to_bytes("sssom.tsv")
    published = read_alignment(document)
    assert published.metadata.items() >= {
        ("mapping_tool", "twinmap"),
        ("mapping_tool_version", matcher.__version__),
        ("subject_source", "http://dbpedia.org/ontology/"),
        ("subject_source_version", "4.2"),
        ("object_source_version", "http://purl.obolibrary.org/obo/x/2024/x.owl"),
    }
    assert b"dbo:Kidney\tkidney\tskos:exactMatch\t\tX:2\tren\tsemapv:LexicalMatching\t" in document
    assert b"\trdfs:label\tskos:altLabel\tkidney\n" in document
    assert by_label(published)["lungs"][-2:] == ("CompositeMatching", ())
    assert str(tmp_path).encode() not in document
    assert pickle.loads(pickle.dumps(result)).to_bytes("sssom.tsv") == document


def test_a_curated_row_keeps_its_columns_and_its_credit(pair, tmp_path):
    (curated := tmp_path / "curated.sssom.tsv").write_text(CURATED)
    matcher.match(*pair, input_alignment=curated).write(output := tmp_path / "out.sssom.tsv")
    published = read_alignment(output)
    skin = by_label(published)["skin"]
    assert (skin.confidence, skin.justification) == (0.9, "ManualMappingCuration")
    assert dict(skin.slots) == {
        "author_id": "https://orcid.org/2",
        "comment": "sure",
        "mapping_date": "2020-01-31",
        "predicate_id": "http://www.w3.org/2002/07/owl#equivalentClass",
    }
    assert by_label(published)["Heart"].slot("mapping_tool") == "twinmap"
    assert published.metadata["license"] == "https://example.org/theirs"
    assert published.metadata["creator_id"] == ["https://orcid.org/1"]
    assert not {"mapping_tool", "mapping_date"} & published.metadata.keys()
    assert len(sssom_pydantic.read(output)[0]) == len(published)


def test_a_given_licence_is_the_sets_but_not_the_curators(pair, tmp_path):
    (curated := tmp_path / "curated.sssom.tsv").write_text(CURATED)
    options = ["--license", "https://example.org/ours", "--mapping-set-id", "https://example.org/set"]
    output = str(tmp_path / "out.sssom.tsv")
    assert main(["match", *pair, "--input-alignment", str(curated), *options, "-o", output]) == 0
    published = read_alignment(output)
    assert [published.metadata[slot] for slot in ("license", "mapping_set_id")] == options[1::2]
    assert by_label(published)["skin"].slot("license") == "https://example.org/theirs"


def test_a_licence_must_be_a_url():
    with pytest.raises(matcher.InputError, match="license: 'CC BY' is no URL"):
        matcher.Settings(license="CC BY")


@pytest.mark.parametrize("suffix", ["rdf", "tsv", "sssom.tsv"])
def test_a_curated_close_match_can_be_written_in_any_table(pair, suffix):
    close = matcher.Correspondence(
        "http://dbpedia.org/ontology/Heart", "http://purl.obolibrary.org/obo/X_1", "~"
    )
    result = matcher.match(*pair, input_alignment=matcher.Alignment((close,)))
    assert [cell[:3] for cell in read_alignment(result.to_bytes(suffix)) if cell.source == close.source] == [
        close[:3]
    ]
