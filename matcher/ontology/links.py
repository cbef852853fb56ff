"""The links between named entities that matching uses, read off the triples without decoding full axioms."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from matcher.arrays import Ints
from matcher.ontology.triples import Triples
from matcher.ontology.vocabulary import OWL, RDF, RDFS, SKOS


class Links:
    def __init__(self, triples: Triples, entity_of: Ints) -> None:
        self._triples = triples
        self._entity_of = np.append(entity_of, -1)  # So that "no term", -1, is no entity.

    def named(self, *predicates: str) -> Ints:
        return self._entities(self._triples.edges(*predicates))

    def parents(self) -> Ints:
        same = self._triples.edges(OWL + "equivalentClass", OWL + "equivalentProperty")
        members = [
            (member, union)
            for union, parts in self._lists(OWL + "unionOf", OWL + "disjointUnionOf").items()
            for member in parts
        ]
        named_unions = _rows(members)
        name_of = np.arange(len(self._entity_of))
        anonymous = same[self._entity_of[same[:, 1]] < 0]
        name_of[anonymous[:, 1]] = anonymous[:, 0]
        named_unions[:, 1] = name_of[named_unions[:, 1]]
        edges = [self._superclasses, self._triples.edges(RDFS + "subPropertyOf"), same, named_unions]
        return _without_loops(self._entities(np.concatenate(edges)))

    def broader(self) -> Ints:
        up, down = self._triples.edges(SKOS + "broader"), self._triples.edges(SKOS + "narrower")
        return _without_loops(self._entities(np.concatenate([up, down[:, ::-1]])))

    def relations(self) -> Ints:
        property_of = self._object_of(OWL + "onProperty")
        filler_of = self._object_of(
            *(OWL + p for p in ("someValuesFrom", "allValuesFrom", "hasValue", "onClass"))
        )
        owners, restrictions = self._superclasses.T
        restricted = np.column_stack([owners, property_of[restrictions], filler_of[restrictions]])
        asserted = self._triples.rows[self._entity_of[self._triples.rows[:, 1]] >= 0]
        return self._entities(np.concatenate([restricted, asserted]))

    def alternatives(self, *predicates: str) -> Ints:
        """Like `named`, with a union replaced by its members."""
        unions = self._lists(OWL + "unionOf")
        edges = self._triples.edges(*predicates)
        members = [(owner, member) for owner, value in edges.tolist() for member in unions.get(value, ())]
        return self._entities(np.concatenate([edges, _rows(members)]))

    def disjoint(self, all_disjoint_nodes: Sequence[int]) -> Ints:
        members = self._lists(OWL + "members")
        complement_of = self._object_of(OWL + "complementOf")
        owners, superclasses = self._superclasses.T
        negated = np.column_stack([owners, complement_of[superclasses]])
        groups = [
            *self._triples.edges(OWL + "disjointWith", OWL + "complementOf").tolist(),
            *negated[negated[:, 1] >= 0].tolist(),
            *(members.get(node, []) for node in all_disjoint_nodes),
            *self._lists(OWL + "disjointUnionOf").values(),
        ]
        named = {tuple(sorted(set(self._entity_of[group].tolist()) - {-1})) for group in groups}
        kept = sorted(group for group in named if len(group) > 1)
        return _rows([(number, member) for number, group in enumerate(kept) for member in group])

    @cached_property
    def _superclasses(self) -> Ints:
        """Rows of (term, something that subsumes it), with intersections taken apart."""
        same = self._triples.edges(OWL + "equivalentClass")
        edges = np.concatenate([self._triples.edges(RDFS + "subClassOf"), same, same[:, ::-1]])
        conjuncts = self._lists(OWL + "intersectionOf")
        waiting = [(node, node) for node in conjuncts if self._entity_of[node] >= 0]
        waiting += map(tuple, edges[np.isin(edges[:, 1], list(conjuncts))].tolist())
        found: set[tuple[int, int]] = set()
        while waiting:
            owner, expression = waiting.pop()
            new = {(owner, part) for part in conjuncts.get(expression, ())} - found
            found |= new
            waiting += new
        return np.concatenate([edges, _rows(list(found))])

    def _lists(self, *predicates: str) -> dict[int, list[int]]:
        """For each subject of these predicates, the members of the RDF list that is its object."""
        first, rest = self._cells
        lists = {}
        for owner, cell in self._triples.edges(*predicates).tolist():
            members = {}
            while cell in first and cell not in members:  # A list may be broken or circular.
                members[cell] = first[cell]
                cell = rest.get(cell, -1)
            lists[owner] = list(members.values())
        return lists

    @cached_property
    def _cells(self) -> tuple[dict[int, int], dict[int, int]]:
        first, rest = (dict(self._triples.edges(RDF + name).tolist()) for name in ("first", "rest"))
        return first, rest

    def _object_of(self, *predicates: str) -> Ints:
        subjects, objects = self._triples.edges(*predicates).T
        table = np.full(len(self._entity_of), -1, dtype=np.int64)
        table[subjects] = objects
        return table

    def _entities(self, term_rows: np.ndarray) -> Ints:
        """The sorted, distinct rows in which every term is an entity."""
        rows = self._entity_of[term_rows]
        rows = rows[(rows >= 0).all(axis=1)]
        rows = rows[np.lexsort(rows.T[::-1])]
        distinct: Ints = rows[np.diff(rows, axis=0, prepend=-1).any(axis=1)]
        return distinct


def _rows(pairs: Sequence[tuple[int, int]]) -> Ints:
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)


def _without_loops(edges: Ints) -> Ints:
    kept: Ints = edges[edges[:, 0] != edges[:, 1]]
    return kept
