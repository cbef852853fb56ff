import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matcher.bases.answers import result_of
from matcher.bases.file import FileBase, file_bases
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from tests.bases import stand_in
from tests.bases.cases import labels

LEFT, RIGHT = "http://example.org/left#", "http://example.org/right#"


def file_base(folder, pairs):
    path = folder / "earlier.rdf"
    path.write_text(stand_in.document(pairs))
    return FileBase(path)


def test_a_reversed_file_is_turned_and_unknown_entities_are_noted(tmp_path, task):
    result = file_base(tmp_path, [(RIGHT + "b7", LEFT + "a1"), (RIGHT + "gone", LEFT + "a2")]).match(task)
    assert labels(result.mappings, task) == {("heart", "heart")}
    assert "left out 1 of its 2" in result.notes[0]


def test_what_reaches_a_report_names_no_folder(tmp_path, task):
    (other := tmp_path / "other").mkdir()
    results = [file_base(folder, []).match(task) for folder in (tmp_path, other)]
    assert (results[0].name, results[0].notes) == ("earlier.rdf", ("earlier.rdf: it holds no equivalence",))
    both = file_bases([tmp_path / "earlier.rdf", other / "earlier.rdf"])
    assert [base.name for base in both] == ["earlier.rdf (1)", "earlier.rdf (2)"]


def test_an_empty_alignment_is_noted(tmp_path, task):
    assert "no equivalence" in file_base(tmp_path, []).match(task).notes[0]


def test_an_alignment_of_other_ontologies_is_refused(tmp_path, task):
    with pytest.raises(InputError, match=r"earlier\.rdf"):
        file_base(tmp_path, [("http://example.org/x", "http://example.org/y")]).match(task)


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12), st.sampled_from([0.2, 0.7, 1.0]))))
def test_anchors_are_the_surer_half_of_the_unrivalled_mappings(rows):
    mappings = Pairs.of(*zip(*rows, strict=True))
    anchors = result_of("any", mappings).anchors
    sources, targets = mappings.source.tolist(), mappings.target.tolist()
    unique = [sources.count(s) == targets.count(t) == 1 for s, t in zip(sources, targets, strict=True)]
    alone = mappings.where(np.array(unique, dtype=bool))
    assert anchors.within(alone).all()
    assert 2 * len(anchors) >= len(alone)
    assert alone.without(anchors).score.max(initial=0) < anchors.score.min(initial=1)
    assert 2 * (alone.score > anchors.score.min(initial=1)).sum() <= len(alone)
