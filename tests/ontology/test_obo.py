import json

import pytest

from matcher.ontology.loading import load
from matcher.ontology.model import Kind
from matcher.ontology.syntaxes.obo_ids import Identifiers
from matcher.ontology.vocabulary import OBO
from tests.ontology.views import flagged, kinds, links, names, refusal, saved

ANATOMY = r"""format-version: 1.2
ontology: an
! A comment

[Term]
id: AN:1 ! heart
name: heart! \{x\} {source="a"} ! comment
def: "A \"pump\"!\nIt beats." [PMID:1]
synonym: "cor" EXACT LATIN []
synonym: "ticker" []
synonym: "organ" BROAD [] {source="b"}
narrow_synonym: "left heart" []
xref: FMA:7088 "Heart"
is_a: AN:2 {inferred="true"} ! organ
relationship: part_of AN:3
relationship: part_of AN:4 {cardinality="0"}
relationship: never_in AN:4
property_value: skos:altLabel "cardium" xsd:string
disjoint_from: AN:3

[Term]
id: AN:5
intersection_of: AN:2
intersection_of: near AN:1
is_obsolete: true

[Term]
id: AN:6
union_of: AN:3
union_of: AN:4

[Instance]
id: AN:mine
instance_of: AN:1

[Typedef]
id: part_of
xref: BFO:0000050
is_a: near
domain: AN:2

[Typedef]
id: never_in
is_metadata_tag: true
"""


@pytest.fixture
def anatomy(tmp_path):
    return load(saved(tmp_path, ANATOMY))


def test_texts(anatomy):
    assert {(kind, text) for kind, _, text in names(anatomy)} == {
        ("LABEL", "heart! {x}"),
        ("EXACT", "cor"),
        ("EXACT", "cardium"),
        ("RELATED", "ticker"),
        ("BROAD", "organ"),
        ("NARROW", "left heart"),
    }
    heart = anatomy.index[OBO + "AN_1"]
    assert anatomy.definitions == {heart: 'A "pump"!\nIt beats.'}
    assert anatomy.cross_references[0] == (heart, "FMA:7088")


def test_logic(anatomy):
    assert links(anatomy, "parents") == {
        "AN_1 AN_2",
        "AN_5 AN_2",
        "AN_3 AN_6",
        "AN_4 AN_6",
        "BFO_0000050 near",
    }
    assert links(anatomy, "relations") == {"AN_1 BFO_0000050 AN_3", "AN_5 near AN_1"}
    assert links(anatomy, "types") == {"AN_mine AN_1"}
    assert links(anatomy, "domains") == {"BFO_0000050 AN_2"}
    assert [anatomy.iris[entity] for entity in anatomy.disjoint[:, 1]] == [OBO + "AN_1", OBO + "AN_3"]
    assert flagged(anatomy, "deprecated") == {"AN_5"}
    assert kinds(anatomy)["AN_mine"] == Kind.INDIVIDUAL
    assert "never_in" not in kinds(anatomy)


@pytest.mark.parametrize(
    ("identifier", "iri"),
    [
        ("HBA:10145", OBO + "HBA_10145"),
        ("NCBITaxon:has_rank", OBO + "NCBITaxon_#has_rank"),
        ("part_of", OBO + "an#part_of"),
        ("EX:1", "http://example.org/1"),
        ("https://example.org/a", "https://example.org/a"),
    ],
)
def test_identifiers(identifier, iri):
    assert Identifiers("an", {"EX": "http://example.org/"})[identifier] == iri


@pytest.mark.parametrize("end", ['def: "A ', "synon", "relationship: part_of", "\n[Term]\n"])
def test_a_file_cut_short_is_refused(end, tmp_path):
    assert "cut short" in refusal(saved(tmp_path, "[Term]\nid: AN:1\nis_a: AN:3\n" + end))


def test_a_cut_shows_in_the_many_terms_that_never_come(tmp_path):
    text = "".join(f"[Term]\nid: AN:{n}\nis_a: AN:{n + 30}\n\n" for n in range(10, 30)) + "[Term]\nid: AN:3"
    assert "cut short" in refusal(saved(tmp_path, text + "0"))
    assert len(load(saved(tmp_path, "[Term]\nid: AN:1\nis_a: AN:2"))) == 2


@pytest.mark.parametrize("tag", ["relationship", "intersection_of"])
@pytest.mark.parametrize(
    ("qualifier", "related"),
    [
        ('cardinality="0"', False),
        ("maxCardinality=0", False),
        ('minCardinality="0"', False),
        ('cardinality="2"', True),
        ('minCardinality="1", maxCardinality="4"', True),
        ('comment="cardinality=0 was wrong"', True),
    ],
)
def test_having_none_is_not_read_as_having_some(tag, qualifier, related, tmp_path):
    text = f"[Term]\nid: AN:1\nintersection_of: AN:2\n{tag}: has_part AN:3 {{{qualifier}}} ! wing\n"
    ontology = load(saved(tmp_path, text))
    assert links(ontology, "relations") == ({"AN_1 has_part AN_3"} if related else set())
    assert links(ontology, "parents") == {"AN_1 AN_2"}


@pytest.mark.parametrize("clause", ["is_a: AN:2", "relationship: part_of AN:2"])
def test_what_holds_in_one_context_is_not_said_of_the_whole_class(clause, tmp_path):
    text = f'[Term]\nid: AN:1\n{clause} {{gci_relation="part_of", gci_filler="TAXON:9"}} ! limb\n'
    ontology = load(saved(tmp_path, text))
    assert links(ontology, "parents") == links(ontology, "relations") == set()
    assert set(kinds(ontology)) == {"AN_1", "AN_2", "TAXON_9", "part_of"}


def test_a_whole_file_needs_no_header_or_last_line_end(tmp_path):
    assert len(load(saved(tmp_path, "[Term]\nid: AN:2\nis_a: UP:1\n\n[Term]\nid: AN:1\nis_a: AN:2"))) == 3


def test_obo_graphs(tmp_path):
    def defined(name, *parts):
        return {"definedClassId": name, "genusIds": ["X:2"], "restrictions": list(parts)}

    graph = {
        "nodes": [
            {
                "id": "X:1",
                "type": "CLASS",
                "meta": {"deprecated": True, "basicPropertyValues": [{"pred": "X:a"}]},
            },
            {"id": "X:a", "type": "PROPERTY"},
            {"id": "X:p", "type": "PROPERTY"},
            {"id": "X:i", "type": "INDIVIDUAL", "lbl": None},
        ],
        "edges": [{"sub": "X:i", "pred": "type", "obj": "X:1"}],
        "logicalDefinitionAxioms": [
            defined("X:1", {"propertyId": "X:p", "fillerId": "X:3"}),
            defined("X:3", None),
        ],
        "domainRangeAxioms": [{"predicateId": "X:p", "rangeClassIds": ["X:3"]}],
    }
    ontology = load(saved(tmp_path, json.dumps({"graphs": [graph]})))
    assert set(kinds(ontology)) == {"X_1", "X_2", "X_3", "X_p", "X_i"}
    assert links(ontology, "parents") == {"X_1 X_2", "X_3 X_2"}
    assert links(ontology, "relations") == {"X_1 X_p X_3"}
    assert (links(ontology, "types"), links(ontology, "ranges")) == ({"X_i X_1"}, {"X_p X_3"})
    assert flagged(ontology, "deprecated") == {"X_1"}
