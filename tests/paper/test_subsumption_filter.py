from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from matcher.constraints.subsumed import without_subsumed
from matcher.core.pairs import Pairs
from matcher.ontology.triples import Triples
from matcher.ontology.view import build_view
from matcher.ontology.vocabulary import OWL, RDFS, TYPE
from matcher.task.task import Task
from tests.paper.twins import classes, named, pairs_of, small_task

ENTITY = st.integers(0, 6)
EDGES = st.lists(st.tuples(ENTITY, ENTITY), max_size=9)


def ontology(size, edges):
    names = [f"urn:x:{number:05}" for number in range(size)]
    links = [(names[child], RDFS + "subClassOf", names[parent]) for child, parent in edges]
    return build_view(Triples.of([(name, TYPE, OWL + "Class") for name in names] + links), "made up")


def test_the_papers_mushrooms(tmp_path):
    task = small_task(tmp_path, classes("Canned"), classes("home_canned<canned", "tinned"))
    pairs = pairs_of(
        task, ("Canned", "canned", 0.9), ("Canned", "home_canned", 0.8), ("Canned", "tinned", 0.7)
    )
    assert named(task, without_subsumed(task, pairs)) == {("Canned", "canned"), ("Canned", "tinned")}


@given(EDGES, EDGES, st.lists(st.tuples(ENTITY, ENTITY, st.sampled_from([0.2, 0.5, 0.9])), max_size=15))
def test_it_agrees_with_comparing_every_two_pairs(source_edges, target_edges, rows):
    task, pairs = (
        Task(ontology(7, source_edges), ontology(7, target_edges)),
        Pairs.of(*zip(*rows, strict=True)),
    )

    def in_line(side, a, b):
        return (a in side.hierarchy.ancestors(b)) != (b in side.hierarchy.ancestors(a))

    rows = list(zip(pairs.source, pairs.target, pairs.score, strict=True))
    beaten = {
        (a, b)
        for (a, b, low), (c, d, high) in product(rows, rows)
        if low < high and ((a == c and in_line(task.target, b, d)) or (b == d and in_line(task.source, a, c)))
    }
    kept = without_subsumed(task, pairs)
    assert set(zip(kept.source, kept.target, strict=True)) == {row[:2] for row in rows} - beaten


def test_a_chain_ten_thousand_deep():
    chain = ontology(10_000, [(number + 1, number) for number in range(9_999)])
    task, entities = Task(chain, chain), np.arange(9_999)
    pairs = Pairs.union(Pairs.of(entities, entities, 0.9), Pairs.of(entities, entities + 1, 0.8))
    assert task.taxonomies[0].depth.max() == 9_999
    assert np.array_equal(without_subsumed(task, pairs).target, entities)
