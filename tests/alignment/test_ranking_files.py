import pytest
from oaei_bioml_eval.equivalence.report import score_local_files

from matcher.alignment.ranking_files import Query, read_queries, write_rankings
from matcher.errors import InputError
from tests.support import DATA, needs_shared

QUERIES = [
    Query("http://a#x", ("http://b#1", "http://b#o'é")),
    Query("http://a#x", ("http://b#3", "http://b#2")),
]


def test_bio_ml_accepts_our_rankings(tmp_path):
    (tmp_path / "gold.tsv").write_text(
        "SrcEntity\tTgtEntity\nhttp://a#x\thttp://b#1\nhttp://a#x\thttp://b#2\n"
    )
    write_rankings(QUERIES, tmp_path / "ranked.tsv")
    assert score_local_files(tmp_path / "ranked.tsv", tmp_path / "gold.tsv")["mrr"] == 0.75
    assert read_queries(tmp_path / "ranked.tsv") == QUERIES


@pytest.mark.parametrize("cell", ["['b:1', 'b:2']", "('b:1', 'b:2')", "[('b:1', 0.9), ('b:2', 0.1)]"])
@pytest.mark.parametrize("answer", ["b:2", "UnMatched", ""])
def test_the_answer_column_changes_nothing(tmp_path, cell, answer):
    (tmp_path / "cands.tsv").write_text(f"SrcEntity\tTgtEntity\tTgtCandidates\na:x\t{answer}\t{cell}\n")
    assert read_queries(tmp_path / "cands.tsv") == [Query("a:x", ("b:1", "b:2"))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        ("SrcEntity\tTgtEntity\na:x\tb:1\n", "no header"),
        ("SrcEntity\tTgtCandidates\n", "no queries"),
        ("SrcEntity\tTgtCandidates\na:x\t['b:1', 'b:\n", "line 2: TgtCandidates"),
        ("SrcEntity\tTgtCandidates\na:x\t[1]\n", "line 2: TgtCandidates"),
        ("SrcEntity\tTgtCandidates\n\t['b:1']\n", "line 2: SrcEntity"),
    ],
)
def test_bad_files_get_their_cause(tmp_path, text, cause):
    (tmp_path / "cands.tsv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_queries(tmp_path / "cands.tsv")


@needs_shared
def test_a_real_candidate_file():
    queries = read_queries(DATA / "bio-ml-rebuilt/ncit-doid/cands.tsv")
    assert [len(query.candidates) for query in queries] == [100] * 500
