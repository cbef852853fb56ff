import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matcher.core.tables import Row, format_row, read_table, restore_text
from matcher.errors import InputError


def cells_of(text):
    return [row.cells for row in read_table(text.encode(), "t").rows]


@pytest.mark.parametrize("separator", "\t;|,")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_any_separator_line_end_and_quoting_give_the_same_cells(separator, newline, quoting):
    rows = [["name", "score"], ['a, "b"; c|d', "0,5"], ["é", "1"]]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline, quoting=quoting).writerows(rows)
    assert cells_of("\ufeff" + text.getvalue()) == rows


def test_rows_keep_their_line_numbers_past_comments_empty_rows_and_line_breaks():
    table = read_table(b'"#a: ""b""";;\n#c: d;e;\n;;\nx;y;z\n1;"two\nlines";3\n\n4; 5 ;\n', "t")
    assert table.comments == ['a: "b"', "c: d;e"]
    assert table.rows == [Row(4, ["x", "y", "z"]), Row(5, ["1", "two\nlines", "3"]), Row(8, ["4", "5"])]


def test_tabs_win_over_the_commas_in_titles_and_values():
    assert cells_of("Mappings, draft\nMay, 2020\na\tb\nx\t0,5\ny\t0,7\n")[2:] == [
        ["a", "b"],
        ["x", "0,5"],
        ["y", "0,7"],
    ]


@pytest.mark.parametrize("last", ['5"', "five"])
def test_a_stray_quotation_mark_swallows_no_rows(last):
    assert cells_of(f'a\tb\n1\t"open\n2\tx\n3\t{last}\n') == [
        ["a", "b"],
        ["1", '"open'],
        ["2", "x"],
        ["3", last],
    ]


def test_an_empty_first_column_is_dropped():
    assert cells_of(",a,b\n,1,2\n") == [["a", "b"], ["1", "2"]]


def test_a_damaged_first_cell_is_not_a_comment():
    assert cells_of("#\ta\n#NAME?\tb\n") == [["#", "a"], ["#NAME?", "b"]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_other_encodings_are_refused_by_name(encoding):
    with pytest.raises(InputError, match="not UTF-8"):
        read_table("a\tb\né\tc\n".encode(encoding), "t")


@given(st.text("=+-@'\",;|\n a1#", min_size=1).filter(lambda text: text == text.strip()))
def test_text_survives_and_is_never_a_formula(text):
    line = format_row(["first", text, "last"])
    [[_, shown, _]] = csv.reader([line], delimiter="\t")
    assert len(shown) == 1 or shown[0] not in "=+-@"
    assert restore_text(cells_of("a\tb\tc\n" + line)[1][1]) == text
