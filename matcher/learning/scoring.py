"""The default method: train on the seeds, gather the evidence, and weigh it."""

import logging

import numpy as np

from matcher.bases.builtin import BuiltinBase
from matcher.core.arrays import Floats, sigmoid
from matcher.core.pairs import Pairs
from matcher.features.context import context_features
from matcher.features.mediation import mediated_pairs
from matcher.features.names import Features, entity_vectors, name_features
from matcher.features.shared_instances import with_shared_instances
from matcher.features.votes import Vote
from matcher.features.word_alignment import WordAligner
from matcher.learning.model import Evidence, all_features, contributions, default_weights, log_odds
from matcher.learning.samples import Sampler
from matcher.learning.seeds import choose_seeds, clusters
from matcher.learning.threshold import calibrated_threshold
from matcher.lexicon.identifiers import linked_pairs
from matcher.task.graph import Graph, build_graph
from matcher.task.stages import BaseResult, Scored
from matcher.task.task import Task

_LEAST_TO_TRAIN = 100

log = logging.getLogger(__name__)


def score(task: Task, base_results: list[BaseResult]) -> Scored:
    """Give a probability to our candidates and to the bases' mappings."""
    seeds = choose_seeds(task, base_results)
    evidence = gather_evidence(task, base_results, seeds, Pairs.of())
    weights = default_weights()
    features = all_features(evidence, weights)
    scored = evidence.pairs.with_score(sigmoid(log_odds(features, weights)))
    notes = (
        ()
        if task.encoder
        else ("No pretrained vectors could be had: used vectors learned from the ontologies",)
    )
    return Scored(
        scored,
        calibrated_threshold(scored.score),
        seeds,
        contributions(features, weights),
        notes,
        evidence.externally_supported,
    )


def rank_scores(task: Task, wanted: Pairs) -> Pairs:
    """Log-odds for the wanted pairs, which compete with all other candidates."""
    evidence = gather_evidence(task, [], choose_seeds(task, []), wanted)
    weights = default_weights()
    scored = evidence.pairs.with_score(log_odds(all_features(evidence, weights), weights))
    return scored.where(scored.within(wanted))


def gather_evidence(task: Task, base_results: list[BaseResult], seeds: Pairs, extra: Pairs) -> Evidence:
    lexicon, known = task.lexicon, task.known
    outside = [base_result.mappings for base_result in base_results if base_result.name != BuiltinBase.name]
    graph, links = build_graph(task.source, task.target), linked_pairs(task.source, task.target)
    mediated, instances = mediated_pairs(task), with_shared_instances(task.source, task.target, seeds)
    pairs = Pairs.union(task.candidates, seeds, instances, links, mediated, extra, *outside).without(
        known.false
    )
    pairs = pairs.where(
        lexicon.form_counts[pairs.source] * lexicon.form_counts[pairs.target + lexicon.offset] > 0
    )

    bags = _train(task, graph, seeds)
    log.info("scoring %d candidates", len(pairs))
    differences = WordAligner(lexicon, task.vectors.meanings, graph)
    features = name_features(task, pairs, bags, differences)
    features |= context_features(task, pairs, entity_vectors(lexicon, bags), graph)
    features |= _task_features(task, pairs, features)
    features |= {
        "shared identifier": links.score_of(pairs),
        "shared instances": instances.score_of(pairs),
        "mediated": mediated.score_of(pairs),
        "known true": pairs.within(known.true).astype(np.float32),
    }
    return Evidence(
        pairs,
        features,
        graph,
        [Vote(pairs.within(mappings), task.kinds[pairs.source]) for mappings in outside],
    )


def _train(task: Task, graph: Graph, seeds: Pairs) -> Floats:
    """The network's vector of each bag; with too little to learn from, the vectors that it starts with."""
    candidates = task.candidates
    touching = np.isin(candidates.source, seeds.source) | np.isin(candidates.target, seeds.target)
    near_misses = Pairs.union(candidates.where(touching & (candidates.score < 0.999)), task.known.false)
    sampler = Sampler(task.lexicon, graph, clusters(task, seeds), near_misses, task.settings.seed)
    if len(sampler) < _LEAST_TO_TRAIN:
        return task.vectors.bags
    log.info("training on %d seeds and the names of %d entities", len(seeds), len(sampler))
    from matcher.learning.siamese import train_siamese

    return task.vectors.compose(train_siamese(task.lexicon, task.vectors.stems, sampler))


def _task_features(task: Task, pairs: Pairs, features: Features) -> Features:
    """What the task as a whole changes about its names."""
    lexicon = task.lexicon
    inexact = 1 - features["equal name"]
    foreign = np.float32(task.language.multilingual)
    forms = lexicon.form_counts[[pairs.source, pairs.target + lexicon.offset]].max(axis=0)
    return {
        "constant": np.ones(len(pairs), dtype=np.float32),
        # Where entities have many synonyms, a true pair would probably share one.
        "no equal name despite synonyms": np.float32(np.log((forms.sum() + 1) / (len(forms) + 1))) * inexact,
        "nearly equal names": np.maximum(features["nearest names"], 0) ** 4 * inexact,
        "property, no equal name": features["property"] * inexact,
        "nearest names, translated": foreign * inexact * features["nearest names"],
        "less covered name, translated": foreign * inexact * features["less covered name"],
    }
