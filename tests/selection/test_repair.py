from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.coherence import Judge
from java_bridge.errors import BridgeError
from java_bridge.logmap import logmap_jvm
from matcher.alignment.resolving import to_alignment
from matcher.core.pairs import Pairs
from matcher.ontology.triples import Triples
from matcher.ontology.view import build_view
from matcher.ontology.vocabulary import OWL, RDF, RDFS, SKOS, TYPE, XSD
from matcher.selection.repair.repairing import Repairer

NONE = Pairs.of()


def repair(source, target, mappings, fixed):
    return Repairer(source, target).repair(mappings, fixed)


def ontology(side, names, parents=(), disjoint=(), more=()):
    def iri(name):
        return name if ":" in str(name) else f"http://example.org/{side}#{name}"

    triples = [(name, TYPE, OWL + "Class") for name in names]
    triples += [(child, RDFS + "subClassOf", parent) for child, parent in parents]
    triples += [(one, OWL + "disjointWith", other) for one, other in disjoint]
    rows = (tuple(map(iri, triple)) for triple in [*triples, *more])
    return build_view(Triples.of(rows), side, labels=(), synonyms=())


def pairs(source, target, scores):
    ends = [
        [side.index[f"http://example.org/{side.name}#{pair[end]}"] for pair in scores]
        for end, side in enumerate((source, target))
    ]
    return Pairs.of(*ends, list(scores.values()))


def removed(source, target, scores, fixed=()):
    mappings = pairs(source, target, scores)
    lost = mappings.without(repair(source, target, mappings, pairs(source, target, dict.fromkeys(fixed, 1))))
    return {(source.label(s), target.label(t)) for s, t in zip(lost.source, lost.target, strict=True)}


def closure(size, *edges):
    under = np.eye(size, dtype=bool)
    under[tuple(np.concatenate(edges).T)] = True
    return np.linalg.matrix_power(under, size)


def unsatisfiable(source, target, mappings):
    """By the definition."""
    shift = len(source)
    bridges = np.column_stack([mappings.source, mappings.target + shift])
    under = closure(shift + len(target), source.parents, target.parents + shift, bridges, bridges[:, ::-1])
    found = set()
    for side, offset in ((source, 0), (target, shift)):
        for group in set(side.disjoint[:, 0]):
            members = side.disjoint[side.disjoint[:, 0] == group, 1] + offset
            found |= set(np.flatnonzero(under[:, members].sum(axis=1) > 1))
    return found


@st.composite
def tasks(draw, size=9):
    node = st.integers(0, size - 1)
    link = st.tuples(node, node).filter(lambda ends: ends[0] != ends[1])
    sides = []
    for side in "st":
        group = draw(st.lists(node, max_size=5, unique=True))
        cells = [*(f"_:cell{member}" for member in group), RDF + "nil"]
        listed = [("_:all", TYPE, OWL + "AllDisjointClasses"), ("_:all", OWL + "members", cells[0])]
        for cell, member, rest in zip(cells, group, cells[1:], strict=False):
            listed += [(cell, RDF + "first", member), (cell, RDF + "rest", rest)]
        parents, disjoint = draw(st.lists(link, max_size=7)), draw(st.lists(link, max_size=2))
        sides.append(ontology(side, range(size), parents, disjoint, listed if len(group) > 1 else ()))
    scores = st.dictionaries(st.tuples(node, node), st.sampled_from([0, 0.5, 0.7, 1]), min_size=4, max_size=9)
    return *sides, pairs(*sides, draw(scores))


@settings(max_examples=300)
@given(tasks(), st.integers(0, 2))
def test_the_result_is_coherent_and_nothing_could_come_back(task, fixing):
    source, target, mappings = task
    fixed = mappings.where(np.arange(len(mappings)) < fixing)
    kept = repair(source, target, mappings, fixed)
    before = unsatisfiable(source, target, fixed)
    assert fixed.within(kept).all()
    assert unsatisfiable(source, target, kept) == before
    lost = mappings.without(kept)
    for one in zip(lost.source, lost.target, strict=True):
        assert unsatisfiable(source, target, Pairs.union(kept, Pairs.of([one[0]], [one[1]]))) > before


@given(tasks())
def test_swapping_the_sides_changes_nothing(task):
    source, target, mappings = task
    backward = repair(target, source, mappings.swapped(), NONE).swapped()
    assert backward.keys.tolist() == repair(source, target, mappings, NONE).keys.tolist()


def test_the_weaker_of_two_goes_unless_it_is_fixed():
    source, target = ontology("s", "ab", ["ab"]), ontology("t", "ab", disjoint=["ab"])
    scores = {("a", "a"): 0.9, ("b", "b"): 0.8}
    assert removed(source, target, scores) == {("b", "b")}
    assert removed(source, target, scores, fixed=[("b", "b")]) == {("a", "a")}
    assert removed(source, target, scores, fixed=list(scores)) == set()


def test_broader_concepts_entail_nothing():
    source = ontology("s", "ab", more=[("a", SKOS + "broader", "b")])
    assert removed(source, ontology("t", "ab", disjoint=["ab"]), {("a", "a"): 1, ("b", "b"): 1}) == set()


def test_a_class_that_both_sides_import_is_one_class():
    one, other = shared = ("http://example.org/upper#one", "http://example.org/upper#other")
    source = ontology("s", ["a", *shared], [("a", one)], [shared])
    target = ontology("t", ["a", other], [("a", other)])
    assert removed(source, target, {("a", "a"): 1}) == {("a", "a")}


@pytest.mark.parametrize("chained", [False, True])
@pytest.mark.parametrize("tops", ["x", "xyz"])
def test_confident_mappings_high_up_do_not_cost_fifty_below(chained, tops):
    links = [(low, low - 1 if chained else 0) for low in range(1, 50)]
    source = ontology("s", [*range(50), *tops], [*links, *((0, top) for top in tops)])
    target = ontology("t", [*range(50), *tops, "b"], [*links, (0, "b")], [(top, "b") for top in tops])
    scores = {(low, low): 0.6 for low in range(50)} | {(top, top): 1 for top in tops}
    assert removed(source, target, scores) == {(top, top) for top in tops}


@pytest.mark.parametrize("end", ["domain", "range"])
def test_a_property_mapping_clashes_through_domains_and_ranges(end):
    declared = [(name, TYPE, OWL + "ObjectProperty") for name in "pq"]
    other = "range" if end == "domain" else "domain"
    source = ontology("s", "ab", more=[*declared, ("p", RDFS + end, "a")])
    inverse = [("p", OWL + "inverseOf", "q"), ("q", RDFS + other, "b")]
    target = ontology("t", "ab", disjoint=["ab"], more=declared + inverse)
    assert removed(source, target, {("a", "a"): 1, ("p", "p"): 0.8}) == {("p", "p")}
    assert removed(source, target, {("a", "a"): 1, ("p", "q"): 0.8}) == set()


@pytest.mark.parametrize(
    ("restriction", "value", "clashes"),
    [("someValuesFrom", "b", True), ("allValuesFrom", "b", False)]
    + [("minCardinality", f'"{least}"^^{XSD}integer', least > 0) for least in (0, 1)],
)
def test_a_class_that_needs_a_property_lies_in_its_domain(restriction, value, clashes):
    declared = ("p", TYPE, OWL + "ObjectProperty")
    needs = [("_:r", OWL + "onProperty", "p"), ("_:r", OWL + restriction, value)]
    source = ontology("s", "ab", [("a", "_:r")], more=[declared, *needs])
    target = ontology("t", "ab", disjoint=["ab"], more=[declared, ("p", RDFS + "domain", "b")])
    assert bool(removed(source, target, {("a", "a"): 1, ("p", "p"): 0.8})) == clashes


def test_a_union_as_domain_entails_none_of_its_members():
    declared = ("p", TYPE, OWL + "ObjectProperty")
    union = [("p", RDFS + "domain", "_:u"), ("_:u", OWL + "unionOf", "_:1"), ("_:1", RDF + "first", "a")]
    union += [("_:1", RDF + "rest", "_:2"), ("_:2", RDF + "first", "b"), ("_:2", RDF + "rest", RDF + "nil")]
    source = ontology("s", "ab", more=[declared, *union])
    target = ontology("t", "ab", disjoint=["ab"], more=[declared, ("p", RDFS + "domain", "a")])
    assert removed(source, target, {("a", "a"): 1, ("b", "b"): 1, ("p", "p"): 0.8}) == set()


def test_a_deep_chain_whose_conflict_is_at_the_bottom():
    depth = 10_000
    chain = [(low, low - 1) for low in range(1, depth)]
    source = ontology("s", [*range(depth), "x"], [*chain, (depth - 1, "x")])
    target = ontology("t", [*range(depth), "x", "y"], [*chain, (0, "y")], ["xy"])
    scores = {(low, low): 0.6 for low in range(depth)} | {("x", "x"): 1}
    assert removed(source, target, scores) == {("x", "x")}
    assert len(removed(source, target, scores, fixed=[("x", "x")])) == depth


def test_many_disjoint_siblings_and_many_groups():
    count = 6000
    source = ontology("s", range(count), [(odd, odd - 1) for odd in range(1, count, 100)])
    target = ontology("t", range(count), disjoint=[(odd, odd - 1) for odd in range(1, count, 2)])
    one_group = replace(target, disjoint=np.column_stack([np.zeros(count, dtype=int), np.arange(count)]))
    scores = {(number, number): 0.9 - number % 2 / 10 for number in range(count)}
    expected = {(str(odd), str(odd)) for odd in range(1, count, 100)}
    assert removed(source, target, scores) == removed(source, one_group, scores) == expected


def random_ontology(side, random, size=30):
    """Two trees with disjoint roots and siblings, and properties between their classes."""
    parent = {child: int(random.choice(range(child % 2, child, 2))) for child in range(2, size)}
    siblings = [(one, other) for one in parent for other in range(2, one) if parent[one] == parent[other]]
    more = []
    for name in "pqr":
        more.append((name, TYPE, OWL + "ObjectProperty"))
        more += [(name, RDFS + end, int(random.integers(size))) for end in ("domain", "range")]
    more += [("_:r", TYPE, OWL + "Restriction"), ("_:r", OWL + "onProperty", "p")]
    more += [("_:r", OWL + "someValuesFrom", OWL + "Thing"), ("x", RDFS + "subClassOf", "_:r")]
    return ontology(side, [*range(size), "x"], parent.items(), [(0, 1), *siblings[::3]], more)


@pytest.fixture(scope="module")
def jvm():
    try:
        started = logmap_jvm()
    except BridgeError as error:
        pytest.skip(f"needs the reasoners in LogMap's jars: {error}")
    with started:
        yield started


@pytest.mark.parametrize("seed", range(6))
def test_hermit_finds_nothing_unsatisfiable_after_repair(jvm, seed):
    random = np.random.default_rng(seed)
    source, target = random_ontology("s", random), random_ontology("t", random)
    ends = [*random.integers(30, size=(20, 2)).tolist(), "pp", "qq", "rr", "xx"]
    mappings = pairs(source, target, {tuple(pair): random.random() for pair in ends})
    kept = repair(source, target, mappings, NONE)
    with jvm.task():
        judge = Judge(jvm, source, target)
        assert judge.count(to_alignment(mappings, source, target)) > 0
        assert judge.count(to_alignment(kept, source, target)) == 0
    assert len(kept) > 5
