"""Mapping only a part of two ontologies."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import matcher
from matcher.cli import main
from matcher.ontology.namespaces import imported
from matcher.task.scope import chosen_entities
from tests.support import EXAMPLES, write_obo

HABITATS = {
    "ENVO:1": "habitat",
    "ENVO:2": "salt marsh\nis_a: ENVO:1",
    "ENVO:3": "coral reef\nis_a: ENVO:1",
    "ENVO:4": "fringing reef\nis_a: ENVO:3",
    "ENVO:5": "soil",
    "ENVO:6": "water",
    "CHEBI:1": "ethanol",
    "CHEBI:2": "methane",
    "CHEBI:3": "glucose",
    "CHEBI:4": "water",
}
THINGS = ["habitat", "salt marsh", "coral reef", "fringing reef", "soil", "water"]
CHEMICALS = ["ethanol", "methane", "glucose"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scope")
    things = {f"EX:{number}": name for number, name in enumerate(THINGS + CHEMICALS)}
    return write_obo(folder / "envo.obo", HABITATS), write_obo(folder / "ex.obo", things)


def labels(result):
    return sorted(cell.source_label for cell in result)


@pytest.mark.parametrize("prefix", ["ENVO", "envo:", "http://purl.obolibrary.org/obo/ENVO_"])
def test_a_prefix_leaves_out_imported_terms_and_their_twins_take_no_partner(files, prefix):
    result = matcher.match(*files, source_prefix=prefix)
    assert labels(result) == sorted(THINGS)
    assert all("ENVO_" in cell.source for cell in result)
    assert "Scope in envo.obo: 6 of 10 entities" in result.summary
    assert "only imports" not in result.summary


@pytest.mark.parametrize("branch", ["ENVO:3", "Coral reef", "http://purl.obolibrary.org/obo/ENVO_3"])
def test_a_branch_is_a_class_and_all_below_it(files, branch):
    assert labels(matcher.match(*files, source_branch=branch)) == ["coral reef", "fringing reef"]
    assert labels(matcher.match(*files[::-1], target_branch=branch)) == ["coral reef", "fringing reef"]


@pytest.mark.parametrize("method", ["default", "base"])
def test_the_options_repeat(files, tmp_path, method):
    options = ["--source-branch", "soil", "--source-branch", "salt marsh", "--target-prefix", "EX"]
    assert not main(
        ["match", *map(str, files), "-o", str(tmp_path / "a.sssom.tsv"), "--method", method, *options]
    )
    assert labels(matcher.Alignment.read(tmp_path / "a.sssom.tsv")) == ["salt marsh", "soil"]


def test_the_summary_names_the_option_for_imported_terms(files):
    assert (
        "envo.obo only imports (CHEBI); to map its own, add --source-prefix ENVO"
        in matcher.match(*files).summary
    )
    assert "--target-prefix ENVO" in matcher.match(*files[::-1]).summary


def test_a_self_contained_ontology_imports_nothing():
    assert not imported(matcher.load(EXAMPLES / "museum.ttl")).any()


def test_a_pair_outside_the_scope_is_explained(files):
    result = matcher.match(*files, source_prefix="ENVO")
    iris = (f"http://purl.obolibrary.org/obo/{name}" for name in ("CHEBI_1", "EX_6"))
    assert result.explain(*iris).reason == "outside the scope"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source_prefix": "EVNO"}, r"has 'EVNO'; its commonest are ENVO \(6\), CHEBI \(4\)"),
        ({"source_prefix": ""}, "no entity"),
        ({"source_branch": "corall reef"}, "did you mean .*coral reef"),
        ({"source_branch": "water"}, "names 2 classes"),
        ({"source_prefix": "CHEBI", "source_branch": "habitat"}, "no live entity"),
    ],
)
def test_a_scope_that_holds_nothing_is_refused(files, options, message):
    with pytest.raises(matcher.InputError, match=message):
        matcher.match(*files, **options)


@given(st.sets(st.sampled_from(sorted(HABITATS)), min_size=1))
def test_several_branches_are_the_union_of_each(files, branches):
    ontology = matcher.load(files[0])
    each = sum(chosen_entities(ontology, (), [branch], "source") for branch in branches)
    assert chosen_entities(ontology, (), sorted(branches), "source").tolist() == (each > 0).tolist()
