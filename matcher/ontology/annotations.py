"""The texts and flags that triples attach to entities."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from matcher.arrays import Ints, Mask
from matcher.ontology import vocabulary
from matcher.ontology.model import NameKind, Names
from matcher.ontology.triples import Triples, split_literal


class Annotations:
    def __init__(self, triples: Triples, entity_of: Ints) -> None:
        self._triples = triples
        self._entity_of = entity_of

    def names(self, labels: Sequence[str], synonyms: Sequence[str]) -> Names:
        properties = {
            NameKind.LABEL: (*vocabulary.LABELS, *labels),
            NameKind.EXACT: (*vocabulary.EXACT_SYNONYMS, *synonyms),
            NameKind.RELATED: vocabulary.RELATED_SYNONYMS,
            NameKind.BROAD: vocabulary.BROAD_SYNONYMS,
            NameKind.NARROW: vocabulary.NARROW_SYNONYMS,
        }
        found = {
            (entity, int(kind), language, text)
            for kind, predicates in properties.items()
            for entity, language, text in self._texts(*predicates)
        }
        rows = sorted(found)
        entities, kinds = (np.array([row[column] for row in rows], dtype=np.int64) for column in (0, 1))
        return Names(entities, kinds, [row[2] for row in rows], [row[3] for row in rows])

    def definitions(self) -> dict[int, str]:
        """One definition per entity: from the best property, and in English where there is a choice."""
        chosen: dict[int, str] = {}
        for predicate in vocabulary.DEFINITIONS:
            for entity, _, text in sorted(
                self._texts(predicate), key=lambda row: (row[1] not in ("en", ""), row)
            ):
                chosen.setdefault(entity, text)
        return chosen

    def cross_references(self) -> list[tuple[int, str]]:
        """The IRIs and CURIEs of what an entity is said to be elsewhere."""
        return sorted(
            {
                (entity, split_literal(term)[0] if term[:1] == '"' else term)
                for entity, _, term in self._values(*vocabulary.CROSS_REFERENCES)
                if not term.startswith("_:")
            }
        )

    def flagged(self, predicate: str, spellings: Sequence[str]) -> Mask:
        flags = np.zeros(self._entity_of.max(initial=-1) + 1, dtype=bool)
        flags[[entity for entity, _, text in self._texts(predicate) if text.lower() in spellings]] = True
        return flags

    def _values(self, *predicates: str) -> Iterator[tuple[int, int, str]]:
        subjects, values = self._triples.edges(*predicates).T
        entities = self._entity_of[subjects]
        numbers = values[entities >= 0].tolist()
        terms = map(self._triples.terms.__getitem__, numbers)
        return zip(entities[entities >= 0].tolist(), numbers, terms, strict=True)

    def _texts(self, *predicates: str) -> Iterator[tuple[int, str, str]]:
        """Each entity, language and text, whether given directly or on a node of its own."""
        for entity, number, term in self._values(*predicates):
            for value in (term,) if term[:1] == '"' else self._node_texts.get(number, ()):
                text, language, _ = split_literal(value)
                if text := text.strip():
                    yield entity, language and language.partition("-")[0].lower(), text

    @cached_property
    def _node_texts(self) -> dict[int, list[str]]:
        carriers = (vocabulary.RDFS + "label", vocabulary.SKOS_XL + "literalForm", vocabulary.RDF + "value")
        edges = self._triples.edges(*carriers)
        texts = defaultdict(list)
        for node, value in edges.tolist():
            if self._triples.terms[value][:1] == '"':
                texts[node].append(self._triples.terms[value])
        return texts
