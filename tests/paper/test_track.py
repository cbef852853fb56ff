import sys

import pytest

from matcher import Alignment, InputError, Settings, match, match_track
from matcher.bases.choice import open_bases
from matcher.bases.outside import OutsideBase
from matcher.cli import main
from matcher.division.running import run_shared_bases
from matcher.paper.saved_model import load_model
from tests.paper.twins import MISSED, NAMES, iri, write_twins


@pytest.fixture
def track(tmp_path):
    """Neither test case has enough seeds to train on alone."""
    write_twins(tmp_path / "track" / "first", NAMES[:32])
    write_twins(tmp_path / "track" / "second", NAMES[32:])
    (tmp_path / "track" / "notes").mkdir()
    return tmp_path / "track"


def test_one_model_learns_from_all_the_test_cases(track, tmp_path):
    options = [
        "--method",
        "paper",
        "--base-alignment",
        "base.rdf",
        "--candidates",
        "all",
        "--embedding",
        "words",
    ]
    options += [
        "--word-vectors",
        str(track / "first" / "vectors.txt"),
        "--save-model",
        str(tmp_path / "model"),
    ]
    assert main(["track", str(track), "-o", str(tmp_path / "out"), *options]) == 0
    assert sorted(each.name for each in (tmp_path / "out").iterdir()) == ["first.rdf", "second.rdf"]
    found = {(cell.source, cell.target) for cell in Alignment.read(tmp_path / "out" / "first.rdf")}
    assert all(source.partition("#")[2] == target.partition("#")[2] for source, target in found)
    assert len(found & {(iri("source", name), iri("target", name)) for name in NAMES[32:] + MISSED}) > 20
    assert load_model(tmp_path / "model").trained.name == "siamese-mlp"


def test_other_methods_match_each_test_case_as_match_does(track):
    results = dict(match_track(track))
    alone = match(track / "second" / "source.ttl", track / "second" / "target.ttl")
    assert list(results) == ["first", "second"]
    assert len(alone) > 50
    assert results["second"].to_bytes() == alone.to_bytes()


def test_files_are_looked_up_in_each_test_case(track):
    (track / "first" / "disjoint.tsv").write_text("eel\teel\n")
    (track / "second" / "base.rdf").rename(track / "second" / "input.rdf")
    first, second = (result.run.task.settings for _, result in match_track(track, disjoint="disjoint.tsv"))
    assert (first.disjoint, first.input_alignment) == (track / "first" / "disjoint.tsv", [])
    assert (second.disjoint, second.input_alignment) == (None, [track / "second" / "input.rdf"])


def test_an_outside_base_stays_open_until_the_last_test_case(twins, monkeypatch):
    answer = twins.folder / "base.rdf"
    script = twins.folder / "matcher.py"
    script.write_text(f"print({answer.as_uri()!r})")
    settings = Settings(base_commands=[f"{sys.executable} {script} ${{source}} ${{target}}"])
    bases, used = [open_bases(settings) for _ in range(2)], []
    matching = OutsideBase.match
    monkeypatch.setattr(OutsideBase, "match", lambda base, task: used.append(base) or matching(base, task))
    base_results = run_shared_bases([twins.task(), twins.task()], bases)
    assert used == [bases[0][0]] * 2
    assert [len(each[0].mappings) for each in base_results] == [len(NAMES) - len(MISSED)] * 2


def test_a_wrong_track_is_refused_before_any_match(track):
    with pytest.raises(InputError, match="no test case has it"):
        match_track(track, disjoint="typo.tsv")
    with pytest.raises(InputError, match="it has no test case"):
        match_track(track / "first")
    with pytest.raises(InputError, match="cannot read it"):
        match_track(track / "none")
    (track / "second" / "target.ttl").unlink()
    with pytest.raises(InputError, match="second: it has no target ontology"):
        match_track(track)


def test_an_option_of_the_paper_is_not_ignored_under_another_method(track, capsys):
    assert main(["track", str(track), "-o", str(track / "out"), "--save-model", "model"]) == 1
    assert "--save-model belongs to the published method" in capsys.readouterr().err
