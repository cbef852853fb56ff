import pytest
from hypothesis import given
from hypothesis import strategies as st

from matcher.instances.literals import Sort, read_value


@pytest.mark.parametrize(
    "spellings",
    [
        ("1916-03-17", "17/03/1916", "03/17/1916", "17.3.1916", "19160317", "1916-03-17T00:00:00Z"),
        ("1916-03-01", "March 1st, 1916", "1 March 1916", "1er mars 1916", "1. März 1916"),
        ("1200", "$1,200.00", "1.2E3", "1200,0", "+1200"),
        ("310/274-1893", "(310) 274 1893", "310.274.1893", "3102741893"),
        ("Symphony No. 2", "symphony no II", "SYMPHONY  no 02"),
        ("1715-1719", "1715/1719", "17150101/17191231", "1715-03-02/1719-11"),
        ("1822", "18220101/18221231"),
        ("Dvořák", "Dvorak"),
    ],
)
def test_spellings_of_one_value_are_equal(spellings):
    assert len({read_value(text).key for text in spellings}) == 1


@pytest.mark.parametrize(
    "texts", [("3.5", "35"), ("-4", "4"), ("1916-03-07", "1916-03-08"), ("C++", "C"), ("1916.03", "1916-03")]
)
def test_other_values_are_not(texts):
    assert read_value(texts[0]).key != read_value(texts[1]).key


@given(st.dates())
def test_a_date_is_read_however_it_is_written(date):
    iso, written = read_value(date.isoformat()), read_value(f"{date.day} {date:%B} {date.year:04}")
    assert iso == written
    assert iso.sort == Sort.DATE


@given(st.text() | st.text("0123456789.,-+eE/:$ ٣²"))
def test_any_text_is_read_and_a_number_is_one(text):
    value = read_value(text)
    assert value == read_value(f" {text} ")
    if value.sort == Sort.NUMBER:
        assert abs(float(value.key)) < float("inf")
