"""The links between named entities that matching uses, read off the triples without decoding full axioms."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from matcher.core.arrays import Ints
from matcher.ontology.lists import Lists, as_pairs, as_rows
from matcher.ontology.triples import Terms, Triples
from matcher.ontology.vocabulary import OWL, RDFS

_UNIONS = (OWL + "unionOf", OWL + "disjointUnionOf")
_BOUNDS = ("qualifiedCardinality", "minQualifiedCardinality", "maxQualifiedCardinality")


class Links:
    """A reader of links. Each method gives sorted, distinct rows of entities, as `Ontology` holds them."""

    def __init__(self, triples: Triples, lists: Lists, entity_of: Ints) -> None:
        """Prepare to read.

        :param triples: The ontology's.
        :param lists: Its RDF lists.
        :param entity_of: Each term's entity, or -1.
        """
        self._triples = triples
        self._lists = lists
        self._entity_of = np.append(entity_of, -1)  # So that "no term", -1, is no entity.

    def named(self, *predicates: str) -> Ints:
        """Give the subject and object of each triple between entities.

        :param predicates: Those to read.
        """
        return self._entities(self._triples.edges(*predicates))

    def parents(self) -> Ints:
        """Give rows of (child, parent), from subsumptions, equivalences, intersections and unions."""
        same = self._triples.edges(OWL + "equivalentClass")
        same = np.concatenate([same, same[:, ::-1]])
        unions = self._lists.rows(*_UNIONS)
        defined = np.concatenate([same, self._triples.edges(RDFS + "subClassOf")])
        anonymous = defined[self._entity_of[defined[:, 0]] < 0]
        same_properties = self._triples.edges(OWL + "equivalentProperty")
        edges: list[Terms] = [
            self._superclasses,
            unions[:, ::-1],
            self._lists.through(anonymous[:, ::-1], *_UNIONS)[:, ::-1],
            self._triples.edges(RDFS + "subPropertyOf"),
            same_properties,
            same_properties[:, ::-1],
        ]
        return self.between_entities(np.concatenate(edges))

    def between_entities(self, edges: Terms) -> Ints:
        """Keep the edges that lead from one entity to another.

        :param edges: Rows of two terms.
        """
        return self._entities(edges[edges[:, 0] != edges[:, 1]])

    def relations(self) -> Ints:
        """Give rows of (entity, property, filler), from restrictions and assertions."""
        property_of = self._object_of(OWL + "onProperty")
        filler_of = self._object_of(
            *(OWL + p for p in ("someValuesFrom", "allValuesFrom", "hasValue", "onClass"))
        )
        bounds = self._triples.edges(*(OWL + bound for bound in _BOUNDS))
        filler_of[[node for node, bound in bounds.tolist() if self._triples.terms[bound][:3] == '"0"']] = -1
        owners, restrictions = self._superclasses.T
        restricted = np.column_stack([owners, property_of[restrictions], filler_of[restrictions]])
        asserted = self._triples.rows[self._entity_of[self._triples.rows[:, 1]] >= 0]
        return self._entities(np.concatenate([restricted, asserted]))

    def alternatives(self, *predicates: str) -> Ints:
        """Do as `named` does, with a union replaced by its members.

        :param predicates: Those to read.
        """
        edges = self._triples.edges(*predicates)
        anonymous = edges[self._entity_of[edges[:, 1]] < 0]
        return self._entities(np.concatenate([edges, self._lists.through(anonymous, *_UNIONS)]))

    def disjoint(self) -> Ints:
        """Give rows of (group, class), where the classes of a group are pairwise disjoint."""
        complement_of = self._object_of(OWL + "complementOf")
        owners, superclasses = self._superclasses.T
        negated = np.column_stack([owners, complement_of[superclasses]])
        stated = self._triples.edges(OWL + "disjointWith", OWL + "complementOf")
        groups = self._entities(np.concatenate([stated, negated])).tolist()
        all_disjoint = set(self._triples.typed(OWL + "AllDisjointClasses").tolist())
        listed = [members for node, members in self._lists.of(OWL + "members") if node in all_disjoint]
        listed += [members for _, members in self._lists.of(OWL + "disjointUnionOf")]
        groups += [self._entity_of[members].tolist() for members in listed]
        named = {tuple(sorted(set(group) - {-1})) for group in groups}
        kept = sorted(group for group in named if len(group) > 1)
        return as_rows((number, member) for number, group in enumerate(kept) for member in group)

    @cached_property
    def _superclasses(self) -> Ints:
        """Rows of (entity, something that subsumes it), with intersections taken apart."""
        same = self._triples.edges(OWL + "equivalentClass")
        conjuncts = self._lists.rows(OWL + "intersectionOf")
        edges = np.concatenate([self._triples.edges(RDFS + "subClassOf"), same, same[:, ::-1], conjuncts])
        edges = edges[self._entity_of[edges[:, 0]] >= 0]
        parts: dict[int, list[int]] = {}
        for expression, part in as_pairs(conjuncts[self._entity_of[conjuncts[:, 0]] < 0]):
            parts.setdefault(expression, []).append(part)
        nested = as_pairs(edges[np.isin(edges[:, 1], conjuncts[:, 0])])
        return np.concatenate([edges, as_rows(self._lists.bounded(_flattened(nested, parts)))])

    def _object_of(self, *predicates: str) -> Ints:
        subjects, objects = self._triples.edges(*predicates).T
        table = np.full(len(self._entity_of), -1, dtype=np.int64)
        table[subjects] = objects
        return table

    def _entities(self, term_rows: Terms) -> Ints:
        """The sorted, distinct rows in which every term is an entity."""
        rows = self._entity_of[term_rows]
        rows = rows[(rows >= 0).all(axis=1)]
        rows = rows[np.lexsort(rows.T[::-1])]
        distinct: Ints = rows[np.diff(rows, axis=0, prepend=-1).any(axis=1)]
        return distinct


def _flattened(edges: Iterator[tuple[int, int]], parts: dict[int, list[int]]) -> Iterator[tuple[int, int]]:
    for owner, expression in edges:
        seen, waiting = set(), [expression]
        while waiting:
            for part in parts.get(waiting.pop(), ()):
                yield owner, part
                if part in parts and part not in seen:
                    seen.add(part)
                    waiting.append(part)
