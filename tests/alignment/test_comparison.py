from hypothesis import given, settings
from hypothesis import strategies as st

from matcher import NO_TERM_FOUND, Alignment, Correspondence, diff
from matcher.cli import main


def cell(source, target, *rest):
    return Correspondence(f"http://a#{source}", f"http://b#{target}", *rest)


OLD = Alignment((cell(1, 1), cell(2, 2), cell(3, 3, "=", 0.9), cell(4, 4, "<")))
NEW = Alignment((cell(5, 5), cell(4, 4, "<"), cell(3, 3, "=", 0.8), cell(2, 2, ">")))


def test_rows_are_added_removed_or_changed():
    found = diff(OLD, NEW)
    assert (found.added, found.removed, found.unchanged) == ((cell(5, 5),), (cell(1, 1),), 1)
    assert [change.differences for change in found.changed] == [
        {"relation": ("=", ">")},
        {"confidence": ("0.9", "0.8")},
    ]
    assert len(diff(OLD, NEW, tolerance=0.1).changed) == 1


def test_neither_the_format_nor_the_order_of_the_sides_is_a_change(tmp_path):
    rich = Alignment(tuple(row._replace(source_label="x").with_slots(comment="y").inverted() for row in OLD))
    OLD.write(tmp_path / "old.rdf")
    rich.write(tmp_path / "new.sssom.tsv")
    assert not diff(tmp_path / "old.rdf", tmp_path / "new.sssom.tsv")


def test_comments_literals_and_rows_without_a_match_are_compared():
    brie, feta = (Correspondence("", NO_TERM_FOUND, source_label=text) for text in ("brie", "feta"))
    old, new = (cell(1, 1).with_slots(comment=text) for text in ("unsure", "sure"))
    found = diff(Alignment((old, brie)), Alignment((new, feta)))
    assert (found.added, found.removed) == ((feta,), (brie,))
    assert found.changed[0].differences == {"comment": ("unsure", "sure")}


cells = st.sets(st.builds(cell, st.integers(0, 2), st.integers(0, 2), st.sampled_from("=<>")))


@settings(derandomize=True)
@given(cells, cells)
def test_applying_the_diff_to_the_old_gives_the_new(old, new):
    found = diff(Alignment(tuple(old)), Alignment(tuple(new)))
    assert old - new == {*found.removed, *(change.old for change in found.changed)}
    assert new - old == {*found.added, *(change.new for change in found.changed)}


def test_the_command_prints_a_table_and_counts(tmp_path, capsys, caplog):
    OLD.write(tmp_path / "old.rdf")
    NEW.write(tmp_path / "new.tsv")
    assert main(["diff", str(tmp_path / "old.rdf"), str(tmp_path / "new.tsv")]) == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert [row[0] for row in rows] == ["change", "added", "removed", "changed", "changed"]
    assert rows[3][-1] == "relation: '=' → '>'"
    assert "1 added, 1 removed, 2 changed, 1 unchanged" in caplog.text


def test_a_slot_may_move_to_the_header_and_a_new_version_changes_no_row():
    cell = Correspondence("http://a#1", "http://b#1")
    old = Alignment((cell.with_slots(mapping_tool="one", subject_source_version="2023"),))
    assert not diff(
        old, Alignment((cell,), metadata={"mapping_tool": "one", "subject_source_version": "2024"})
    )
    [change] = diff(old, Alignment((cell,), metadata={"mapping_tool": "two"})).changed
    assert change.differences == {"mapping_tool": ("one", "two")}
