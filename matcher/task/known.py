"""What is settled about a task before or between decisions: a curator's verdicts and an oracle's answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from matcher.alignment.alignment import Alignment
from matcher.alignment.combining import combine
from matcher.alignment.correspondence import NO_TERM_FOUND, Correspondence
from matcher.alignment.resolving import resolve
from matcher.core.arrays import Ints, Mask, occurrences
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.ontology.model import Ontology

CERTAIN = 30.0
"""The log-odds of a verdict, and of an answer that cannot be wrong."""
_OFTEN = 0.05  # of the known mappings
_LEAST_SECOND_PARTNERS = 5


def _no_entities() -> Ints:
    return np.zeros(0, dtype=np.int64)


@dataclass(frozen=True, eq=False, kw_only=True)
class KnownMappings:
    """Verdicts are obeyed. Answers are weighed."""

    true: Pairs = field(default_factory=Pairs.of)
    """The equivalences that are accepted."""
    false: Pairs = field(default_factory=Pairs.of)
    """The pairs that are no equivalences: denied, scored 0, or among the `related`."""
    related: dict[str, Pairs] = field(default_factory=dict)
    """By `<`, `>` or `~`, the pairs that are said to have that relation instead."""
    unmatched_sources: Ints = field(default_factory=_no_entities)
    """The source entities that are said to have no partner."""
    unmatched_targets: Ints = field(default_factory=_no_entities)
    answers: Pairs = field(default_factory=Pairs.of)
    """The pairs that an oracle was asked about, scored by what its answer adds to their log-odds."""
    alignment: Alignment = field(default_factory=Alignment)
    """The rows that the verdicts come from, with those that matching has no use for."""
    inputs: tuple[Alignment, ...] = ()
    """The alignments that were joined into it, each with its own header."""
    unknown: int = 0
    """How many of those rows name an entity that the ontologies lack."""
    undecided: int = 0
    """How many give no verdict on an entity, such as a neutral or a literal row."""

    @property
    def is_empty(self) -> bool:
        """Whether nothing is known of any equivalence."""
        unmatched = len(self.unmatched_sources) + len(self.unmatched_targets)
        return not (self.true or self.false or self.answers or unmatched)

    def with_certain_answers(self) -> KnownMappings:
        """The same, with each yes of an oracle that never errs among the true mappings."""
        certain = self.answers.where(self.answers.score >= CERTAIN)
        return replace(self, true=Pairs.union(self.true, certain.where(~self.denies(certain)).with_score(1)))

    def denies(self, pairs: Pairs) -> Mask:
        """Which pairs a verdict rules out as equivalences.

        :param pairs: Any pairs of the task.
        """
        unmatched = np.isin(pairs.source, self.unmatched_sources) | np.isin(
            pairs.target, self.unmatched_targets
        )
        return pairs.within(self.false) | unmatched & ~pairs.within(self.true)


def has_second_partners(true: Pairs) -> bool:
    """Whether it is usual in this task for an entity to have more than one partner.

    :param true: The known mappings.
    """
    shared = (np.maximum(occurrences(true.source), occurrences(true.target)) > 1).sum()
    return bool(shared >= max(_LEAST_SECOND_PARTNERS, _OFTEN * len(true)))


def known_mappings(
    alignments: Sequence[tuple[Alignment, str]], source: Ontology, target: Ontology
) -> KnownMappings:
    """Read the verdicts in alignments, whichever ontology each row names first.

    :param alignments: Each with the name that messages call it by.
    :param source: The task's first ontology.
    :param target: The task's second ontology.
    :raises InputError: If an alignment is of other ontologies, or a pair is both stated and denied.
    """
    if not alignments:
        return KnownMappings()
    resolved = [resolve(each, source, target, name=name) for each, name in alignments]
    stated = Pairs.union(*(each.true for each in resolved))
    true, denied = stated.where(stated.score > 0), Pairs.union(*(each.false for each in resolved))
    if len(both := true.where(true.within(denied))):
        pair = f"{source.iris[both.source[0]]} = {target.iris[both.target[0]]}"
        names = " and ".join(name for _, name in alignments)
        raise InputError(f"{names}: one states {pair} and another denies it; remove one of the two rows")
    related = {
        relation: Pairs.union(*(each.related[relation] for each in resolved)).without(true)
        for relation in resolved[0].related
    }
    merged = combine([each for each, _ in alignments])
    alone = [iri for cell in merged if (iri := _without_match(cell))]
    absent = sum(iri not in source.index and iri not in target.index for iri in alone)
    return KnownMappings(
        true=true,
        false=Pairs.union(denied, stated, *related.values()).without(true),
        related={relation: pairs for relation, pairs in related.items() if len(pairs)},
        unmatched_sources=_entities(alone, source),
        unmatched_targets=_entities(alone, target),
        alignment=merged,
        inputs=tuple(each for each, _ in alignments),
        unknown=sum(each.unknown for each in resolved) + absent,
        undecided=sum(cell.relation == "?" or not cell.joins_entities for cell in merged) - len(alone),
    )


def _without_match(cell: Correspondence) -> str:
    """The IRI that a row says has no equivalent, or nothing."""
    if cell.relation != "=" or NO_TERM_FOUND not in (cell.source, cell.target):
        return ""
    return cell.target if cell.source == NO_TERM_FOUND else cell.source


def _entities(iris: list[str], ontology: Ontology) -> Ints:
    return np.unique(np.array([ontology.index[iri] for iri in iris if iri in ontology.index], dtype=np.int64))
