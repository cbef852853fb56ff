"""`divide`, from the index to the track on disk."""

from contextlib import closing
from itertools import combinations

import numpy as np
import owlready2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import matcher
from matcher import Alignment, Correspondence, InputError
from matcher.alignment.resolving import to_alignment
from matcher.bases.builtin import BuiltinBase
from matcher.bases.java import AmlBase, LogMapBase
from matcher.cli import main
from matcher.division.clusters import cluster
from matcher.division.lexical_index import lexical_index
from matcher.division.planning import Plan
from matcher.embedding.starspace import train_starspace
from matcher.lexicon.building import build_lexicon
from matcher.lexicon.names import Name
from matcher.ontology.model import Kind
from matcher.task.task import Task, open_task
from tests.bases.cases import needs_aml
from tests.division.cases import LABELS
from tests.support import needs_shared, task_files, write_turtle


@pytest.fixture
def reference(files, tmp_path):
    source, target = map(matcher.load, files)
    cells = map(Correspondence, source.iris, reversed(target.iris))
    Alignment(tuple(cells)).write(tmp_path / "reference.rdf")
    return tmp_path / "reference.rdf"


def entries_of(sources, targets):
    names = ([Name(n, 0, "en", text) for n, text in enumerate(side)] for side in (sources, targets))
    lexicon = build_lexicon(*names, len(sources), len(sources) + len(targets), "en")
    index = lexical_index(lexicon)
    rows = zip(index.keys.tolil().rows, index.values.tolil().rows, strict=True)
    return {frozenset(lexicon.stem_text[stem] for stem in key): nodes for key, nodes in rows}


def test_the_index_joins_stems_without_stop_words():
    sources = ["disorder of pregnancy", "disorder of stomach", "lunate facet of hamate"]
    assert entries_of(sources, ["pregnancy disorders"]) == {
        frozenset({"disorder"}): [0, 1, 3],
        frozenset({"pregnancy"}): [0, 3],
        frozenset({"disorder", "pregnancy"}): [0, 3],
    }


def test_the_index_drops_entries_of_over_sixty_entities():
    assert frozenset({"bone"}) in entries_of([f"bone {n}" for n in range(59)], ["bone"])
    assert not entries_of([f"bone {n}" for n in range(60)], ["bone"])


def test_a_long_name_gives_few_subsets():
    name = " ".join(map(str, range(100, 120)))
    assert len(entries_of([name], [name])) == 21


names = st.lists(
    st.sets(st.sampled_from(["red", "big", "cat", "dog", "hat", "old"]), min_size=1, max_size=5),
    min_size=1,
    max_size=5,
)


@given(names, names)
def test_the_index_has_every_shared_subset_of_short_names(sources, targets):
    expected = {}
    for node, words in enumerate(sources + targets):
        for key in (frozenset(c) for size in range(1, 6) for c in combinations(words, size)):
            expected.setdefault(key, []).append(node)
    expected = {key: nodes for key, nodes in expected.items() if nodes[0] < len(sources) <= nodes[-1]}
    assert (
        entries_of(*([" ".join(sorted(words)) for words in side] for side in (sources, targets))) == expected
    )


def test_starspace_ranks_each_bags_own_label_first():
    pairs = list(combinations(range(12), 2))
    bags = sparse.csr_array(np.array([[word in pair for word in range(12)] for pair in pairs], dtype=float))
    words, labels = train_starspace(bags, sparse.eye_array(len(pairs), format="csr"), seed=0)
    assert ((bags @ words @ labels.T).argmax(axis=1) == np.arange(len(pairs))).all()


@given(st.lists(st.integers(0, 3), min_size=1, max_size=30), st.integers(1, 12))
def test_clusters_are_a_partition_of_the_asked_size_even_among_equal_vectors(points, count):
    clusters = cluster(np.eye(4, dtype=np.float32)[points], count, seed=0)
    assert len(clusters) == min(count, len(points)) and all(map(len, clusters))
    assert sorted(np.concatenate(clusters)) == list(range(len(points)))


@pytest.mark.parametrize("method", ["default", "paper"])
def test_the_track_holds_what_is_printed(files, reference, tmp_path, capsys, method):
    arguments = ["divide", *files, "-n", 6, "--method", method, "--reference", reference, "-o"]
    for folder in ("track", "again"):
        assert main([*map(str, arguments), str(tmp_path / folder)]) == 0
    cases = sorted((tmp_path / "track").iterdir())
    assert [case.name for case in cases] == [f"subtask-{n}" for n in range(1, 7)]
    pairs, covered = 0, set()
    for case in cases:
        source, target = matcher.load(case / "source.rdf"), matcher.load(case / "target.rdf")
        pairs += len(source) * len(target)
        for cell in Alignment.read(case / "reference.rdf"):
            assert source.label(source.index[cell.source]) == target.label(target.index[cell.target])
            covered.add(cell.source)
        for file in case.iterdir():
            assert file.read_bytes() == (tmp_path / "again" / case.name / file.name).read_bytes()
    assert len(covered) == len(LABELS)
    assert f"size ratio {pairs / len(LABELS) ** 2:.3f}\ncoverage 1.000\n" in capsys.readouterr().out


def test_a_folder_with_other_files_is_refused_and_left_alone(files, tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    for place in (tmp_path, tmp_path / "thesis.txt"):
        assert main(["divide", *map(str, files), "-n", "2", "-o", str(place)]) == 1
        assert "name a new or empty folder" in capsys.readouterr().err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("thesis.txt", "mine")]


def test_a_failed_write_leaves_no_test_case(files, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Alignment, "write", full_disk)
    with pytest.raises(InputError, match="No space left"):
        matcher.divide(*files, subtasks=2).write(tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_plot_is_the_same_each_time(files, reference, tmp_path):
    division = matcher.divide(*files, subtasks=3)
    for name in ("a.svg", "b.svg"):
        division.plot(tmp_path / name, reference)
    drawn = (tmp_path / "a.svg").read_text()
    assert drawn == (tmp_path / "b.svg").read_text()
    assert all(label in drawn for label in ("Coverage", "Size ratio", "Entities in the source module"))


def test_no_subtask_passes_the_largest_size(files, reference):
    division = matcher.divide(*files, max_subtask_size=30)
    assert max(map(sum, division.sizes)) <= 30 and division.coverage(reference) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"subtasks": 0}, "subtasks.*0"),
        ({"subtasks": "many"}, "subtasks.*many"),
        ({"workers": -1}, "workers.*-1"),
        ({"max_subtask_size": 3}, "3 is too small"),
    ],
)
def test_impossible_requests_are_named(files, options, message):
    with pytest.raises(InputError, match=message):
        matcher.divide(*files, **options)


def test_ontologies_with_nothing_in_common_cannot_be_divided(files, tmp_path):
    other = write_turtle(tmp_path / "other.ttl", ":zzz a owl:ObjectProperty .")
    for method in ("default", "paper"):
        with pytest.raises(InputError, match="no similar names"):
            matcher.divide(files[0], other, subtasks=2, method=method)


def test_unasked_division_is_for_logmap_on_large_tasks_only(files, tmp_path):
    large = matcher.load(
        write_turtle(tmp_path / "o.ttl", "".join(f":c{n} a owl:Class ." for n in range(20_000)))
    )
    small, logmap = matcher.load(files[0]), LogMapBase()

    def divides(source, base=logmap, **options):
        return Plan(Task(source, large, matcher.Settings(bases=["logmap"], **options))).may_divide(base)

    assert divides(large) and divides(large, workers=1)
    assert not divides(small) and not divides(large, method="base") and not divides(large, subtasks=1)
    assert not divides(large, BuiltinBase())
    assert divides(small, subtasks=2) and divides(small, max_subtask_size=100)
    assert not divides(small, max_subtask_size=10**6)


def test_unasked_division_is_dropped_where_the_modules_do_not_shrink(tmp_path, monkeypatch):
    monkeypatch.setattr("matcher.division.planning._ENTITIES_PER_SUBTASK", 10)
    words = [f"{first} of {second}" for first, second in combinations(LABELS[1:7], 2)] + LABELS[7:]

    def subtasks(kind):
        body = "".join(f':e{n} a {kind} ; rdfs:label "{word}" .' for n, word in enumerate(words))
        sides = [write_turtle(tmp_path / name, body + ":Part a owl:Class .") for name in ("a.ttl", "b.ttl")]
        return Plan(open_task(*sides, matcher.Settings())).subtasks

    assert len(subtasks("owl:Class")) == 10
    assert not subtasks(":Part")


@pytest.fixture(scope="module")
def anatomy():
    return matcher.divide(*task_files("anatomy/mouse-human")[:2], subtasks=20)


@needs_shared
def test_anatomy_is_covered_by_a_quarter_of_its_pairs(anatomy):
    assert anatomy.coverage(task_files("anatomy/mouse-human")[2]) >= 0.98
    assert anatomy.size_ratio <= 0.25


@pytest.fixture(scope="module")
def anatomy_case(anatomy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("track")
    anatomy.write(folder, task_files("anatomy/mouse-human")[2])
    return folder / "subtask-05"


@needs_shared
def test_modules_load_in_owlready2(anatomy_case):
    for side in ("source.rdf", "target.rdf"):
        loaded = owlready2.World().get_ontology(str(anatomy_case / side)).load()
        ours = matcher.load(anatomy_case / side)
        assert {each.iri for each in loaded.classes() if each.label} == {
            ours.iris[entity] for entity in ours.names.entity if ours.having(Kind.CLASS)[entity]
        }


@needs_shared
@pytest.mark.parametrize("kind", [LogMapBase, pytest.param(AmlBase, marks=needs_aml)])
def test_java_matchers_match_a_written_subtask(anatomy_case, kind):
    task = open_task(anatomy_case / "source.rdf", anatomy_case / "target.rdf", matcher.Settings())
    with closing(kind()) as base:
        found = to_alignment(base.match(task).mappings, task.source, task.target)
    assert matcher.evaluate(found, anatomy_case / "reference.rdf").f1 > 0.7
