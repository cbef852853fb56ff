import csv

import numpy as np
from hypothesis import given, settings

from matcher import Alignment, missing_subsumptions
from matcher.cli import main
from matcher.report.subsumptions import find_missing
from tests.selection.test_repair import closure, ontology, pairs, tasks
from tests.support import EXAMPLES, write_turtle


@settings(max_examples=150)
@given(tasks())
def test_each_is_implied_and_lacking_and_together_they_leave_no_gap(task):
    source, target, mappings = task
    missing = find_missing(source, target, mappings)
    for side, own, other, links in (
        ("source", source, target, mappings),
        ("target", target, source, mappings.swapped()),
    ):
        before, theirs = closure(len(own), own.parents), closure(len(other), other.parents)
        rows = [row for row in missing if row.lacking == side]
        added = np.array([(own.index[r.child], own.index[r.parent]) for r in rows], dtype=int).reshape(-1, 2)
        assert not before[added[:, 0], added[:, 1]].any()
        for row, (child, parent) in zip(rows, added, strict=True):
            partners = other.index[row.other_child], other.index[row.other_parent]
            assert theirs[partners]
            assert {(child, partners[0]), (parent, partners[1])} <= set(
                zip(links.source, links.target, strict=True)
            )
        after = closure(len(own), own.parents, added)
        assert after[np.ix_(links.source, links.source)][theirs[np.ix_(links.target, links.target)]].all()


def test_a_deep_chain_gives_one_row_for_each_link():
    depth = 10_000
    source = ontology("s", range(depth), [(low, low - 1) for low in range(1, depth)])
    target = ontology("t", range(depth), [(low, low - 1) for low in range(1, depth) if low % 10])
    missing = find_missing(source, target, pairs(source, target, {(n, n): 1 for n in range(depth)}))
    assert {(row.lacking, int(row.child_label), int(row.parent_label)) for row in missing} == {
        ("target", low, low - 1) for low in range(10, depth, 10)
    }


def test_a_broader_concept_lacks_nothing_and_implies_nothing(tmp_path):
    concepts = "".join(f":{name} a skos:Concept . " for name in "abc")
    source = write_turtle(tmp_path / "s.ttl", ":a rdfs:subClassOf :b . :c a owl:Class .")
    target = write_turtle(tmp_path / "t.ttl", concepts + ":a skos:broader :b . :b skos:broader :c .")
    links = tmp_path / "links.tsv"
    links.write_text("".join(f"http://example.org/s#{n}\thttp://example.org/t#{n}\n" for n in "abc"))
    assert missing_subsumptions(source, target, Alignment.read(links)) == []


def test_the_command_lists_the_gaps_in_the_example_pair(tmp_path):
    files = [str(EXAMPLES / name) for name in ("museum.ttl", "shop.owl", "reference.sssom.tsv")]
    assert main(["subsumptions", *files, "-o", str(tmp_path / "gaps.tsv")]) == 0
    rows = csv.DictReader((tmp_path / "gaps.tsv").read_text().splitlines(), delimiter="\t")
    assert [(row["lacking"], row["child_label"], row["parent_label"]) for row in rows] == [
        ("source", "cor anglais", "oboe"),
        ("target", "Tambourines", "Drums"),
    ]
