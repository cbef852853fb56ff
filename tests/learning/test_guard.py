"""Tests that notice when matching gets worse."""

import json

import pytest

import matcher
from matcher.features.table import SOURCES
from matcher.learning.weights import FITTED, shipped_weights
from tests.generated import write_task
from tests.learning.stored_evidence import STORED, generated_evidence, total_contributions
from tests.support import DATA, needs_shared

FITTED_SOURCES = [source for source in SOURCES if any(feature.key in FITTED for feature in source.features)]


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    return generated_evidence(tmp_path_factory.mktemp("task"))


def changed_sources(evidence, weights):
    found, stored = total_contributions(*evidence, weights), json.loads(STORED.read_bytes())
    # The encoder's 8-bit arithmetic differs a little between processors.
    return [name for name in found | stored if found.get(name) != pytest.approx(stored.get(name), 0.2, 0.2)]


def test_each_source_adds_what_it_did(evidence):
    assert changed_sources(evidence, shipped_weights()) == []


@pytest.mark.parametrize("source", FITTED_SOURCES, ids=lambda source: source.heading)
def test_zeroing_a_source_would_be_noticed(source, evidence):
    zeroed = {**shipped_weights(), **{each.key: 0.0 for each in source.features if each.key in FITTED}}
    assert source.heading in changed_sources(evidence, zeroed)


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_task_is_matched_well_and_no_confident_mapping_is_wrong(seed, tmp_path):
    source, target, reference = write_task(tmp_path, seed)
    result = matcher.match(source, target)
    assert matcher.evaluate(result, reference).f1 >= 0.92
    confident = matcher.Alignment(tuple(cell for cell in result if cell.confidence >= 0.8))
    assert matcher.evaluate(confident, reference).precision >= 0.99


@needs_shared
@pytest.mark.parametrize(
    ("tasks", "floor"),
    [
        ("anatomy/*", 0.928),
        ("conference/*", 0.68),
        ("largebio/*", 0.917),
        ("obo-curated/uberon-emapa", 0.866),
        ("gaps/nci-flat", 0.96),
        ("gaps/doid-flat", 0.93),
    ],
)
def test_the_quick_benchmark_rows_keep_their_f1(tasks, floor):
    found, expected = [], []
    for folder in sorted(DATA.glob(tasks)):
        files = (next(folder.glob(f"{side}.*")) for side in ("source", "target"))
        found += matcher.match(*files, **({} if "conference" in tasks else {"entities": "classes"}))
        expected += matcher.Alignment.read(folder / "reference.rdf")
    assert matcher.evaluate(matcher.Alignment(tuple(found)), matcher.Alignment(tuple(expected))).f1 >= floor
