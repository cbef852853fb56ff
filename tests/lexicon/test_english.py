import pytest
from hypothesis import given
from hypothesis import strategies as st

from matcher.lexicon.building import build_lexicon
from matcher.lexicon.english.inflection import plain_forms
from matcher.lexicon.english.relations import contrasts, synonyms
from matcher.lexicon.names import Name


@pytest.mark.parametrize(
    "forms",
    [
        *("toe toes", "cause causes", "headache headaches", "church churches", "lens lenses", "gas gases"),
        *("analysis analyses", "diagnosis diagnoses", "virus viruses", "movie movies", "artery arteries"),
        *("knife knives", "bacterium bacteria", "foramen foramina", "potato potatoes", "fibre fibers"),
    ],
)
def test_a_plural_and_its_singular_are_one_word(forms):
    assert len(set(plain_forms(forms.split()))) == 1


@pytest.mark.parametrize(
    "words", ["news new", "goods good", "physics physic", "genus genu", "person persona"]
)
def test_words_that_only_look_like_plurals_stay_apart(words):
    assert len(set(plain_forms(words.split()))) == 2


@given(st.lists(st.text("aeiousxy", min_size=1, max_size=7), max_size=8))
def test_the_order_of_a_vocabulary_does_not_matter(words):
    assert plain_forms(words) == plain_forms(words[::-1])[::-1]


@pytest.mark.parametrize(
    "pair", ["male female", "hypertension hypotension", "soluble insoluble", "gram kilogram", "alkane alkene"]
)
def test_contrasts_hold_both_ways(pair):
    first, second = pair.split()
    assert contrasts({first, second}) == {(first, second), (second, first)}


@pytest.mark.parametrize("pair", ["radiation irradiation", "flammable inflammable", "formation information"])
def test_not_every_prefix_negates(pair):
    assert not contrasts(set(pair.split()))


def test_no_synonyms_contrast():
    assert not contrasts({word for pair in synonyms() for word in pair}) & synonyms()


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("dental pulp cells", "cell"),
        ("long bone of the leg", "bone"),
        ("Syndrome, Neuroleptic Malignant", "syndrome"),
        ("Usher syndrome type 1", "syndrome"),
        ("crane (machine)", "crane"),
    ],
)
def test_the_head_is_the_noun_that_says_what_a_thing_is(name, head):
    lexicon = build_lexicon([Name(0, 0, "en", name)], [], 1, 1, "en")
    assert lexicon.stems[lexicon.head[0]] == head
