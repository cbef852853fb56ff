import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matcher.lexicon.contenders import contenders
from matcher.lexicon.kinds import comparable_kinds
from matcher.lexicon.languages import Language, task_language
from matcher.lexicon.names import Name, usable_names
from matcher.lexicon.prefixes import without_shared_prefixes
from matcher.ontology.loading import load
from matcher.ontology.model import Kind, local_name
from matcher.ontology.serials import serial_labels, serial_local_names
from tests.support import write_turtle

DISEASES = ["gout", "mumps", "yaws"]
FILLER = ["asthma", "granite", "violin", "otter", "copper", "harbour"]


@pytest.fixture
def read(tmp_path):
    prefixes = "@prefix s: <http://example.org/s#> . @prefix t: <http://example.org/t#> ."
    return lambda body, name="s": load(write_turtle(tmp_path / f"{name}.ttl", prefixes + body))


def labelled(labels, its_type="owl:Class", stem="E"):
    return "".join(f':{stem}{n} a {its_type}; rdfs:label "{label}" .' for n, label in enumerate(labels))


def untagged(labels, language=""):
    return [Name(n, 0, language, text) for n, text in enumerate(labels.split(","))]


def chosen(ontology, mask):
    return {local_name(ontology.iris[entity]) for entity in np.flatnonzero(mask)}


@pytest.mark.parametrize(
    ("ends", "individuals", "serial"),
    [
        ("100 Q42 Q7 MA_0001 C12345 A01.1 A02 concept12 Class_3 r1", False, True),
        ("e8aa91768ef X_02c0621e_a527_4790 pcrtSu7E2Qh0Xv crt4FzzW6ppKT", False, True),
        ("hotel1 hotel2 Guest_1 Guest_2", True, True),
        ("Rib_1 Rib_2 CO2 H2O Interleukin-13 3DModel Nonprofit501c20", False, False),
        ("Apollo_11 Apollo_12 Luna Voyager Windows_2000", True, False),
    ],
)
def test_which_ends_of_iris_are_serial_numbers(ends, individuals, serial):
    found = serial_local_names(ends.split(), np.full(len(ends.split()), individuals))
    assert dict(zip(ends.split(), found.tolist(), strict=True)) == dict.fromkeys(ends.split(), serial)


@pytest.mark.parametrize(
    ("labels", "serial"),
    [
        ("A01,B02.1,C33,1.2,GO:0005634", True),
        ("Sample 1,Sample 2,Sample 3", True),
        ("CD4,CD8,IL2,IL6,TP53,LY294002,B12", False),
        ("rib 1,rib 2,rib 3", False),
    ],
)
def test_which_labels_are_codes(labels, serial):
    assert set(serial_labels(labels.split(",")).tolist()) == {serial}


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.text("aB1 _:-[]", max_size=12), max_size=8))
def test_order_changes_no_verdict_and_no_name_becomes_empty(texts):
    flags = np.zeros(len(texts), dtype=bool)
    assert serial_labels(texts).tolist() == serial_labels(texts[::-1]).tolist()[::-1]
    assert serial_local_names(texts, flags).tolist() == serial_local_names(texts[::-1], flags).tolist()[::-1]
    assert list(map(bool, without_shared_prefixes(texts, texts * 4))) == list(map(bool, texts))


@pytest.mark.parametrize(
    ("prefix", "removed"),
    [
        *((each, True) for each in ("NOT RARE HERE: ", "[Imported] ", "Legacy term: ", "TO REVIEW - ")),
        *(
            (each, False)
            for each in ("Other ", "Congenital ", "Fracture: ", "EMG: ", "[18F] ", "HIV RELATED ")
        ),
    ],
)
def test_only_an_editors_prefix_is_removed(read, prefix, removed):
    labels = [prefix + name for name in DISEASES]
    texts = {name.text for name in usable_names(read(labelled(labels + FILLER)))}
    assert texts == {*FILLER, *(DISEASES if removed else labels)}


def test_any_prefix_that_all_labels_have_is_removed(read):
    assert [name.text for name in usable_names(read(labelled(f"Acme: {x}" for x in FILLER)))] == FILLER


def test_english_iris_beside_translated_labels_are_names(read):
    labels = {"CheeseTopping": "CoberturaDeQueijo", "ThinBase": "BaseFina", "isToppingOf": "cobre"}
    names = usable_names(read("".join(f':{a} a owl:Class; rdfs:label "{b}"@pt .' for a, b in labels.items())))
    assert Name(0, 0, "en", "Cheese Topping") in names
    assert task_language(names, untagged("bread,soup", "en")) == Language("en", multilingual=False)


@pytest.mark.parametrize(
    "labels",
    [
        "Herz,Leber,Niere,Lunge,Gehirn,Milz,Magen,Haut,Knochen,Auge,Ohr,Nase,Zunge,Blut,Hand,Finger",
        "coeur,foie,rein,poumon,cerveau,rate,estomac,peau,os,oeil,oreille,nez,langue,sang",
        "hart,lever,nier,long,hersenen,milt,maag,huid,bot,oog,oor,neus,tong,bloed," * 2 + "arm of been",
    ],
)
def test_a_short_untagged_list_can_be_foreign(labels):
    assert task_language(untagged(labels), untagged("heart,liver,hand,finger")) == Language("", True)


def test_learned_english_is_english():
    bones = "femur,tibia,fibula,patella,humerus,radius,ulna,scapula,clavicle,sternum,vertebra,sacrum,pelvis"
    assert task_language(untagged(bones), untagged("heart,liver")) == Language("en", multilingual=False)


@pytest.mark.parametrize(
    ("labels", "other"),
    [
        ("paper,has author,review of paper," * 20 + "chair", "person"),
        ("saw,hammer,screw,work bench,safety glasses,level,wheel", "person"),
        ("banana,mango,papaya,lemon,melon,olive,tomato", "banana,mango,papaya,melon,kiwi,part of plant"),
    ],
)
def test_plain_english_needs_no_identifier(labels, other, monkeypatch):
    monkeypatch.setitem(sys.modules, "py3langid", None)
    assert task_language(untagged(labels), untagged(other)) == Language("en", multilingual=False)


def test_stubs_step_back_but_copies_do_not(read):
    source = read(
        labelled(["inn", "book", *FILLER])
        + """:E0 owl:equivalentClass t:E0 . t:E0 a owl:Class; rdfs:label "hotel" . t:E2 a owl:Class .
        t:E1 a owl:Class; rdfs:label "Book" . t:E3 a owl:Class; rdfs:label "mumps" ."""
    )
    target = read(labelled(["hotel", "book", "gout", "mumps"]), "t")
    ours, theirs = contenders(source, target)
    assert {source.iris[entity] for entity in np.flatnonzero(ours.stubs)} == set(target.iris[:3])
    assert not theirs.stubs.any()
    assert not any(side.stubs.any() for side in contenders(target, target))


def test_a_leading_obsolete_retires_unless_both_sides_have_the_name(read):
    source = read(labelled(["obsolete gout", "obsolete weapon"]))
    ours, theirs = contenders(source, read(labelled(["gout", "Obsolete weapons"]), "t"))
    assert (chosen(source, ours.retired), theirs.retired.any()) == ({"E0"}, False)


@pytest.mark.parametrize(("their_type", "expected"), [("owl:Class", {"U0", "U1", "U2"}), (":T", set())])
def test_only_the_type_that_the_other_has_as_classes_is_compared_with_classes(read, their_type, expected):
    units = ["metre", "second", "kelvin"]
    people = labelled(["Baker", "Ann Lee", "Bo Li"], ":Person", "P")
    source = read(labelled(FILLER) + labelled(units, ":Unit", "U") + people)
    target = read(labelled([*FILLER, "baker"]) + labelled(units[:2], their_type, "U"), "t")
    kinds = comparable_kinds(source, target, [usable_names(source), usable_names(target)])[: len(source)]
    assert chosen(source, kinds == Kind.CLASS | Kind.INDIVIDUAL) == expected


@pytest.mark.parametrize("form", ["{} {}", "{} - {}", "[{}] {}", "{}. {}", "{1} ({0})"])
@pytest.mark.parametrize("entry", [':x{n} skos:notation "0{n}.1";', ":code0{n}1"])
def test_an_entrys_own_code_is_no_part_of_its_label(read, form, entry):
    body = "".join(
        f'{entry.format(n=n)} a owl:Class; rdfs:label "{form.format(f"0{n}.1", name)}" .'
        for n, name in enumerate(FILLER)
    )
    assert [name.text for name in usable_names(read(body))] == FILLER


def test_a_number_that_tells_entities_apart_stays(read):
    quakes = [f"190{n} {name} earthquake" for n, name in enumerate(FILLER)]
    assert [name.text for name in usable_names(read(labelled(quakes)))] == quakes
    antigens = "".join(f':CD{n} a owl:Class; rdfs:label "CD{n} antigen" .' for n in range(1, 5))
    assert [name.text for name in usable_names(read(antigens))] == [f"CD{n} antigen" for n in range(1, 5)]


def test_a_language_that_half_of_a_thesaurus_has_spares_translating_its_other_names():
    labels = [Name(0, 0, "it", "cuore"), Name(1, 0, "de", "Leber"), Name(2, 0, "es", "mano")]
    synonyms = [Name(0, 1, "fr", "cœur"), Name(1, 1, "fr", "foie")]
    french = [Name(0, 0, "fr", "muscle cardiaque"), Name(1, 0, "fr", "main")]
    assert (
        task_language(labels + synonyms, french) == task_language(french, labels + synonyms) == ("fr", True)
    )
    assert task_language(labels, french) == ("", True)
