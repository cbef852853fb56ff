from dataclasses import replace

import numpy as np
import pytest
import torch

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.paper import seeds
from matcher.paper.embedding import Embedding
from matcher.paper.fitting import fit_model
from matcher.paper.networks import contrastive_loss, normalised_distance
from matcher.paper.paths import Inputs, path_lengths
from matcher.paper.samples import draw_splits
from matcher.paper.scoring import check_paper, score_as_published
from matcher.paper.seeds import candidates_of, case_of
from matcher.paper.validation import validate
from matcher.settings.paper import NETWORKS, PaperSettings
from matcher.task.stages import BaseResult
from matcher.task.task import Task
from tests.paper.twins import MISSED, NAMES, base_result, iri, named, pairs_of


def scored_by(twins, **settings):
    task = twins.task(**settings)
    return task, score_as_published(task, [base_result(task)])


def unembedded(task, kind="class"):
    embedding = Embedding({task.source: 0, task.target: 0}, None, None)
    return Inputs(embedding, kind, path_lengths([task], kind))


def test_it_finds_what_the_base_missed_and_nothing_else(twins):
    task, scored = scored_by(twins, epochs=14)
    found = scored.pairs.where(scored.pairs.score >= scored.threshold).without(scored.seeds)
    assert named(task, found) == {(name, name) for name in MISSED}


@pytest.mark.parametrize("network", NETWORKS)
@pytest.mark.parametrize("kind", ["class", "path-average", "path-concatenation"])
def test_every_network_scores_every_input(twins, network, kind):
    task, scored = scored_by(twins, network=network, input=kind, epochs=1)
    assert np.array_equal(scored.pairs.keys, base_result(task).candidates.keys)
    assert 0 <= scored.pairs.score.min() < scored.pairs.score.max() <= 1


def test_best_keeps_the_network_with_the_highest_validation_f1(twins):
    def f1(network):
        task = twins.task(network=network, epochs=1)
        return fit_model([case_of(task, [base_result(task)])])[0].trained.validation.f1

    assert f1("best") == max(map(f1, NETWORKS)) > f1("mlp")


def test_the_seed_alone_decides_the_scores(twins):
    first, again, other = (
        scored_by(twins, embedding="owl2vec-pretrained", seed=seed)[1].pairs.score.tobytes()
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_distance_and_loss_are_the_papers():
    first, second = torch.tensor([[3.0, 0], [1, 0], [0, 0]]), torch.tensor([[0.0, 4], [-2, 0], [0, 0]])
    assert normalised_distance(first, second).tolist() == pytest.approx([5 / 7, 1, 0])
    loss = contrastive_loss(torch.tensor([0.2, 0.1, 0.9]), torch.tensor([True, False, False]))
    assert loss.item() == pytest.approx((0.2 + 0.4 + 0) / 2)


def test_the_threshold_is_the_highest_with_the_best_f1():
    found = validate(np.array([0.91, 0.71, 0.8, 0.3]), np.array([True, True, False, False]))
    assert (found.threshold, found.recall, found.f1, found.accuracy) == (0.7, 1, 0.8, 0.75)


def test_samples_hold_replacements_and_rejected_anchors_and_validation_is_held_out(twins, tmp_path):
    (table := tmp_path / "disjoint.tsv").write_text("eel\teel\n")
    task = twins.task(disjoint=table)
    case = case_of(task, [base_result(task)])
    assert {source.split("_")[1] for source, _ in named(task, case.rejected)} == {"eel"}
    split = next(draw_splits([case], unembedded(task), 0.1, np.random.default_rng(0)))
    training, held, *negatives = (
        Pairs.of(part.source[part.positive == sign, 0], part.target[part.positive == sign, 0])
        for sign in (True, False)
        for part in (split.training, split.validation)
    )
    assert (len(training), len(held)) == (44, 5)
    assert not held.within(training).any()
    negatives = Pairs.union(*negatives)
    assert case.rejected.within(negatives).all()
    assert not case.seeds.within(negatives).any()
    assert 1.8 * len(case.seeds) < len(negatives.without(case.rejected)) <= 2 * len(case.seeds)


def test_no_seed_is_held_out_twice(twins):
    task = twins.task()
    splits = draw_splits(
        [case_of(task, [base_result(task)])], unembedded(task), 0.25, np.random.default_rng(0)
    )
    held = [split.held_seeds[0] for split in splits]
    assert ([*map(len, held)], len(Pairs.union(*held))) == ([14] * 4, 56)


def test_one_document_may_stand_for_a_list():
    assert PaperSettings(documents="lexical").documents == ("lexical",)


def test_paths_climb_to_a_root_by_any_parent(twins):
    task = twins.task()
    start = np.full(20, task.source.index[iri("source", "red_apple")])
    paths = unembedded(task, "path-concatenation").paths(task, 0, start, np.random.default_rng(0))
    labels = {tuple(task.source.label(step) if step >= 0 else "" for step in path) for path in paths}
    assert labels == {("red_apple", "apple", "food"), ("red_apple", "red", "")}


def test_seeds_come_from_anchors_or_mappings_and_from_the_user(twins, tmp_path):
    cells = [(MISSED[0], "="), (NAMES[1], "!=")]
    given = Alignment(tuple(Correspondence(iri("source", a), iri("target", a), sign) for a, sign in cells))
    given.write(tmp_path / "given.sssom.tsv")
    for origin, count in (("anchors", 4), ("mappings", len(NAMES) - len(MISSED))):
        task = twins.task(seeds=origin, input_alignment=tmp_path / "given.sssom.tsv")
        case = case_of(task, [replace(base_result(task), anchors=base_result(task, 5).anchors)])
        assert len(case.seeds) == count
        assert (MISSED[0], MISSED[0]) in named(task, case.seeds)
        assert named(task, case.rejected) == {(NAMES[1], NAMES[1])}


def test_all_pairs_have_a_limit(twins, monkeypatch):
    task = twins.task(candidates="all")
    assert len(candidates_of(case_of(task, [base_result(task)]))) == 74 * 74
    monkeypatch.setattr(seeds, "MOST_PAIRS", 5000)
    with pytest.raises(InputError, match="5,476 pairs of classes"):
        check_paper([task])


@pytest.mark.parametrize("known", [0, 10])
def test_too_few_seeds_give_the_bases_own_mappings(twins, tmp_path, known):
    task = twins.task()
    base = base_result(task, known)
    scored = score_as_published(task, [base])
    assert named(task, scored.pairs.where(scored.pairs.score >= scored.threshold)) == named(
        task, base.mappings
    )
    assert "too few to train on" in scored.notes[0]
    with pytest.raises(InputError, match="too few to train on"):
        score_as_published(twins.task(save_model=tmp_path / "model"), [base])


def test_the_bases_property_mappings_pass_through(twins):
    task = twins.task()
    base, eats = base_result(task), pairs_of(task, ("eats", "eats", 0.1))
    mappings, candidates = Pairs.union(base.mappings, eats), Pairs.union(base.candidates, eats)
    scored = score_as_published(task, [BaseResult("made up", base.anchors, candidates, mappings)])
    assert scored.pairs.score_of(eats) >= scored.threshold


def test_without_pretrained_vectors_it_trains_from_scratch_and_says_so(twins, monkeypatch):
    monkeypatch.setattr(Task, "encoder", None)
    _, scored = scored_by(twins, embedding="owl2vec-pretrained", word_vectors=None)
    assert "from scratch" in scored.notes[-1]


@pytest.mark.parametrize(
    "wrong",
    [
        {"network": "cnn"},
        {"validation_share": 1},
        {"epochs": 0},
        {"reasoner_timeout": float("nan")},
        {"documents": ["structure"]},
        {"class_vectors": "iri", "embedding": "words"},
        {"word_vectors": "a.txt", "embedding": "owl2vec"},
    ],
)
def test_wrong_settings_are_refused_by_name(wrong):
    with pytest.raises(InputError, match=f"^{next(iter(wrong))}: "):
        PaperSettings(**wrong)
