"""The texts and flags that triples attach to entities."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.ontology import vocabulary
from matcher.ontology.definitions import Description, choose_definitions
from matcher.ontology.lists import as_pairs
from matcher.ontology.model import NameKind, Names, namespace
from matcher.ontology.naming import NameProperty
from matcher.ontology.serials import serial_labels
from matcher.ontology.triples import Triples, is_iri, text_of
from matcher.ontology.wording import Wording

_DEFINING = [{word} for word in ("definition", "def", "définition", "definición", "definizione")]
_ABOUT_DEFINITIONS = frozenset(("text", "textual", "term", "natural", "language"))
_MARKUP = (vocabulary.RDF + "HTML", vocabulary.RDF + "XMLLiteral")
_TAG = re.compile(r"<[^<>]*>")

_Row = tuple[int, int, str, str]
"""An entity, a kind of name, a language and a text."""


class Annotations:
    """A reader of what is said of entities."""

    def __init__(self, triples: Triples, entity_of: Ints, naming: Sequence[str] = ()) -> None:
        """Prepare to read.

        :param triples: The ontology's.
        :param entity_of: Each term's entity, or -1.
        :param naming: The predicates by which a node that stands for a name may hold its text.
        """
        self._triples = triples
        self._entity_of = entity_of
        self._carriers = tuple({*vocabulary.TEXT_CARRIERS, *naming})

    def names(self, properties: Mapping[str, NameProperty], language: str) -> tuple[Names, Counter[str]]:
        """Give the names, and how many of them each property added.

        :param properties: How to read each predicate that carries names.
        :param language: That of untagged names, or an empty string.
        """
        texts = {iri: list(self._texts(iri)) for iri in properties}
        standing_in = any(each.stands_in for each in properties.values())
        labelled = _drop_outdone_codes(texts, properties) if standing_in else set()
        rows: list[_Row] = []
        counts: Counter[str] = Counter()
        for iri in sorted(properties, key=lambda iri: _precedence(properties[iri])):
            found = texts[iri]
            if iri not in vocabulary.STANDARD_NAMES and properties[iri].kind != NameKind.LABEL:
                wanted = set(map(itemgetter(2), found))  # Many a property only repeats the labels.
                known = {(row[0], row[3]) for row in rows if row[3] in wanted}
                found = [row for row in found if (row[0], row[2]) not in known]
            added = _rows(found, properties[iri], labelled, language)
            if properties[iri].stands_in:
                labelled.update(row[0] for row in added)
            rows += added
            counts[iri] = len(added)
        rows.sort()
        rows = [row for row, _ in groupby(rows)]
        entities, kinds = (np.fromiter(map(itemgetter(column), rows), dtype=np.int64) for column in (0, 1))
        return Names(entities, kinds, [row[2] for row in rows], [row[3] for row in rows]), +counts

    def definitions(self, wording: Wording) -> dict[int, str]:
        """Give one definition for each entity that has any.

        :param wording: What the ontology calls its predicates, of which one may be its own for definitions.
        """
        own = wording.predicates(lambda words: words - _ABOUT_DEFINITIONS in _DEFINING)
        predicates = dict.fromkeys((*vocabulary.STATED_DEFINITIONS, *own, *vocabulary.DEFINITIONS))
        return choose_definitions(
            [
                Description(entity, rank, language, text)
                for rank, predicate in enumerate(predicates)
                for entity, language, text in self._texts(predicate)
            ]
        )

    def cross_references(self) -> list[tuple[int, str]]:
        """Give the IRIs and CURIEs of what an entity is said to be elsewhere, whichever is named first."""
        terms = self._triples.terms
        edges = self._triples.edges(*vocabulary.EQUIVALENCES)
        turned = [
            (int(self._entity_of[value]), terms[subject])
            for subject, value in as_pairs(edges[self._entity_of[edges[:, 1]] >= 0])
            if is_iri(terms[subject]) and namespace(terms[subject]) != namespace(terms[value])
        ]
        return sorted({*self.references(*vocabulary.CROSS_REFERENCES), *turned})

    def references(self, *predicates: str) -> list[tuple[int, str]]:
        """Give each entity with each IRI or text that it has as a value.

        :param predicates: Those to read.
        """
        return [(e, text_of(term)) for e, _, term in self._values(*predicates) if term[:2] != "_:"]

    def flagged(self, predicates: Sequence[str], spellings: Sequence[str]) -> Mask:
        """Mark the entities that have a certain value.

        :param predicates: Those to read.
        :param spellings: The value's spellings, in lower case.
        """
        flags = np.zeros(self._entity_of.max(initial=-1) + 1, dtype=bool)
        flags[[entity for entity, text in self.references(*predicates) if text.lower() in spellings]] = True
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
                text = html.unescape(_TAG.sub("", value[1:end])) if value.endswith(_MARKUP) else value[1:end]
                if text := text.strip().replace("\xa0", " "):
                    yield entity, _primary_language(value[end + 1 :]), text

    @cached_property
    def _node_texts(self) -> dict[int, list[str]]:
        """A node may in turn have nodes, as a concept of MeSH has terms. An entity lends only its label."""
        triples = self._triples
        edges, labels = triples.edges(*self._carriers), triples.edges(vocabulary.RDFS + "label")
        edges = np.concatenate(
            [edges[self._entity_of[edges[:, 0]] < 0], labels[self._entity_of[labels[:, 0]] >= 0]]
        )
        edges = edges[np.isin(edges[:, 0], triples.rows[:, 2])]
        texts, nested = defaultdict(list), []
        for node, value in as_pairs(edges):
            if triples.terms[value][:1] == '"':
                texts[node].append(triples.terms[value])
            else:
                nested.append((node, value))
        for node, inner in [(node, tuple(texts.get(value, ()))) for node, value in nested]:
            texts[node] += inner
        return texts


def _precedence(reading: NameProperty) -> tuple[int, ...]:
    """Labels come first, and then what can best stand in for them."""
    kind, stands_in, language = reading
    return kind != NameKind.LABEL, not stands_in, kind is None, bool(language), kind or 0


def _rows(
    texts: list[tuple[int, str, str]], reading: NameProperty, labelled: set[int], language: str
) -> list[_Row]:
    label, kind, language = int(NameKind.LABEL), int(reading.kind or 0), reading.language or language
    if not reading.stands_in:
        return [(entity, kind, tag or language, text) for entity, tag, text in texts]
    return [
        (entity, kind if entity in labelled else label, tag or language, text)
        for entity, tag, text in texts
        if entity not in labelled or reading.kind is not None
    ]


def _drop_outdone_codes(
    texts: dict[str, list[tuple[int, str, str]]], properties: Mapping[str, NameProperty]
) -> set[int]:
    """Remove the labels that are codes where a name can stand in, and give the entities that keep one."""
    named = {row[0] for iri, each in properties.items() if each.stands_in for row in texts[iri]}
    labelled: set[int] = set()
    for iri in (iri for iri, each in properties.items() if each.kind == NameKind.LABEL):
        serial = serial_labels([row[2] for row in texts[iri]]).tolist()
        texts[iri] = [
            row for row, code in zip(texts[iri], serial, strict=True) if not code or row[0] not in named
        ]
        labelled.update(row[0] for row in texts[iri])
    return labelled


@lru_cache(maxsize=1000)
def _primary_language(suffix: str) -> str:
    """Cached, so that all the names in one language share one string."""
    return suffix[1:].replace("_", "-").partition("-")[0].lower() if suffix[:1] == "@" else ""
