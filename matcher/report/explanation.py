"""The evidence on one pair."""

import math
from dataclasses import dataclass

import numpy as np

from matcher.alignment.correspondence import Correspondence
from matcher.alignment.resolving import CONFIDENCE_DECIMALS, to_alignment
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.ontology.model import Ontology
from matcher.report.entities import Entity, describe
from matcher.report.findings import RUNNERS_UP, VOTES, Findings, best


@dataclass(frozen=True)
class Explanation:
    """Why one pair is in the alignment, or is not."""

    source: Entity
    target: Entity
    mapped: bool
    reason: str
    confidence: float | None
    """None for a pair that was never scored."""
    evidence: dict[str, float]
    """What each kind of evidence adds to the log-odds, the strongest first."""
    bases: tuple[tuple[str, str], ...]
    """Each base's name, and what it made of the pair."""
    seed: bool
    runners_up: tuple[Correspondence, ...]
    """The best other candidates of the source and of the target."""
    relation: str = "="
    """The one that the alignment gives the pair, if it has it."""

    def __str__(self) -> str:
        confidence = "" if self.confidence is None else f" ({self.confidence:.2f})"
        verdict = "In the alignment" if self.mapped else "Left out"
        return "\n".join(
            [
                f"{self.source.label} {self.relation} {self.target.label}{confidence}",
                f"{verdict}: {self.reason}",
                *(f"  {added:+6.2f}  {name}" for name, added in self.evidence.items()),
                *(f"Base {name} {vote}" for name, vote in self.bases),
                *(f"Runner-up: {in_words(cell)}" for cell in self.runners_up),
            ]
        )


def in_words(cell: Correspondence) -> str:
    """Put a mapping on one line, by its labels.

    :param cell: The mapping.
    """
    return " ".join(f"{cell.source_label} = {cell.target_label} ({cell.confidence:.2f})".split())


def explain(findings: Findings, source_iri: str, target_iri: str) -> Explanation:
    """Explain one pair.

    :param findings: What the run found.
    :param source_iri: An entity of the source.
    :param target_iri: An entity of the target.
    """
    run, task = findings.run, findings.run.task
    pair = Pairs.of([_entity(task.source, source_iri)], [_entity(task.target, target_iri)])
    confidence = float(findings.confidence(pair)[0])
    (reason,), reasons = findings.reasons(pair)
    evidence = {name: float(added[0]) for name, added in findings.evidence(pair).items() if added[0]}
    votes = zip(run.bases, findings.votes(pair), strict=True)
    runners_up = to_alignment(_runners_up(findings, pair), task.source, task.target)
    relations = [relation for relation, pairs in findings.by_relation.items() if pair.within(pairs)[0]]
    return Explanation(
        source=describe(task.source, pair.source)[0],
        target=describe(task.target, pair.target)[0],
        mapped=bool(relations),
        relation=relations[0] if relations else "=",
        reason=reasons[reason],
        confidence=None if math.isnan(confidence) else float(np.round(confidence, CONFIDENCE_DECIMALS)),
        evidence=dict(sorted(evidence.items(), key=lambda item: -abs(item[1]))),
        bases=tuple((base.name, VOTES[vote[0]]) for base, vote in votes),
        seed=bool(pair.within(run.scored.seeds)[0]),
        runners_up=tuple(sorted(runners_up, key=lambda cell: -cell.confidence)),
    )


def _entity(ontology: Ontology, iri: str) -> int:
    if iri not in ontology.index:
        raise InputError(f"{ontology.name}: it has no entity {iri}; give two full IRIs, the source's first")
    return ontology.index[iri]


def _runners_up(findings: Findings, pair: Pairs) -> Pairs:
    of_sources, of_targets = findings.contenders
    sides = (
        of_sources.where(of_sources.source == pair.source).without(pair),
        of_targets.where(of_targets.target == pair.target).without(pair),
    )
    others = Pairs.union(*(side.where(best(side, RUNNERS_UP)) for side in sides))
    return others.with_score(findings.confidence(others))
