import pytest

from matcher import InputError
from tests.report.cases import REPAIRED, S, T, written_match


def test_the_summary_accounts_for_everything(tmp_path):
    given = tmp_path / "given.tsv"
    given.write_text(f"{S}c0\t{T}c0\t=\n{S}c4\t{T}c4\t!=\n{S}gone\t{T}c1\t=\n")
    assert written_match(tmp_path, input_alignment=given).summary.splitlines() == [
        "3 mappings: 3 classes",
        "7 candidates, 1 seed, threshold 0.5",
        "Base other: 3 mappings; 1 added, 1 removed",
        "Input alignment: 1 accepted, 1 rejected, 1 ignored for an unknown entity",
        f"Left out 1: {REPAIRED}",
        "Note: it ran slowly",
        "Note: no vectors",
        f"Outdated: {S}gone, mapped to {T}c1, has vanished; no replacement is stated",
        "Imports of s.ttl left out: urn:example:upper",
        "Took 1.2 s",
    ]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (
            {"scores": [(4, 4), (0, 1)]},
            ["no candidate reached", "güiro = güiro (0.40); its confidence is below"],
        ),
        ({"scores": [(3, 3), (4, 4)]}, ["filters below", f"recorder = recorder (0.90); {REPAIRED}"]),
        ({"threshold": 0.99}, ["no candidate reached", "violin = violin (0.95)", "threshold 0.99, as asked"]),
        ({"scores": []}, ["no two entities", "--label-property"]),
        ({"scores": [], "method": "base"}, ["the base proposed none"]),
    ],
)
def test_an_empty_alignment_says_why(tmp_path, case, expected):
    result = written_match(tmp_path, mappings=[], **case)
    assert result.summary.startswith("No mappings: ")
    for words in expected:
        assert words in result.summary


def test_a_mapping_is_explained(tmp_path):
    found = written_match(tmp_path).explain(S + "c0", T + "c0")
    assert found.source[1:] == (
        "violin",
        ("fiddle",),
        "A small bowed instrument.",
        ("strings",),
        (("played with", "bow"),),
    )
    assert (found.mapped, found.confidence, found.seed) == (True, 0.95, True)
    assert str(found).splitlines() == [
        "violin = violin (0.95)",
        "In the alignment: its confidence reached the threshold",
        "   -3.00  parents",
        "   +1.80  names",
        "Base other was sure of it",
        "Runner-up: violin = viola (0.20)",
        "Runner-up: viola = violin (0.10)",
    ]


@pytest.mark.parametrize(
    ("source", "target", "confidence", "reason", "vote"),
    [
        ("c3", "c3", 0.9, REPAIRED, "proposed it"),
        ("c4", "c4", 0.4, "its confidence is below the threshold", "considered it and left it out"),
        ("c4", "c0", None, "it was not among the candidates", "did not consider it"),
    ],
)
def test_a_pair_that_was_left_out_is_explained(tmp_path, source, target, confidence, reason, vote):
    found = written_match(tmp_path).explain(S + source, T + target)
    assert (found.mapped, found.confidence, found.reason) == (False, confidence, reason)
    assert found.bases == (("other", vote),)


def test_an_unknown_entity_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"s\.ttl: it has no entity .*the source's first"):
        written_match(tmp_path).explain(T + "c0", S + "c0")


def test_the_same_match_gives_the_same_page_wherever_its_files_lie(tmp_path):
    for name in ("one", "other"):
        (tmp_path / name).mkdir()
        written_match(tmp_path / name).write_report(tmp_path / f"{name}.html")
    assert (tmp_path / "one.html").read_bytes() == (tmp_path / "other.html").read_bytes()


@pytest.mark.parametrize(
    ("name", "cause"), [("s.ttl", r"end its name in \.html"), ("no/r.html", "no folder")]
)
def test_a_wrong_path_for_the_report_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        written_match(tmp_path).write_report(tmp_path / name)
