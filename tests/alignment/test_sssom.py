import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matcher import NO_TERM_FOUND, Alignment, Correspondence, InputError, evaluate
from matcher.alignment.alignment import read_alignment
from tests.support import SHARED, needs_shared

PREFIXES = "#curie_map:\n#  A: http://a/\n#  B: http://b/\n#  orcid: https://orcid.org/\n"
TITLES = "subject_id\tpredicate_id\tobject_id\n"
CURATED = PREFIXES + (
    "#license: https://example.org/licence\n#mapping_set_id: https://example.org/set\n"
    "#creator_id:\n#- orcid:1\n#- orcid:2\n#comment: flawed: but kept\n"
    "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\tAuthor ID\tcomment\tbatch\n"
    "A:1\towl:equivalentClass\t\tB:1\torcid:1|orcid:2\t'=sure\t7\n"
    "A:2\tskos:exactMatch\t\tsssom:NoTermFound\n"
    "A:3\tskos:broadMatch\tNot\tB:3\n"
    "A:4\tskos:closeMatch\t\tB:4\n"
)


def read(text):
    return read_alignment(text.encode())


def written(alignment):
    return alignment.to_bytes("sssom.tsv").decode()


def test_a_curated_file_keeps_every_row_column_and_slot():
    alignment = read(CURATED)
    first = alignment.correspondences[0]
    assert (first.slot("author_id"), first.slot("comment"), first.slot("batch")) == (
        "https://orcid.org/1|https://orcid.org/2",
        "=sure",
        "7",
    )
    assert [cell.relation for cell in alignment] == ["=", "=", "?", "~"]
    assert alignment.correspondences[1].target == NO_TERM_FOUND
    assert alignment.metadata["creator_id"] == ["https://orcid.org/1", "https://orcid.org/2"]
    assert alignment.metadata["comment"] == "flawed: but kept"
    assert read(written(alignment)) == alignment
    assert "A:1\t\towl:equivalentClass\t\tB:1\t\tsemapv:UnspecifiedMatching\t\torcid:1|" in written(alignment)
    assert alignment.to_frame()["batch"].tolist() == ["7", "", "", ""]


def test_a_changed_relation_outranks_the_predicate_that_was_read():
    cell = read(CURATED).correspondences[0]._replace(relation="!=")
    assert "skos:exactMatch\tNot" in written(Alignment((cell,)))


def test_other_formats_count_the_rows_that_they_cannot_state(caplog):
    assert len(read_alignment(read(CURATED).to_bytes("rdf"))) == 2
    assert "left out 2 rows" in caplog.text


def test_no_match_is_no_equivalence():
    assert evaluate(read(CURATED), read(CURATED)).expected == 1


def test_literals_are_written_and_read():
    cells = (
        Correspondence("", "http://b/1", source_label="#1 cheese"),
        Correspondence("", NO_TERM_FOUND, source_label="?"),
    )
    assert "rdfs literal" in written(Alignment(cells))
    assert read(written(Alignment(cells))).correspondences == cells


def test_slots_in_the_header_speak_for_the_rows():
    header = "#subject_type: rdfs literal\n#predicate_id: skos:broadMatch\n"
    [cell] = read(f"{PREFIXES}{header}subject_label\tobject_id\nbrie\tB:1\n")
    assert cell[:5] == ("", "http://b/1", "<", 1, "brie")


@pytest.mark.parametrize("cell", ["B:1|B:2", "B:1 | B:2", "B:1, B:2", "B:1;B:2", "http://b/1|http://b/2"])
def test_a_list_in_one_cell_gives_a_row_for_each_item(cell):
    alignment = read(f"{PREFIXES}{TITLES}A:1\tskos:exactMatch\t{cell}\n")
    assert [cell.target for cell in alignment] == ["http://b/1", "http://b/2"]


def test_a_literal_needs_its_text():
    with pytest.raises(InputError, match="subject_label is empty"):
        read(f"{PREFIXES}subject_type\tpredicate_id\tobject_id\nrdfs literal\tskos:exactMatch\tB:1\n")


def test_forbidden_values_move_to_the_slot_other():
    cell = Correspondence("http://a/1", "http://b/1", justification="Hunch").with_slots(author_id="Ann Lee")
    [again] = read(written(Alignment((cell,))))
    assert again.justification == ""
    assert again.slots == (("other", "author_id=Ann Lee|mapping_justification=Hunch"),)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_known_by_its_mark(encoding):
    assert read_alignment(("\ufeff" + CURATED).encode(encoding)) == read(CURATED)


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("formats/sssom/*.tsv")), ids=lambda path: path.name)
def test_real_files_survive_being_written(path):
    alignment = read_alignment(path)
    again = read(written(alignment))
    assert [cell[:6] for cell in again] == [cell[:6] for cell in alignment]
    assert again.metadata.items() >= alignment.metadata.items()
    assert written(again) == written(alignment)


@pytest.mark.parametrize("entry", ["#title: Foods\n", "#title:\n#  - Foods\n"])
def test_a_remark_in_the_header_spoils_no_slot(entry):
    metadata = read(f"{PREFIXES}{entry}# Exported: Monday\n{TITLES}").metadata
    assert metadata == read(PREFIXES + entry + TITLES).metadata | {"exported": "Monday"}


def test_remarks_are_kept_apart_from_the_slots():
    body = "A:1\tskos:exactMatch\tB:1\n# ask Ann\n#A:2\tskos:exactMatch\tB:2\n"
    alignment = read(f"Our mappings\n{PREFIXES}#license: https://example.org/l\n{TITLES}{body}")
    assert (len(alignment), alignment.metadata) == (1, {"license": "https://example.org/l"})
    again = read(written(alignment))
    assert again.remarks == ("Our mappings", "ask Ann", "A:2 skos:exactMatch B:2")
    assert written(again) == written(alignment)


@settings(derandomize=True)
@given(st.text("ab \n#:-'\"[é", max_size=12))
def test_any_text_in_the_header_comes_back(text):
    metadata = {"comment": text, "creator_label": [text, "Ann"]}
    assert read(written(Alignment(metadata=metadata))).metadata.items() >= metadata.items()
