"""Terms as people and spreadsheets save them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matcher import InputError
from matcher.suggestion.readings import readings
from matcher.suggestion.term_lists import holds_an_ontology, read_terms

TERMS = ["liver", "carcinoma, NOS", "1,2-diol", "#2 fuel oil"]


def read(folder, name, text, column=None, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return read_terms(folder / name, column)


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("a.txt", "liver\ncarcinoma, NOS\n1,2-diol\n#2 fuel oil", None),
        (
            "a.txt",
            "\ufeff# a remark\r\n liver \r\n\r\ncarcinoma,\xa0NOS\r\n1,2-diol\r\nliver\r\n#2 fuel oil\r\n",
            None,
        ),
        ("a.csv", 'Term\nliver\n"carcinoma, NOS"\n"1,2-diol"\n#2 fuel oil\n', None),
        ("a.csv", 'My list,\n,\nterm,\nliver,\n"carcinoma, NOS",\n"1,2-diol",\n#2 fuel oil,\n', None),
        ("a.tsv", "term\tn\nliver\t1\ncarcinoma, NOS\t2\n1,2-diol\t1\n#2 fuel oil\t1\nTotal\t5\n", None),
        ("a.csv", "tissue\nliver\ncarcinoma, NOS\n1,2-diol\n#2 fuel oil\n", "tissue"),
        ("a.csv", 'id,label\n1,liver\n2,"carcinoma, NOS"\n3,"1,2-diol"\n4,#2 fuel oil\n5,\n', None),
        (
            "a.csv",
            "sep=;\nTissue types;;\n;;\nTissue;n\nliver;1\ncarcinoma, NOS;2\n1,2-diol;\n#2 fuel oil;4\n",
            "tissue",
        ),
        (
            "a.tsv",
            "#SampleID\tBody Site\na\tliver\nb\tcarcinoma, NOS\nc\t1,2-diol\nd\t#2 fuel oil\n",
            "body_site",
        ),
    ],
)
def test_each_form_gives_the_same_terms(tmp_path, name, text, column):
    assert read(tmp_path, name, text, column).terms == TERMS


def test_inverted_names_are_no_table(tmp_path):
    terms = ["Anemia, Aplastic", "Anemia, Hemolytic", "Diabetes Mellitus, Type 2"]
    assert read(tmp_path, "a.txt", "\n".join(terms), encoding="utf-16").terms == terms


def test_what_is_passed_over_is_counted(tmp_path):
    note = read(tmp_path, "a.csv", "My samples\nid,term\n1,liver\n2,\n3,liver\n4,Na\n5,NA\n").note
    assert note.endswith(
        "column 'term'; passed over: 1 repeated, 1 empty, 1 marked as missing (NA),"
        " 1 of titles, totals or comments"
    )


@pytest.mark.parametrize(
    ("name", "text", "column", "message"),
    [
        ("a.csv", "sample,tissue\n1,liver\n", None, "several columns.*'sample', 'tissue'"),
        ("a.txt", "sample;tissue\n1;liver\n", None, "several columns"),
        ("a.csv", "name,tissue\nS1,liver\n", None, "several columns"),
        ("a.csv", "sample,tissue\n1,liver\n", "organ", "no column is titled 'organ'"),
        ("a.csv", "term,label\na,b\n", None, "several columns could hold"),
        ("a.csv", "term,n\nliver,1\nlung,1\ncarcinoma, NOS,2\n", None, "line 4 has 3 cells"),
        ("a.txt", "\n\n", None, "no terms"),
        ("a.txt", "x" * 2000, None, "over 1,000 characters"),
        ("a.xlsx", "PK", None, "workbook"),
    ],
)
def test_what_is_unclear_is_refused(tmp_path, name, text, column, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, text, column)


@given(
    st.lists(st.from_regex(r'[a-z]([a-z,;"|] ?){0,8}[a-z]', fullmatch=True), min_size=1, unique=True),
    st.sampled_from(",;\t"),
)
def test_a_named_column_comes_back_whole(tmp_path_factory, terms, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("No.", "Site 1"), *enumerate(terms)])
    assert read(tmp_path_factory.mktemp("terms"), "a.csv", text.getvalue(), "site 1").terms == terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [("format-version: 1.2\n", True), ("@prefix : <http://a#> .", True), ("prefix tree\n[unknown]\n", False)],
)
def test_an_ontology_is_told_from_a_list_whatever_its_name(tmp_path, text, expected):
    (tmp_path / "a.txt").write_text(text)
    assert holds_an_ontology(tmp_path / "a.txt") == expected


def test_brackets_inside_a_word_are_no_remark():
    assert readings("poly(A) tail") == [("poly(A) tail", 1)]
    assert readings("asthma (ruled out)")[1][1] < 0.5
