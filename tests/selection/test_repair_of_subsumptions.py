"""Keeping broader and narrower mappings coherent."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import matcher
from matcher.core.pairs import Pairs
from matcher.selection.repair.repairing import Repairer
from tests.support import write_turtle

SIZE = 5
classes = st.integers(0, SIZE - 1)
links = st.sets(st.tuples(classes, classes), max_size=5)
descending = links.map(lambda found: {(child, parent) for child, parent in found if child > parent})


def ontology(path, parents, disjoint):
    lines = [f":c{number} a owl:Class ." for number in range(SIZE)]
    lines += [f":c{child} rdfs:subClassOf :c{parent} ." for child, parent in parents]
    lines += [f":c{first} owl:disjointWith :c{second} ." for first, second in disjoint]
    return matcher.load(write_turtle(path, "\n".join(lines)))


def pairs(rows, score=1.0):
    return Pairs.of([row[0] for row in rows], [row[1] for row in rows], score)


def rows(found):
    return list(zip(found.source.tolist(), found.target.tolist(), strict=True))


def test_the_weaker_of_two_clashing_placements_goes(tmp_path):
    source, target = ontology(tmp_path / "s.ttl", [(1, 0)], []), ontology(tmp_path / "t.ttl", [], [(1, 0)])
    proposed = pairs([(0, 0), (1, 1), (2, 1)], [0.9, 0.6, 0.3])
    kept = Repairer(source, target).repair_subsumptions({"<": proposed, ">": Pairs.of()}, Pairs.of(), {})
    assert rows(kept["<"]) == [(0, 0), (2, 1)]
    kept = Repairer(target, source).repair_subsumptions(
        {">": proposed.swapped(), "<": Pairs.of()}, Pairs.of(), {}
    )
    assert rows(kept[">"]) == [(0, 0), (1, 2)]


@given(descending, descending, descending, links, links, st.tuples(classes, classes))
def test_nothing_becomes_unsatisfiable_or_equivalent(
    tmp_path_factory, ours, theirs, disjoint, narrower, broader, equal
):
    folder = tmp_path_factory.mktemp("coherence")
    repairer = Repairer(ontology(folder / "s.ttl", ours, []), ontology(folder / "t.ttl", theirs, disjoint))
    kept = repairer.repair_subsumptions({"<": pairs(narrower), ">": pairs(broader)}, pairs([equal]), {})

    def consequences(narrower, broader):
        under = np.eye(2 * SIZE, dtype=int)
        upward = [*ours, *((a + SIZE, b + SIZE) for a, b in theirs)]
        upward += [(a, b + SIZE) for a, b in [*narrower, equal]] + [
            (b + SIZE, a) for a, b in [*broader, equal]
        ]
        under[tuple(zip(*upward, strict=True))] = 1
        under = np.linalg.matrix_power(under, 2 * SIZE) > 0
        unsatisfiable = {
            node for a, b in disjoint for node in np.flatnonzero(under[:, a + SIZE] & under[:, b + SIZE])
        }
        return unsatisfiable, (under & under.T).tolist()

    assert consequences(rows(kept["<"]), rows(kept[">"])) == consequences([], [])
