import pytest

from matcher.cli import main
from matcher.constraints.checking import constraints_of
from matcher.errors import InputError
from matcher.settings.paper import PaperSettings
from matcher.task.disjoint import MOST_CONSTRAINTS, format_disjoint
from matcher.task.stages import BaseResult
from tests.paper.twins import classes, iri, named, pairs_of, small_task

SOURCE = classes("Cod<Fish<BasicFood", "Salt<Mineral", "Bass1", "Bass2") + (
    ':Bass1 rdfs:label "bass" . :Bass2 rdfs:label "Bass" . :Mineral rdfs:label "=sel, minéral" .'
)
TARGET = classes("cod<animal<FO_01", "fillet<product", "carp<animal", "carp<product") + (
    ':FO_01 rdfs:label "food source" ; oio:hasExactSynonym "origin" . :nemo a :cod, owl:NamedIndividual .'
)


def with_table(folder, text, source=SOURCE, target=TARGET, **settings):
    path = folder / "disjoint.tsv"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return small_task(folder, source, target, disjoint=path, **settings)


def barred(task, *rows):
    pairs = pairs_of(task, *rows)
    return named(task, pairs.where(constraints_of(task).violated(pairs)))


def test_any_path_bars_everything_under_both_roots(tmp_path):
    task = with_table(tmp_path, "BasicFood\tfood source\n", paper=PaperSettings(violation="any-path"))
    inside = {("Cod", "cod"), ("BasicFood", "FO_01"), ("Fish", "carp"), ("Cod", "nemo")}
    assert barred(task, *inside, ("Cod", "fillet"), ("Salt", "cod")) == inside


def test_a_class_that_is_in_another_branch_too_is_spared(tmp_path):
    task = with_table(tmp_path, "BasicFood\tfood source\n")
    assert barred(task, ("Cod", "cod"), ("Cod", "carp"), ("Cod", "FO_01")) == {
        ("Cod", "cod"),
        ("Cod", "FO_01"),
    }


def test_cycles_and_skos_branches_count(tmp_path):
    concepts = ":top a skos:Concept . :leaf a skos:Concept ; skos:broader :top ."
    task = with_table(tmp_path, "c\ttop", classes("d<a<b<c<a", "e"), concepts)
    assert barred(task, ("d", "leaf"), ("a", "top"), ("e", "leaf")) == {("d", "leaf"), ("a", "top")}


def test_without_a_file_nothing_is_barred(tmp_path):
    assert not barred(small_task(tmp_path, SOURCE, TARGET), ("Cod", "cod"))


@pytest.mark.parametrize(
    "text",
    [
        f"{iri('source', 'BasicFood')}\t<{iri('target', 'FO_01')}>",
        "source:BasicFood\tFO:01\n",
        "basic food,FOOD SOURCE\r\n\r\n",
        "\ufeffMy constraints\n\nSource;Target\nBasicFood;origin\n",
        "# a comment\nfood source\tBasicFood\n",
        "note\ttarget_iri\tsource_iri\nwhy\tFO_01\tBasicFood\n",
    ],
)
def test_every_way_to_write_a_constraint_means_the_same(tmp_path, text):
    task = with_table(tmp_path, text)
    assert named(task, constraints_of(task).roots) == {("BasicFood", "FO_01")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Fish\tcod\nBasicFod\tcod",
            r"line 2: 'BasicFod' is no class of .*source.ttl; did you mean .*#BasicFood",
        ),
        ("Fish\tfood sauce", "did you mean .*#FO_01 .'food source'"),
        ("bass\tcod", "names 2 classes .*#Bass1.* or .*#Bass2"),
        ("Fish\tnemo", "is no class"),
        ("Fish\nSalt\tcod", "line 1: it does not name two classes"),
        ("Fish\tcöd".encode("cp1252"), "UTF-8"),
        pytest.param("Fish\tcod\n" * (MOST_CONSTRAINTS + 1), "over 1000 constraints", id="too many"),
    ],
)
def test_a_wrong_table_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(InputError, match="disjoint.tsv: .*" + message):
        constraints_of(with_table(tmp_path, text))


def test_a_missing_table_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"none\.tsv: cannot read it"):
        constraints_of(small_task(tmp_path, SOURCE, TARGET, disjoint=tmp_path / "none.tsv"))


def test_a_written_table_reads_back_and_holds_no_formula(tmp_path):
    task = with_table(tmp_path, "Mineral\tproduct\nFish\torigin")
    table = format_disjoint(constraints_of(task).roots, task.source, task.target)
    again = with_table(tmp_path, table)
    assert named(again, constraints_of(again).roots) == {("Mineral", "product"), ("Fish", "FO_01")}
    assert b"'=sel" in table


def two_branches(first, second):
    leaves = [f"{kind}{number}x" for kind in ("dish", "acid") for number in range(60)]
    chains = [f"{leaf}<{first if leaf[0] == 'd' else second}<top" for leaf in leaves]
    return classes(*chains, "lone<rare<top"), [(leaf, leaf) for leaf in leaves]


def test_branches_that_the_seeds_keep_apart_are_derived(tmp_path):
    (source, rows), (target, _) = two_branches("Food", "Nutrient"), two_branches("product", "chemical")
    task = small_task(tmp_path, source, target, disjoint="auto")
    seeds = pairs_of(task, *rows, ("dish0x", "acid0x"))
    constraints = constraints_of(task, [BaseResult("base", seeds, seeds, seeds)])
    assert named(task, constraints.roots) == {("Food", "chemical"), ("Nutrient", "product")}
    assert named(task, seeds.where(constraints.violated(seeds))) == {("dish0x", "acid0x")}
    lone = pairs_of(task, rows[0])
    assert not len(constraints_of(task, [BaseResult("base", lone, lone, lone)]))


def test_a_few_seeds_derive_nothing(tmp_path):
    task = small_task(tmp_path, SOURCE, TARGET, disjoint="auto")
    seeds = pairs_of(task, ("Cod", "cod"))
    assert not len(constraints_of(task, [BaseResult("base", seeds, seeds, seeds)]))


def test_the_command_writes_constraints_that_can_be_passed_back(tmp_path):
    source, target = two_branches("Food", "Nutrient")[0], two_branches("product", "chemical")[0]
    small_task(tmp_path, source, target)
    files = [str(tmp_path / name) for name in ("source.ttl", "target.ttl", "out.tsv")]
    assert main(["constraints", *files[:2], "-o", files[2]]) == 0
    task = small_task(tmp_path, source, target, disjoint=files[2])
    assert named(task, constraints_of(task).roots) == {("Food", "chemical"), ("Nutrient", "product")}


def test_a_table_is_found_under_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "mine.tsv").write_text("Mineral\tproduct\n")
    task = small_task(tmp_path, SOURCE, TARGET, disjoint="~/mine.tsv")
    assert named(task, task.disjoint) == {("Mineral", "product")}


def test_an_empty_table_gets_a_warning(tmp_path, caplog):
    assert not len(with_table(tmp_path, "").disjoint)
    assert "disjoint.tsv: it holds no constraint" in caplog.text
