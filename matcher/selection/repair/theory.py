"""What two ontologies and their mappings state together, as one graph of subsumptions.

A node is a class, the things that have a property, or the things that are its values. The last two let a
property mapping clash through domains and ranges. An IRI that both ontologies use is one node, as in OWL.
"""

import re
from functools import cached_property

import numpy as np

from matcher.core.arrays import Ints, join
from matcher.core.pairs import Pairs
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.triples import Terms, Triples
from matcher.ontology.vocabulary import OWL, RDFS

_CLASS, _SUBJECTS, _VALUES = range(3)
ROLES = (
    (Kind.CLASS, _CLASS),
    (Kind.PROPERTY, _SUBJECTS),
    (Kind.OBJECT_PROPERTY, _VALUES),
)
_LOWER_BOUNDS = ("cardinality", "minCardinality", "qualifiedCardinality", "minQualifiedCardinality")
_POSITIVE = re.compile('"0*[1-9]')


class Theory:
    """Both ontologies' subsumptions and disjointness, over one numbering."""

    def __init__(self, source: Ontology, target: Ontology) -> None:
        self._source, self._target = source, target
        self.size = len(ROLES) * (len(source) + len(target))
        numbers = [source.index.get(iri, own) for own, iri in enumerate(target.iris, len(source))]
        self.target_numbers = np.array(numbers, dtype=np.int64)
        """Each target entity's number in the graph. Its node in a role is `number * len(ROLES) + role`."""
        self._sides = ((source, np.arange(len(source))), (target, self.target_numbers))

    @cached_property
    def edges(self) -> Ints:
        """Rows of (child, parent)."""
        return np.concatenate([edges for side in self._sides for edges in _subsumptions(*side)])

    @cached_property
    def disjoint(self) -> Ints:
        """Rows of (group, node), sorted by group."""
        offsets = (0, len(self._source.disjoint))
        return np.concatenate(
            [
                np.column_stack([side.disjoint[:, 0] + offset, _node(numbers[side.disjoint[:, 1]], _CLASS)])
                for (side, numbers), offset in zip(self._sides, offsets, strict=True)
            ]
        )

    def bridges(self, mappings: Pairs) -> Ints:
        """Rows of (mapping, node, node): the nodes that each mapping makes equivalent.

        :param mappings: Equivalences.
        """
        ends = np.column_stack([mappings.source, self.target_numbers[mappings.target]])
        kinds = self._source.kinds[mappings.source] & self._target.kinds[mappings.target]
        rows = (
            np.column_stack([np.arange(len(mappings)), _node(ends, role)])[kinds & int(kind) != 0]
            for kind, role in ROLES
        )
        return np.concatenate(list(rows))


def both_ways(ends: Ints) -> Ints:
    """Turn equivalences into rows of (child, parent).

    :param ends: Rows of two equivalent nodes.
    """
    return np.concatenate([ends, ends[:, ::-1]])


def _node(numbers: Ints, role: int | tuple[int, int]) -> Ints:
    return numbers * len(ROLES) + np.array(role, dtype=np.int64)


def _subsumptions(ontology: Ontology, numbers: Ints) -> list[Ints]:
    parents, triples = ontology.parents, ontology.triples
    # Not `Ontology.domains` or `relations`: those hold a union's members and `only`, which entail nothing.
    stated = (
        (triples.edges(RDFS + "domain"), (_SUBJECTS, _CLASS)),
        (triples.edges(RDFS + "range"), (_VALUES, _CLASS)),
        (_required(triples), (_CLASS, _SUBJECTS)),
    )
    return [
        *(_node(numbers[parents[ontology.having(kind)[parents].all(axis=1)]], role) for kind, role in ROLES),
        *(_node(numbers[_entities(ontology, terms)], roles) for terms, roles in stated),
        both_ways(_node(numbers[both_ways(ontology.inverses)], (_SUBJECTS, _VALUES))),
    ]


def _required(triples: Triples) -> Terms:
    """Rows of (class, a property that each of its members must have)."""
    counted = triples.edges(*(OWL + bound for bound in _LOWER_BOUNDS)).tolist()
    requiring = triples.edges(OWL + "someValuesFrom", OWL + "hasValue")[:, 0].tolist()
    requiring += [node for node, bound in counted if _POSITIVE.match(triples.terms[bound])]
    restrictions = triples.edges(OWL + "onProperty")
    restrictions = restrictions[np.isin(restrictions[:, 0], requiring)]
    above = triples.edges(RDFS + "subClassOf", OWL + "equivalentClass")
    owners, own = join(above[:, 1].astype(np.int64), restrictions[:, 0].astype(np.int64))
    return np.column_stack([above[owners, 0], restrictions[own, 1]])


def _entities(ontology: Ontology, rows: Terms) -> Ints:
    """The rows of terms that are all entities, as those entities."""
    terms, places = np.unique(rows, return_inverse=True)
    entities = [ontology.index.get(ontology.triples.terms[term], -1) for term in terms.tolist()]
    found = np.array(entities, dtype=np.int64)[places].reshape(-1, 2)
    named: Ints = found[(found >= 0).all(axis=1)]
    return named
