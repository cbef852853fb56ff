"""Known mappings that a new release has overtaken."""

import pytest

import matcher
from matcher.cli import main
from tests.support import write_obo

OBO = "http://purl.obolibrary.org/obo/"
NEW = {
    "NEW:1": "obsolete wolf\nis_obsolete: true\nreplaced_by: NEW:2",
    "NEW:2": "obsolete gray wolf\nis_obsolete: true\nreplaced_by: NEW:3",
    "NEW:3": "grey wolf",
    "NEW:4": "red fox\nalt_id: NEW:5",
    "NEW:6": "obsolete dodo\nis_obsolete: true",
    "CHEBI:1": "water",
}


@pytest.fixture
def files(tmp_path):
    ours = {f"OUR:{n}": name for n, name in enumerate(["wolf", "fox", "dodo", "moa", "ice"])}
    return write_obo(tmp_path / "our.obo", ours), write_obo(tmp_path / "new.obo", NEW)


def known(*rows):
    return matcher.Alignment(tuple(matcher.Correspondence(OBO + a, OBO + b, *rest) for a, b, *rest in rows))


def test_retired_and_vanished_terms_are_listed_with_their_last_replacement(files):
    rows = [("OUR_0", "NEW_1"), ("NEW_5", "OUR_1"), ("OUR_2", "NEW_6", "<"), ("OUR_3", "NEW_7")]
    current = [("OUR_1", "NEW_4"), ("OUR_4", "NEW_6", "!="), ("OUR_4", "CHEBI_2")]
    result = matcher.match(*files, input_alignment=known(*rows, *current))
    assert sorted(each[1:] for each in result.outdated_mappings()) == [
        (OBO + "NEW_1", "retired", (OBO + "NEW_3",)),
        (OBO + "NEW_5", "vanished", (OBO + "NEW_4",)),
        (OBO + "NEW_6", "retired", ()),
        (OBO + "NEW_7", "vanished", ()),
    ]
    assert f"{OBO}NEW_1, mapped to {OBO}OUR_0, is retired; replaced by {OBO}NEW_3" in result.summary


def test_the_command_writes_all_that_the_summary_cuts_short(files, tmp_path, caplog):
    known(("OUR_1", "NEW_4"), *(("OUR_3", f"NEW_{n}") for n in range(100, 112))).write(tmp_path / "old.rdf")
    options = ["--input-alignment", tmp_path / "old.rdf", "--outdated", tmp_path / "outdated.tsv"]
    assert not main(["match", *map(str, [*files, *options, "-o", tmp_path / "new.rdf"])])
    assert "Outdated: 2 more" in caplog.text
    assert (tmp_path / "outdated.tsv").read_text().count("\tvanished\t") == 12
