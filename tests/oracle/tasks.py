"""A task in which names cannot tell right from wrong, but answers can."""

import random
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import matcher
from matcher.core.pairs import Pairs
from matcher.features.table import FEATURES
from matcher.learning.evidence import gather_evidence
from matcher.learning.scoring import EvidenceScorer
from matcher.pipeline import PreparedMatch, prepare
from tests.support import write_turtle

SOURCE, TARGET = "http://example.org/s#", "http://example.org/t#"
KINDS = {"plain": 300, "synonymous": 60, "redundant": 120, "narrower": 120, "alone": 60}
"""How many there are of each kind. The target's `redundant` adds a word that means nothing in this task."""


@dataclass
class Made:
    prepared: PreparedMatch
    true: set

    @cached_property
    def files(self):
        return self.prepared.task.source, self.prepared.task.target

    def pairs(self, iris):
        source, target = self.files
        return Pairs.of([source.index[left] for left, _ in iris], [target.index[right] for _, right in iris])

    def found(self, run):
        source, target = self.files
        mappings = run.selection.mappings
        return {
            (source.iris[s], target.iris[t]) for s, t in zip(mappings.source, mappings.target, strict=True)
        }

    def errors(self, run):
        return len(self.found(run) ^ self.true)

    def answer(self, source_iri, target_iri):
        return (source_iri, target_iri) in self.true


def of_kind(kind):
    return [(f"{SOURCE}{kind}{number}", f"{TARGET}{kind}{number}") for number in range(KINDS[kind])]


@cache
def make_task():
    with TemporaryDirectory() as folder:
        return _make_task(Path(folder))


def _make_task(folder):
    draw = random.Random(0)

    def name():
        words = ("".join(draw.choice("bdfgklmnprtvz") + draw.choice("aeiou") for _ in range(4)) for _ in "ab")
        return " ".join(words)

    source, target = [], []
    for kind, count in KINDS.items():
        for number in range(count):
            label, other = name(), name()
            names = {"redundant": f"{label} gorp", "narrower": f"{label} blick", "alone": other}
            synonym = f'; skos:altLabel "{other}"' if kind == "synonymous" else ""
            source.append(f':{kind}{number} a owl:Class ; rdfs:label "{label}" {synonym} .')
            target.append(f':{kind}{number} a owl:Class ; rdfs:label "{names.get(kind, label)}" .')
    files = (
        write_turtle(folder / "s.ttl", "\n".join(source)),
        write_turtle(folder / "t.ttl", "\n".join(target)),
    )
    true = {pair for kind in ("plain", "synonymous", "redundant") for pair in of_kind(kind)}
    made = Made(prepare(*files, matcher.Settings()), true)
    return replace(made, prepared=replace(made.prepared, scorer=_scorer(made)))


def _scorer(made):
    """Log-odds of our own, so that no refit of the shipped weights changes these tests."""
    evidence = gather_evidence(made.prepared.task, [])
    log_odds = np.full(len(evidence.pairs), -8.0)
    for kind, usual in {"plain": 5, "synonymous": 4, "redundant": -0.6, "narrower": 0.2}.items():
        log_odds[evidence.pairs.within(made.pairs(of_kind(kind)))] = usual
    log_odds += np.random.default_rng(0).normal(0, 0.3, len(log_odds))
    weights = dict.fromkeys(FEATURES, 0) | {"made": 1}
    weights |= {key: FEATURES[key].prior for key in ("known_true", "known_false", "answer")}
    features = {**evidence.features, "made": log_odds.astype(np.float32)}
    return EvidenceScorer(replace(evidence, features=features), weights)
