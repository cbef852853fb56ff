"""Suggesting classes for terms."""

import pytest
import sssom_pydantic

import matcher
from matcher import NO_TERM_FOUND
from matcher.cli import main
from tests.support import EXAMPLES, write_obo

DISEASES = {
    "EX:1": "disease",
    "EX:2": "chronic obstructive pulmonary disease\nis_a: EX:1",
    "EX:3": "non-small cell lung carcinoma\nis_a: EX:4",
    "EX:4": 'lung carcinoma\nis_a: EX:1\nsynonym: "lung cancer" EXACT []',
    "EX:5": "kidney stone\nis_a: EX:1",
    "EX:6": "diabetes mellitus\nis_a: EX:1",
    "EX:7": "type 1 diabetes mellitus\nis_a: EX:6",
    "EX:8": "type 2 diabetes mellitus\nis_a: EX:6",
    "EX:9": "myocardial infarction\nis_a: EX:1",
    "EX:10": "small cell lung carcinoma\nis_a: EX:4",
    "EX:11": "obsolete dropsy\nis_obsolete: true",
}
MEANINGS = {
    "Kidney stones": "kidney stone",
    "kidney stone (left, 2019)": "kidney stone",
    "renal stone": "kidney stone",
    "COPD": "chronic obstructive pulmonary disease",
    "nonsmall cell lung carcinoma": "non-small cell lung carcinoma",
    "lung cancer": "lung carcinoma",
    "diabetes mellitus (type II)": "type 2 diabetes mellitus",
    "MI (myocardial infarction)": "myocardial infarction",
    "myocardial infraction": "myocardial infarction",
}
DOUBTFUL = [
    "type 3 diabetes mellitus",
    "gall stone",
    "no diabetes mellitus",
    "lung",
]
UNKNOWN = ["=banana", "???"]


@pytest.fixture(scope="module")
def diseases(tmp_path_factory):
    return write_obo(tmp_path_factory.mktemp("suggest") / "ex.obo", DISEASES)


@pytest.fixture(scope="module")
def found(diseases):
    return matcher.suggest([*MEANINGS, *DOUBTFUL, *UNKNOWN, "dropsy", None], diseases, k=3)


@pytest.mark.parametrize("term", MEANINGS)
def test_the_right_class_comes_first(found, term):
    assert found.of(term)[0].target_label == MEANINGS[term]


def test_a_known_name_is_sure_and_another_thing_is_not(found):
    assert min(found.of(term)[0].confidence for term in ("lung cancer", "Kidney stones")) > 0.9
    assert max(cell.confidence for term in DOUBTFUL for cell in found.of(term)) < 0.5


def test_confidences_fall_and_share_one_chance(found):
    for term in [*MEANINGS, *DOUBTFUL]:
        confidences = [cell.confidence for cell in found.of(term)]
        assert len(confidences) <= 3
        assert confidences == sorted(confidences, reverse=True)
        assert sum(confidences) <= 1.001


def test_terms_without_a_class_are_listed(found):
    assert found.unmatched[-3:] == [*UNKNOWN, "dropsy"]
    assert not set(found.unmatched) & MEANINGS.keys()
    assert "'=banana', '???', 'dropsy'" in found.summary


def test_the_file_holds_every_row(found, tmp_path):
    found.write(tmp_path / "out.sssom.tsv")
    again = matcher.Alignment.read(tmp_path / "out.sssom.tsv")
    assert [(cell.source_label, cell.target) for cell in again] == [(c.source_label, c.target) for c in found]


def test_the_command_reads_a_column_and_keeps_to_a_branch(diseases, tmp_path, capfdbinary):
    (tmp_path / "sheet.csv").write_text("sample,Diagnosis\n1,lung cancer\n2,kidney stone\n")
    options = ["--column", "diagnosis", "-k", "1", "--target-branch", "EX:4", "--threshold", "0.5"]
    assert not main(["suggest", str(tmp_path / "sheet.csv"), str(diseases), *options])
    rows = [line.split("\t") for line in capfdbinary.readouterr().out.decode().splitlines()[-2:]]
    assert [(row[1], row[4]) for row in rows] == [
        ("lung cancer", "EX:4"),
        ("kidney stone", "sssom:NoTermFound"),
    ]


def test_an_ontology_stands_for_its_unmapped_entities(tmp_path):
    files = EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl"
    mapped = {cell.source for cell in matcher.match(*files)}
    found = matcher.suggest(*files)
    found.write(tmp_path / "out.sssom.tsv")
    assert len(sssom_pydantic.read(tmp_path / "out.sssom.tsv")[0]) == len(found) > 0
    assert not mapped & {cell.source for cell in found}
    assert not [cell for cell in found if cell.target_label == "Recorders" and cell.confidence > 0.5]


def test_a_symbol_in_another_case_or_a_negated_name_is_not_sure(tmp_path):
    names = ['millimetre\nsynonym: "mm" EXACT []', "alcoholic pancreatitis", "acute gout"]
    ontology = write_obo(tmp_path / "a.obo", DISEASES | {f"EX:2{n}": text for n, text in enumerate(names)})
    found = matcher.suggest(["mm", "mM", "non-alcoholic pancreatitis", "chronic gout"], ontology, k=1)
    assert [
        cell.source_label for cell in found if cell.target != NO_TERM_FOUND and cell.confidence > 0.5
    ] == ["mm"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "out of range"),
        ({"column": "a"}, "not in a table"),
        ({"source_prefix": "EX"}, "only where the terms are an ontology"),
        ({"entities": "individuals"}, "no individuals to suggest"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(diseases, options, message):
    with pytest.raises(matcher.InputError, match=message):
        matcher.suggest(["lung"], diseases, **options)
