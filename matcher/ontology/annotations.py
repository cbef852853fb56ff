"""The texts and flags that triples attach to entities."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.ontology import vocabulary
from matcher.ontology.lists import as_pairs
from matcher.ontology.model import NameKind, Names, local_name
from matcher.ontology.triples import Triples, split_literal

_NAME_PROPERTIES = {
    NameKind.LABEL: vocabulary.LABELS,
    NameKind.EXACT: vocabulary.EXACT_SYNONYMS,
    NameKind.RELATED: vocabulary.RELATED_SYNONYMS,
    NameKind.BROAD: vocabulary.BROAD_SYNONYMS,
    NameKind.NARROW: vocabulary.NARROW_SYNONYMS,
}
_SYNONYM_PARENTS = frozenset((*vocabulary.LABELS, *vocabulary.EXACT_SYNONYMS))


class Annotations:
    def __init__(self, triples: Triples, entity_of: Ints) -> None:
        self._triples = triples
        self._entity_of = entity_of

    def names(self, labels: Sequence[str], synonyms: Sequence[str]) -> Names:
        kind_of = {iri: kind for kind, iris in _NAME_PROPERTIES.items() for iri in iris}
        terms = self._triples.terms
        for child, parent in self._triples.edges(vocabulary.RDFS + "subPropertyOf").tolist():
            if terms[parent] in _SYNONYM_PARENTS and not terms[child].startswith(vocabulary.BUILT_IN):
                kind_of.setdefault(terms[child], NameKind.EXACT)
        kind_of |= dict.fromkeys(self._meant_by(synonyms), NameKind.EXACT)
        kind_of |= dict.fromkeys(self._meant_by(labels), NameKind.LABEL)
        rows = [
            (entity, kind, language, text)
            for predicate, kind in zip(kind_of, map(int, kind_of.values()), strict=True)
            for entity, language, text in self._texts(predicate)
        ]
        rows.sort()
        rows = [row for row, _ in groupby(rows)]
        entities, kinds = (np.fromiter(map(itemgetter(column), rows), dtype=np.int64) for column in (0, 1))
        return Names(entities, kinds, [row[2] for row in rows], [row[3] for row in rows])

    def _meant_by(self, names: Sequence[str]) -> list[str]:
        """The predicates that a user means by an IRI, a CURIE or a bare name."""
        short = [name for name in names if "/" not in name]
        endings = {form for name in short for form in (name.rpartition(":")[2], name.replace(":", "_"))}
        return [iri for iri in self._triples.predicates if iri in names or local_name(iri) in endings]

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
                end = value.rindex('"')
                if text := value[1:end].strip().replace("\xa0", " "):
                    yield entity, _primary_language(value[end + 1 :]), text

    @cached_property
    def _node_texts(self) -> dict[int, list[str]]:
        carriers = (vocabulary.RDFS + "label", vocabulary.SKOS_XL + "literalForm", vocabulary.RDF + "value")
        edges = self._triples.edges(*carriers)
        edges = edges[np.isin(edges[:, 0], self._triples.rows[:, 2])]
        texts = defaultdict(list)
        for node, value in as_pairs(edges):
            if self._triples.terms[value][:1] == '"':
                texts[node].append(self._triples.terms[value])
        return texts


@lru_cache(maxsize=1000)
def _primary_language(suffix: str) -> str:
    """Cached, so that all the names in one language share one string."""
    return suffix[1:].replace("_", "-").partition("-")[0].lower() if suffix[:1] == "@" else ""
