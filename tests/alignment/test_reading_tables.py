import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matcher.alignment.alignment import read_alignment
from matcher.errors import InputError
from tests.support import SHARED, needs_shared

METADATA = '#curie_map:\n#  a: "http://a#"\n#  NO: http://b#\n#comment: one, two; three\n'
HEADER = "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\tconfidence\n"
SAMPLES = {
    "sssom": METADATA + HEADER + "a:x\tskos:exactMatch\t\tNO:y\t0.75\na:p\tskos:broadMatch\t\tNO:q\t0.5\n",
    "bio-ml": "SrcEntity\tTgtEntity\tScore\tRelation\nhttp://a#x\thttp://b#y\t0.75\nhttp://a#p\thttp://b#q\t0.5\t<\n",
    "logmap": "http://a#x\thttp://b#y\t=\t0.75\tCLS\nhttp://a#p\thttp://b#q\t<\t0.5\tOPROP\n",
    "aml": "#AgreementMakerLight Alignment File\n#Source ontology:\thttp://a\n#Target ontology:\thttp://b\n"
    "Source URI\tSource Label\tTarget URI\tTarget Label\tSimilarity\tRelationship\tStatus\n"
    "http://a#x\tx, left\thttp://b#y\ty\t0.75\t=\t?\nhttp://a#p\tp\thttp://b#q\tq\t0.5\t<\t+\n",
}
EXPECTED = [("http://a#x", "http://b#y", "=", 0.75), ("http://a#p", "http://b#q", "<", 0.5)]


def read(text):
    return read_alignment(text.encode(), name="table")


def through_a_spreadsheet(text, separator, quoting, *, title, decimal_comma):
    rows = [line.split("\t") for line in text.replace("0.", "0," if decimal_comma else "0.").splitlines()]
    rows = [[cell.upper() for cell in row] if row[0][0] in "sS" else row for row in rows]
    rows = [*([["My mappings"], []] if title else []), *rows[:-1], [], rows[-1], []]
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(
        row + [""] * (8 - len(row)) for row in rows
    )
    return "\ufeff" + saved.getvalue()


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("separator", "\t;,|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("title", [False, True])
@pytest.mark.parametrize("decimal_comma", [False, True])
def test_a_trip_through_a_spreadsheet_changes_nothing(sample, separator, quoting, title, decimal_comma):
    saved = through_a_spreadsheet(
        SAMPLES[sample], separator, quoting, title=title, decimal_comma=decimal_comma
    )
    assert read(saved) == read(SAMPLES[sample])
    assert [cell[:4] for cell in read(saved)] == EXPECTED


def test_logmap_gives_kinds_and_labels():
    assert [cell.kind for cell in read(SAMPLES["logmap"].replace("\t", "|"))] == ["class", "object-property"]
    assert read("http://a#x\thttp://b#y\t0.75\n").correspondences[0][:4] == EXPECTED[0]
    [labelled] = read("http://a#x\tleft\thttp://b#y\tright\t>\tINST\n")
    assert labelled[:7] == ("http://a#x", "http://b#y", ">", 1.0, "left", "right", "individual")


def test_aml_gives_ontologies_labels_and_rejections():
    alignment = read(SAMPLES["aml"].replace("\t?", "\t-"))
    assert (alignment.source_iri, alignment.target_iri) == ("http://a", "http://b")
    assert alignment.correspondences[0][2:6] == ("!=", 0.75, "x, left", "y")


@pytest.mark.parametrize(
    ("predicate", "modifier", "relations"),
    [
        ("skos:exactMatch", "Not", ["!="]),
        ("owl:equivalentClass", "NOT", ["!="]),
        ("skos:closeMatch", "Not", ["!="]),
        ("owl:differentFrom", "", ["!="]),
        ("skos:broadMatch", "Not", ["?"]),
        ("owl:differentFrom", "Not", ["?"]),
        ("http://www.w3.org/2004/02/skos/core#exactMatch", "", ["="]),
        ("semapv:crossSpeciesExactMatch", "", ["="]),
        ("skos:narrowMatch", "", [">"]),
        ("skos:broaderTransitive", "", ["<"]),
        ("skos:closeMatch", "", ["~"]),
        ("oboInOwl:hasDbXref", "", ["~"]),
    ],
)
def test_sssom_predicates(predicate, modifier, relations):
    assert [
        cell.relation for cell in read(f"{METADATA}{HEADER}a:x\t{predicate}\t{modifier}\tNO:y\n")
    ] == relations


@pytest.mark.parametrize("beside", ["set.sssom.yml", "set.yaml"])
def test_external_metadata(tmp_path, beside):
    (tmp_path / beside).write_text("curie_map: {a: 'http://a#',\n  NO: 'http://b#'\n}\nlicense: x\n")
    (tmp_path / "set.sssom.tsv").write_text(SAMPLES["sssom"].removeprefix(METADATA))
    assert [cell[:4] for cell in read_alignment(tmp_path / "set.sssom.tsv")] == EXPECTED


def test_a_label_that_begins_with_a_hash_is_no_comment():
    alignment = read("SourceLabel\tSrcEntity\tTgtEntity\n#1 cause\ta:x\tb:y\n# note\nflu\ta:p\tb:q\n")
    assert [cell.source_label for cell in alignment] == ["#1 cause", "flu"]
    assert len(read(SAMPLES["sssom"].replace("a:p", "#a:p"))) == 1


def test_joined_files_read_as_one():
    assert [cell[:4] for cell in read(SAMPLES["sssom"] * 2)] == EXPECTED * 2


@pytest.mark.parametrize(
    ("sample", "old", "new", "cause"),
    [
        ("sssom", HEADER, "a:z\tskos:exactMatch\t\tNO:z\n" + HEADER, "line 5: .* above the header"),
        pytest.param("sssom", "b#", "b" * 1000, "over 1000 characters", id="long-prefix"),
        ("sssom", "a:p", "c:p", "line 7: the prefix 'c' is not declared"),
        ("sssom", "#  NO:", "#  a:", "prefix 'a' two meanings"),
        ("sssom", '"http://a#"', "[http://a#", "curie_map is not a YAML map"),
        ("sssom", "exactMatch", "exactMach", "line 6: the predicate_id 'skos:exactMach'"),
        ("sssom", "exactMatch\t", "exactMatch\tno", "line 6: the predicate_modifier 'no'"),
        ("sssom", "_modifier", "_modifer", "must be predicate_modifier"),
        ("sssom", "predicate_id", "link", "no predicate_id column"),
        ("sssom", "confidence", "object_id", "two columns"),
        ("sssom", "0.75", "750", "line 6: .* out of range"),
        ("sssom", "NO:q", "", "line 7: the object_id is empty"),
        ("bio-ml", "0.75", "0\t75\t=", "line 2: it has 5 cells under 4"),
        ("bio-ml", "0.75", "high", "line 2: the confidence 'high'"),
        ("bio-ml", "SrcEntity\tTgtEntity\tScore", "a\tb\tcorrect", "line 1: these column titles are unknown"),
        ("logmap", "\t=", "\t#NAME?", "line 1: cannot tell what '#NAME"),
        ("logmap", "http://a#x", "", "line 1: the source is empty"),
        ("aml", "\t+", "\twrong", "line 6: the status 'wrong'"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(sample, old, new, cause):
    with pytest.raises(InputError, match=f"^table: .*{cause}"):
        read(SAMPLES[sample].replace(old, new))


@settings(max_examples=500)
@given(
    st.sampled_from(list(SAMPLES.values())),
    st.integers(0, 250),
    st.integers(0, 9),
    st.text('\t\n",;|#:[{&*<! a0', max_size=4),
)
def test_damage_gives_mappings_or_a_message_and_never_a_crash(text, start, length, insert):
    with suppress(InputError):
        assert all(
            cell.source and cell.target for cell in read(text[:start] + insert + text[start + length :])
        )


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("formats/sssom/*.tsv")), ids=lambda path: path.name)
def test_real_files_give_every_row(path):
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    objects = [row.get("object_id", "") for row in csv.DictReader(lines, delimiter="\t")]
    assert len(read_alignment(path)) == sum(len(cell.split("|")) for cell in objects)
