import argparse
import json
import runpy

import pytest
from oaei_bioml_eval.equivalence.report import score_global_files

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.evaluation import Scores, evaluate, evaluate_relations
from matcher.cli.evaluate import register
from matcher.errors import InputError
from tests.support import DATA, SHARED, needs_shared


def alignment(text, source="http://a#", target="http://b#"):
    """`1=2 3?4` maps a#1 to b#2, and has a neutral cell."""
    return Alignment(
        tuple(Correspondence(source + word[0], target + word[-1], word[1:-1]) for word in text.split())
    )


def turned(cells):
    return tuple(cell._replace(source=cell.target, target=cell.source) for cell in cells)


REFERENCE = alignment("1=1 2=2 3=3 4=4 5?5")
FOUND = alignment("1=1 1=1 2=2 3=9 5=5 8=8")


def test_neutral_cells_and_repeats_do_not_count():
    assert evaluate(FOUND, REFERENCE) == Scores(0.5, 0.5, 0.5, right=2, wrong=2, found=5, expected=4)


def test_a_partial_reference_judges_only_what_it_mentions():
    assert evaluate(FOUND, REFERENCE, partial=True).wrong == 1
    assert evaluate(FOUND, alignment("1=1 8!=8"), partial=True).wrong == 1


def test_only_equivalences_are_scored():
    assert evaluate(alignment("1<1 2!=2 3=3"), REFERENCE).found == 1


@pytest.mark.parametrize("partial", [False, True])
@pytest.mark.parametrize("start", [0, 2])
def test_rows_written_target_first_score_the_same(partial, start):
    mixed = Alignment(FOUND.correspondences[:start] + turned(FOUND.correspondences[start:]))
    assert evaluate(mixed, REFERENCE, partial=partial) == evaluate(FOUND, REFERENCE, partial=partial)


@pytest.mark.parametrize("found", [Alignment(), alignment("8=9"), Alignment(turned(alignment("8=9")))])
def test_an_empty_or_wrong_alignment_scores_zero(found):
    assert evaluate(found, REFERENCE).f1 == 0


def test_an_alignment_in_other_namespaces_scores_zero_with_a_warning(caplog):
    assert evaluate(alignment("1=1", target="http://c#"), REFERENCE).wrong == 1
    many, obo = " ".join(f"{n}={n}" for n in range(10)), "http://purl.obolibrary.org/obo/"
    assert evaluate(alignment(many, target=obo + "HP_"), alignment(many, target=obo + "MP_")).f1 == 0
    assert caplog.text.count("may be about other ontologies") == 2


@pytest.mark.parametrize("turn", [False, True])
@pytest.mark.parametrize(("partial", "wrong"), [(False, 3), (True, 2)])
def test_each_relation_is_scored_apart(turn, partial, wrong):
    found = alignment("1=1 2<2 3<3 2<9 8<2")
    found = Alignment(tuple(cell.inverted() for cell in found)) if turn else found
    scores = evaluate_relations(found, alignment("1=1 2<2 3>3"), partial=partial)
    counts = {relation: (each.right, each.wrong, each.expected) for relation, each in scores.items()}
    assert counts == {"=": (1, 0, 1), "<": (1, wrong, 1), ">": (0, 0, 1)}


def test_an_empty_reference_is_an_error():
    with pytest.raises(InputError, match="no equivalence"):
        evaluate(FOUND, Alignment())


@pytest.mark.parametrize("suffix", ["rdf", "tsv"])
def test_bio_ml_scores_our_files_as_we_do(tmp_path, suffix):
    found, reference = tmp_path / f"found.{suffix}", tmp_path / "reference.rdf"
    alignment("1=1 2=2 3=9 5=5 8=8 7=7").write(found)
    REFERENCE.write(reference)
    theirs, ours = score_global_files(found, reference), evaluate(found, reference)
    assert (ours.precision, ours.recall) == (0.4, 0.5)
    for measure in ("precision", "recall", "f1"):
        assert theirs[f"{measure}_coherent"] == pytest.approx(getattr(ours, measure))


def test_the_command_prints_text_or_json(tmp_path, capsys):
    FOUND.write(tmp_path / "found.tsv")
    REFERENCE.write(tmp_path / "reference.rdf")
    parser = argparse.ArgumentParser()
    register(parser.add_subparsers())

    def output(*options):
        arguments = parser.parse_args(
            ["evaluate", f"{tmp_path}/found.tsv", f"{tmp_path}/reference.rdf", *options]
        )
        arguments.run(arguments)
        return capsys.readouterr().out

    assert (
        output()
        == "precision 0.500  recall 0.500  F1 0.500\n5 found: 2 right, 2 wrong, 1 not judged; 4 expected\n"
    )
    assert json.loads(output("--json", "--partial"))["wrong"] == 1


@needs_shared
@pytest.mark.parametrize("partial", [False, True])
def test_published_outputs_get_the_independent_scorers_counts(partial):
    scorer = runpy.run_path(str(SHARED / "benchmarks" / "score"))
    outputs = sorted(DATA.glob("*/*/published/*.rdf"))
    assert outputs
    for output in outputs:
        reference, theirs = output.parent.parent / "reference.rdf", scorer["Counts"]()
        theirs.add(scorer["equivalences"](output), scorer["read_cells"](reference), partial)
        ours = vars(evaluate(output, reference, partial=partial))
        assert ours == {measure: getattr(theirs, measure) for measure in ours}, output
