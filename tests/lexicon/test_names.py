import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matcher.lexicon.building import build_lexicon
from matcher.lexicon.compounds import with_split_compounds
from matcher.lexicon.equal import shared_names
from matcher.lexicon.languages import main_languages
from matcher.lexicon.names import Name
from matcher.lexicon.words import readable


def strength(first, second, language="en"):
    sides = ([Name(0, 0, "", readable(text))] for text in (first, second))
    pairs = shared_names(build_lexicon(*sides, 1, 2, language), np.ones(2, dtype=int)).pairs
    return float(pairs.score.sum())


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Wall_of_the_Kiln", "kiln wall"),
        ("hasSerialNumber", "serial number"),
        ("hind limb", "hindlimb"),
        ("valve type II", "valve type 2"),
        ("valve type IIb", "valve type 2B"),
        ("third gear", "3rd gear"),
        ("Colours", "color"),
        ("organisation centres", "organization center"),
        ("oesophagus", "esophagus"),
        ("Newton's law", "Newton_s_Law"),
        ("β ray", "beta rays"),
        ("Crème\u00a0brûlée", "CREME BRULEE"),
    ],
)
def test_spellings_of_one_name_are_equal(first, second):
    assert strength(first, second) > 0.7


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("type 2", "type 3"),
        ("gauge 1.5", "gauge 15"),
        ("presenter", "presentation"),
        ("class A", "class"),
        ("Na+", "Na"),
        ("age < 18", "age > 18"),
        ("-20 C", "20 C"),
        ("group A-", "group A"),
        ("C#", "C"),
        ("दिन", "दान"),
        ("protein S", "protein"),
        ("type 1 stage 2", "type 2 stage 1"),
        ("0.5", "5"),
    ],
)
def test_different_names_are_not(first, second):
    assert strength(first, second) == 0


def test_the_same_letters_beat_another_inflection_and_a_code_is_weak():
    assert strength("alloys", "Alloys") > strength("alloy", "alloys") > strength("ABC", "ABC") > 0


def test_a_shared_language_brings_its_own_inflections():
    assert strength("Häuser", "Haus", "de") > 0.7


@given(st.text(min_size=1, max_size=30), st.text(min_size=1, max_size=30))
def test_any_text_equals_itself_and_equality_is_symmetric(first, second):
    assert strength(first, first) > 0
    assert strength(first, second) == strength(second, first)


@pytest.mark.parametrize(
    ("language", "labels"),
    [
        ("en", "hammer,screw driver,measuring tape,work bench,safety glasses,spirit level,hand saw"),
        ("de", "Schraubenzieher,Werkbank,Schutzbrille,Wasserwaage,Handsäge,Zange für Rohre,Bohrmaschine"),
        ("it", "martello,cacciavite,banco da lavoro,occhiali di protezione,chiave inglese," * 6 + "sega"),
        ("en", "apple,banana,orange,lemon,mango,papaya"),
    ],
)
def test_untagged_labels_show_their_language(language, labels):
    assert main_languages([Name(n, 0, "", text) for n, text in enumerate(labels.split(","))]) == {language}


def test_a_compound_is_split_at_a_word_that_the_ontology_uses():
    names = [Name(0, 0, "de", "Wagen"), Name(1, 0, "de", "Speisewagen"), Name(2, 0, "en", "Stationwagen")]
    assert [name.text for name in with_split_compounds(names)[3:]] == ["Speise wagen"]
