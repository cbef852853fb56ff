"""From the IRIs in an outside base's answer to the task's entities."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from java_bridge.output import Row
from matcher.ontology.model import Ontology
from matcher.ontology.writer import written_iri
from matcher.pairs import Pairs
from matcher.task import Task


class CopyIndex:
    """An ontology's entities by the IRIs that they have in its copy, where invalid ones are respelled."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology

    def find(self, iri: str) -> int | None:
        entity = self._ontology.index.get(iri)
        if entity is None and ("%" in iri or iri.startswith("urn:")):
            return self._respelled.get(iri)
        return entity

    @cached_property
    def _respelled(self) -> dict[str, int]:
        spellings = enumerate(self._ontology.iris)
        return {written: entity for entity, iri in spellings if (written := written_iri(iri)) != iri}


def pairs_of(rows: Iterable[Row], task: Task) -> Pairs:
    """The rows that join a source entity with a target entity, in either order."""
    sources, targets = CopyIndex(task.source), CopyIndex(task.target)
    found = []
    for first, second, _, confidence in rows:
        for left, right in ((first, second), (second, first)):
            if (source := sources.find(left)) is not None and (target := targets.find(right)) is not None:
                found.append((source, target, confidence))
                break
    pairs = Pairs.of(*zip(*found, strict=True))
    return pairs.with_score(np.clip(np.nan_to_num(pairs.score), 0, 1))
