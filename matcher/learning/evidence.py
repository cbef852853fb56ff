"""The slow half of the default method: train on the seeds, and gather what no later answer changes."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from matcher.core.arrays import Floats
from matcher.core.pairs import Pairs
from matcher.features.source import Context
from matcher.features.table import SOURCES
from matcher.learning.samples import Sampler
from matcher.learning.seeds import choose_seeds
from matcher.task.stages import BaseResult
from matcher.task.task import Task

_LEAST_TO_TRAIN = 100  # entities with two names
_EQUAL_NAMES = 0.999  # cosine

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Evidence:
    """A task's candidates, with the features that do not depend on other mappings."""

    task: Task
    pairs: Pairs
    features: Mapping[str, Floats]
    seeds: Pairs
    votes: tuple[Pairs, ...]
    """Each outside base's mappings."""

    @property
    def externally_supported(self) -> Pairs:
        """The pairs that an outside base or a cross-reference speaks for."""
        return Pairs.union(self.pairs.where(self.features["shared_identifier"] > 0), *self.votes)

    def including(self, extra: Pairs) -> Evidence:
        """The same evidence with more candidates, whose features are all 0.

        :param extra: Pairs that must compete with the others, such as a curator's own finds.
        """
        if extra.within(self.pairs).all():
            return self
        pairs = Pairs.union(self.pairs, extra)
        places = self.pairs.find(pairs)
        features = {key: np.append(values, np.float32(0))[places] for key, values in self.features.items()}
        return replace(self, pairs=pairs, features=features)


def gather_evidence(task: Task, base_results: list[BaseResult], extra: Pairs | None = None) -> Evidence:
    """Find the candidates, and let each source measure them.

    :param task: The ontologies.
    :param base_results: Their anchors are seeds, and their mappings candidates.
    :param extra: More candidates.
    """
    seeds = choose_seeds(task, base_results)
    votes = tuple(result.mappings for result in base_results if not result.built_in)
    found = {finder: finder(task, seeds) for source in SOURCES for finder in source.candidates}
    pairs = Pairs.union(task.candidates, seeds, extra or Pairs.of(), *found.values(), *votes)
    pairs = pairs.where(task.lexicon.form_counts[task.nodes(pairs)].min(axis=0) > 0)
    context = Context(task, pairs, seeds, *_trained_vectors(task, seeds), found)
    log.info("scoring %d candidates", len(pairs))
    features = {
        key: np.asarray(values, dtype=np.float32)
        for source in SOURCES
        if source.measure
        for key, values in source.measure(context).items()
    }
    return Evidence(task, pairs, features, seeds, votes)


def _trained_vectors(task: Task, seeds: Pairs) -> tuple[Floats, Floats]:
    """The network's vectors of stems and bags; with too little to learn from, those it starts with."""
    candidates = task.candidates
    runners_up = candidates.where(candidates.touching(seeds) & (candidates.score < _EQUAL_NAMES))
    near_misses = Pairs.union(runners_up, task.known.false)
    sampler = Sampler(task.lexicon, task.graph, task.clusters(seeds), near_misses, task.settings.seed)
    if len(sampler) < _LEAST_TO_TRAIN:
        return task.vectors.stems * task.lexicon.weight[:, None], task.vectors.bags
    log.info("training on %d seeds and the names of %d entities", len(seeds), len(sampler))
    from matcher.learning.siamese import train_siamese

    stems = train_siamese(task.lexicon, task.vectors.stems, sampler)
    return stems, task.vectors.compose(stems)
