import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matcher
from matcher.cli import main
from matcher.core.pairs import Pairs
from matcher.oracle.choosing import choose_questions
from matcher.oracle.consulting import consult
from matcher.oracle.function import FunctionOracle
from matcher.oracle.simulated import SimulatedOracle
from tests.oracle.tasks import make_task, of_kind
from tests.support import EXAMPLES

FILES = EXAMPLES / "museum.ttl", EXAMPLES / "shop.owl"
REFERENCE = EXAMPLES / "reference.sssom.tsv"


def simulated(made, error, seed=0):
    reference = matcher.Alignment(tuple(matcher.Correspondence(*pair) for pair in made.true))
    return SimulatedOracle(reference, error, seed)


def test_a_few_answers_settle_many_pairs_and_the_questions_stop():
    made = make_task()
    run = consult(made.prepared, FunctionOracle(made.answer, 0), None)
    assert made.errors(run) == 0
    assert len(run.known.answers) < 80
    assert run.oracle_notes[0].endswith("no more were worth asking")


@settings(max_examples=8)
@given(st.integers(0, 60), st.sampled_from([0, 0.1, 0.3]), st.integers(0, 99))
def test_nothing_is_asked_twice_or_past_the_budget(budget, error, seed):
    made, asked = make_task(), []
    truth = simulated(made, error, seed)

    def oracle(*pair):
        asked.append(pair)
        return None if len(asked) % 7 == 0 else truth(*pair)

    run = consult(made.prepared, FunctionOracle(oracle, error), budget)
    assert len(set(asked)) == len(asked) == len(run.known.answers) <= budget


def test_a_noisy_answer_is_weighed_and_not_obeyed():
    made = make_task()
    oracle = simulated(made, 0.3)
    run = consult(made.prepared, FunctionOracle(oracle, 0.3), 100)
    wrong = [
        pair for pair in of_kind("narrower") if oracle(*pair) and made.pairs([pair]).within(run.known.answers)
    ]
    assert len(wrong) > 3
    assert len(made.found(run) & set(wrong)) < len(wrong) / 2
    assert made.errors(run) < made.errors(made.prepared.decide()) / 3
    assert abs(run.known.answers.score) == pytest.approx(0.8473, abs=1e-3)


def test_no_answer_changes_nothing():
    made = make_task()
    run = consult(made.prepared, FunctionOracle(lambda *_: None, 0), 5)
    assert made.found(run) == made.found(made.prepared.decide())
    assert "5 questions; 0 yes, 0 no, 5 unanswered" in run.oracle_notes[0]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.floats(0, 1)), max_size=25))
def test_each_group_costs_one_request_by_the_tracks_rule(rows):
    questions = choose_questions(Pairs.of(*zip(*rows, strict=True)), 99, 3)
    for question in questions:
        pairs = list(zip(question.source, question.target, strict=True))
        related = sum(a[0] == b[0] or a[1] == b[1] for n, a in enumerate(pairs) for b in pairs[:n])
        assert len(pairs) <= 3
        assert max(1, len(pairs) - related) == 1
    assert sum(map(len, questions)) == len(Pairs.union(*questions))
    assert bool(questions) == bool(rows)


def test_the_summary_and_the_evidence_show_what_was_asked():
    said = {}

    def oracle(*pair):
        return said.setdefault(pair, len(said) % 2 == 0)

    result = matcher.match(*FILES, oracle=oracle, questions=4, entities="classes", new_only=True)
    assert "Oracle: 4 questions; 2 yes, 2 no; error rate 0; the budget is spent" in result.summary
    for pair, yes in said.items():
        explanation = result.explain(*pair)
        assert explanation.mapped == yes
        assert (explanation.evidence["the oracle's answer"] > 0) == yes


def test_a_reference_as_the_oracle_corrects_the_examples(tmp_path):
    main(
        [
            "match",
            *map(str, FILES),
            "--oracle-reference",
            str(REFERENCE),
            "--questions",
            "60",
            "-o",
            str(tmp_path / "a.rdf"),
        ]
    )
    assert (
        matcher.evaluate(tmp_path / "a.rdf", REFERENCE).f1
        > matcher.evaluate(matcher.match(*FILES), REFERENCE).f1
    )


def test_the_simulated_oracle_errs_as_often_as_it_is_told_but_never_on_a_neutral_pair():
    neutral = tuple(matcher.Correspondence("a:neutral", f"b:{n}", "?") for n in range(1000))
    oracle = SimulatedOracle(matcher.Alignment(neutral), 0.2, seed=0)
    assert not any(oracle(*cell[:2]) for cell in neutral)
    assert 160 < sum(oracle("a:other", f"b:{n}") for n in range(1000)) < 240


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"oracle": "yes"}, "no function"),
        ({"oracle": lambda *_: "no", "questions": 3}, "return True, False"),
        ({"oracle": max, "oracle_reference": REFERENCE}, "one oracle"),
        ({"oracle": max, "method": "paper"}, "no use for it"),
        ({"oracle": max, "oracle_error": 0.5}, "out of range"),
        ({"oracle": max, "questions": -1}, "no count"),
        ({"questions": 5}, "there is no oracle"),
        ({"oracle_url": "http://127.0.0.1/v1"}, "needs the other"),
        ({"oracle_url": "127.0.0.1", "oracle_model": "m"}, "no HTTP address"),
        ({"oracle_reference": "missing.rdf"}, "missing.rdf"),
        (
            {"oracle_reference": matcher.Alignment((matcher.Correspondence("a:1", "b:1"),))},
            "none of its mappings",
        ),
    ],
)
def test_a_wrong_setting_gets_its_cause(options, cause):
    with pytest.raises(matcher.InputError, match=cause):
        matcher.match(*FILES, **options)
