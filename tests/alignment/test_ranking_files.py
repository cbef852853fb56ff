import json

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


POOLS = (
    '{"qid": 7, "source": "a:é", "type": "CLS", "candidates": ["b:1", "b:2"]}\n\n'
    '{"qid": 0, "source": "a:é", "candidates": ["b:3"]}\n'
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_pools_are_answered_by_their_qids(tmp_path, encoding, line_end):
    (tmp_path / "pools.jsonl").write_bytes(POOLS.replace("\n", line_end).encode(encoding))
    first, second = read_queries(tmp_path / "pools.jsonl")
    assert first == Query("a:é", ("b:1", "b:2"))
    write_rankings([first.ranked([0.25, 0.5]), second.ranked([1.0])], tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text().splitlines() == [
        '{"qid": 7, "ranking": ["b:2", "b:1"]}',
        '{"qid": 0, "ranking": ["b:3"]}',
    ]
    write_rankings([first.ranked([0.25, 0.5])], tmp_path / "out.jsonl", scores=True)
    assert json.loads((tmp_path / "out.jsonl").read_text())["scores"] == [0.5, 0.25]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"qid": 1, "source": "a:x", "candi', "not a whole JSON object"),
        ('{"qid": 1, "ranking": ["b:1"]}', "lacks a qid, a source"),
        ('{"qid": 1, "source": "a:x", "candidates": [1]}', "list of IRIs"),
        ("[]", "lacks a qid"),
        ('{"qid": 7, "source": "a:x", "candidates": []}', "qid 7 too"),
    ],
)
def test_bad_pools_get_their_line_and_cause(tmp_path, line, cause):
    (tmp_path / "pools.jsonl").write_text(POOLS + line, encoding="utf-8")
    with pytest.raises(InputError, match=f"line 4: .*{cause}"):
        read_queries(tmp_path / "pools.jsonl")


def test_bio_ml_accepts_our_scores(tmp_path):
    pool = tuple(f"http://b#{number}" for number in range(50))
    query = Query("http://a#x", pool).ranked([0.5**number for number in range(50)])
    (tmp_path / "gold.tsv").write_text(
        "SrcEntity\tTgtEntity\nhttp://a#x\thttp://b#3\nhttp://a#x\thttp://b#0\n"
    )
    write_rankings([query, query], tmp_path / "ranked.tsv", scores=True)
    assert score_local_files(tmp_path / "ranked.tsv", tmp_path / "gold.tsv")["mrr"] == (1 / 4 + 1) / 2
