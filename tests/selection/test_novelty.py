"""Leaving out what is already stated."""

import matcher
from tests.support import write_obo

OBO = "http://purl.obolibrary.org/obo/"


def test_cross_references_of_either_side_and_known_mappings_are_left_out(tmp_path):
    ours = {
        "OUR:1": "measles\nxref: MESH:1",
        "OUR:2": "mumps",
        "OUR:3": "rubella",
        "OUR:4": "cholera\nxref: MSH:D002771",
        "OUR:5": "typhus\nxref: ICD:5",
        "OUR:6": "malaria",
    }
    theirs = {
        "MESH:1": "measles",
        "MESH:2": "mumps\nxref: OUR:2",
        "MESH:3": "rubella",
        "MESH:D002771": "cholera",
        "MESH:5": "typhus",
        "MESH:6": "malaria",
    }
    files = write_obo(tmp_path / "our.obo", ours), write_obo(tmp_path / "mesh.obo", theirs)
    known = matcher.Alignment((matcher.Correspondence(OBO + "OUR_3", OBO + "MESH_3"),))
    assert len(matcher.match(*files, input_alignment=known)) == 6
    result = matcher.match(*files, input_alignment=known, new_only=True)
    assert [cell.source_label for cell in result] == ["typhus", "malaria"]
    assert "Left out 4: the ontologies or the input alignments already state it" in result.summary
    assert len(matcher.match(*files, new_only=True)) == 3
