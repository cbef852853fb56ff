"""What becomes of the mappings that subtasks disagree on."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import matcher
from matcher.core.pairs import Pairs
from matcher.division.merging import Answer, merge
from matcher.division.subtasks import Divider
from matcher.task.stages import BaseResult
from matcher.task.task import open_task
from tests.division.cases import LABELS


@pytest.fixture(scope="module")
def divider(files):
    return Divider(open_task(*files, matcher.Settings()))


def pairs(*rows):
    """From (source label, target label, score)."""
    sources, targets, scores = zip(*rows, strict=True) if rows else ((), (), ())
    return Pairs.of([*map(LABELS.index, sources)], [*map(LABELS[::-1].index, targets)], scores)


def answer(divider, labels, *rows, sure=False):
    """The answer to the subtask that is made for the source entities with these labels."""
    entries = np.flatnonzero(divider.entries.members[:, [*map(LABELS.index, labels)]].sum(axis=1))
    mappings = pairs(*rows)
    return Answer(
        divider.subtask(entries), BaseResult("b", mappings if sure else pairs(), mappings, mappings)
    )


def kept(divider, *answers):
    merged = merge("b", divider, list(answers)).mappings
    return {(LABELS[s], LABELS[::-1][t]) for s, t in zip(merged.source, merged.target, strict=True)}


def test_context_that_is_mapped_without_its_partner_yields_to_the_subtask_made_for_it(divider):
    own = answer(divider, ["organ"], ("organ", "organ", 0.6))
    visitor = answer(divider, ["skin duct"], ("organ", "skin duct", 0.9), sure=True)
    assert kept(divider, own, visitor) == {("organ", "organ")}
    merged = merge("b", divider, [own, visitor])
    assert not len(merged.anchors)
    assert merged.candidates.score_of(pairs(("organ", "skin duct", 1))) == pytest.approx(0.45)


def test_a_find_of_the_bases_own_stays_if_it_is_sure_and_no_subtask_passed_it_over(divider):
    find = ("skin duct", "organ", 0.9)
    assert kept(divider, answer(divider, ["skin duct"], find, sure=True)) == {find[:2]}
    assert not kept(divider, answer(divider, ["skin duct"], find))
    assert not kept(divider, answer(divider, ["skin duct"], find, sure=True), answer(divider, ["skin duct"]))


def test_a_guess_falls_to_a_better_candidate_in_the_whole_task(divider):
    subtask = answer(divider, LABELS).subtask
    guesses = ((source, target, 0.9) for source, target in permutations(LABELS, 2))
    guess = next(each for each in guesses if divider.is_meant_for(subtask, pairs(each)).all())
    assert not kept(divider, answer(divider, LABELS, guess))
    assert kept(divider, answer(divider, LABELS, guess, sure=True)) == {guess[:2]}


def test_two_partners_that_the_base_gave_together_both_stay(divider):
    rows = [("skin duct", "skin duct", 0.9), ("skin duct", "organ", 0.5)]
    assert len(kept(divider, answer(divider, ["skin duct"], *rows, sure=True))) == 2


label = st.sampled_from(LABELS[:9])


@given(
    st.lists(
        st.lists(st.tuples(label, label, st.sampled_from([0.5, 1.0])), max_size=5), min_size=1, max_size=4
    )
)
def test_the_merge_invents_nothing_and_ignores_the_order_of_answers(divider, base_results):
    answers = [answer(divider, LABELS[:9], *rows, sure=True) for rows in base_results]
    merged = merge("b", divider, answers)
    assert kept(divider, *answers) == kept(divider, *reversed(answers))
    assert kept(divider, *answers) <= {row[:2] for rows in base_results for row in rows}
    assert merged.anchors.within(merged.mappings).all() and merged.mappings.within(merged.candidates).all()
