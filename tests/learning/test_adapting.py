import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.linear_model import LogisticRegression

import matcher
from matcher.core.pairs import Pairs
from matcher.learning.adapting.adapter import HEADING, Adapter
from matcher.learning.adapting.regression import fit_changes
from matcher.selection.cardinality import limit_partners
from matcher.task.known import CERTAIN, KnownMappings
from tests.oracle.tasks import make_task, of_kind
from tests.support import write_turtle


@pytest.fixture(scope="module")
def made():
    return make_task()


def decide(made, true=(), false=()):
    return made.prepared.decide(KnownMappings(true=made.pairs(true), false=made.pairs(false)))


def sample(made, share=0.3):
    return random.Random(1).sample(sorted(made.true), int(share * len(made.true)))


def test_a_fair_sample_of_true_mappings_teaches_what_is_true_and_what_is_not(made):
    assert made.errors(made.prepared.decide()) > 150
    assert made.errors(decide(made, sample(made))) < 10


def test_the_evidence_still_adds_up(made):
    before, run = made.prepared.decide(), decide(made, sample(made))
    pair = made.pairs(of_kind("narrower")[:1])
    (place,) = run.scored.pairs.find(pair)
    was, now = (float(each.scored.pairs.score[place]) for each in (before, run))
    change = np.log(now / (1 - now)) - np.log(was / (1 - was))
    assert run.scored.evidence[HEADING][place] == pytest.approx(change, abs=1e-3)
    assert change < -1


@pytest.mark.parametrize(
    "verdicts",
    [
        {"true": of_kind("plain")[::2]},
        {"true": of_kind("redundant")[:60]},
        {"true": of_kind("plain") + of_kind("synonymous") + of_kind("redundant")[:110]},
        {"false": of_kind("narrower")[:60]},
        {"true": of_kind("redundant")[:60], "false": of_kind("narrower")[:1]},
    ],
    ids=["easy ones", "hard ones", "an earlier alignment", "denials", "nearly all true"],
)
def test_a_one_sided_list_that_is_no_fair_sample_teaches_nothing(made, verdicts):
    assert not decide(made, **verdicts).scored.evidence[HEADING].any()


def test_a_list_that_stops_partway_teaches_nothing(made):
    begun = [pair for pair in sorted(made.true) if pair[0].rstrip("0123456789") + "1" in pair[0]]
    assert len(begun) > 100
    assert not decide(made, begun).scored.evidence[HEADING].any()


def test_a_few_verdicts_each_way_settle_the_pairs_with_the_same_difference(made):
    assert made.errors(decide(made, of_kind("redundant")[:6], of_kind("narrower")[:6])) < 10


@given(st.integers(0, 10**6), st.integers(0, 200))
def test_verdicts_are_obeyed_whatever_they_teach(seed, count):
    made, draw = make_task(), random.Random(seed)
    judged = draw.sample(
        of_kind("plain") + of_kind("redundant") + of_kind("narrower") + of_kind("alone"), count
    )
    cut = draw.randint(0, count)
    run = decide(made, judged[:cut], judged[cut:])
    assert np.isfinite(run.scored.pairs.score).all()
    assert made.found(run) & set(judged) == set(judged[:cut])


def test_second_partners_are_kept_where_the_known_mappings_have_them(made):
    pairs = Pairs.of([0, 0], [0, 1], [0.99, 0.5])
    single, double = Pairs.of(range(10, 20), range(10, 20)), Pairs.of(range(10, 20), [10, 11] * 5)
    kept = (limit_partners(made.prepared.task, pairs, known, pairs) for known in (single, double))
    assert list(map(len, kept)) == [1, 2]


def test_second_partners_in_a_sample_speak_for_those_of_other_entities(made):
    firsts = of_kind("plain")
    seconds = [
        (source, target) for (source, _), (_, target) in zip(firsts, of_kind("narrower"), strict=False)
    ]
    pairs = Pairs.union(made.pairs(firsts).with_score(5), made.pairs(seconds).with_score(0))
    features = {"second": (pairs.score == 0).astype(np.float32)}
    listed = made.pairs(random.Random(1).sample(firsts, 90))
    known = KnownMappings(true=pairs.where(pairs.touching(listed)).with_score(1))
    changes = Adapter(made.prepared.task, pairs, features).changes(known, pairs, features)
    assert changes[(pairs.score == 0) & ~pairs.within(known.true)].min() > 0.4


def test_an_answer_teaches_about_similar_pairs_but_counts_once_for_its_own(made):
    asked, similar = (made.pairs([pair]) for pair in of_kind("narrower")[:2])
    scored = made.prepared.decide(KnownMappings(answers=asked.with_score(-1.4))).scored
    own, other = (scored.evidence[HEADING][scored.pairs.find(pair)].item() for pair in (asked, similar))
    assert other < -0.2
    assert abs(own) < abs(other) / 2


def test_with_certain_labels_the_regression_is_the_usual_one():
    draw = np.random.default_rng(0)
    columns = draw.normal(size=(200, 4))
    labels = columns @ [1, -2, 0, 0.5] + draw.logistic(size=200) > 0
    ratios = np.where(labels, CERTAIN, -CERTAIN)
    ours = fit_changes(columns[:, :2], sparse.csr_array(columns[:, 2:]), np.zeros(200), ratios)
    theirs = LogisticRegression(fit_intercept=False).fit(columns, labels).coef_[0]
    assert np.concatenate(ours) == pytest.approx(theirs, abs=0.01)


def test_rank_learns_from_the_input_alignment(tmp_path):
    """Each source has two candidates, and the known mappings prefer the one that the model does not."""
    draw = random.Random(0)
    names = [
        "".join(draw.choices("bdgklmnprt", k=9)) + " " + "".join(draw.choices("aeiou", k=7))
        for _ in range(40)
    ]

    def classes(word):
        return "".join(
            f':{word}{n} a owl:Class ; rdfs:label "{name} {word}" .\n' for n, name in enumerate(names)
        )

    source = write_turtle(tmp_path / "s.ttl", classes(""))
    target = write_turtle(tmp_path / "t.ttl", classes("gorp") + classes("blick"))
    s, t = "http://example.org/s#", "http://example.org/t#"
    rows = "".join(f"{s}{n}\t{[f'{t}gorp{n}', f'{t}blick{n}']}\n" for n in range(20, 40))
    (queries := tmp_path / "cands.tsv").write_text(f"SrcEntity\tTgtCandidates\n{rows}")
    for right, wrong in (("gorp", "blick"), ("blick", "gorp")):
        verdicts = ((right, "="), (wrong, "!="))
        cells = (
            matcher.Correspondence(f"{s}{n}", f"{t}{word}{n}", said)
            for n in range(20)
            for word, said in verdicts
        )
        ranked = matcher.rank(source, target, queries, input_alignment=matcher.Alignment(tuple(cells)))
        assert all(right in query.candidates[0] for query in ranked)
