"""Extracting many modules from one ontology."""

from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Ints
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.modules.circuit import Role
from matcher.ontology.modules.compiling import Compiler
from matcher.ontology.triples import Triples
from matcher.ontology.vocabulary import OWL, SKOS, TYPE

_ROLES = {Kind.CLASS: Role.CLASS, Kind.PROPERTY: Role.PROPERTY, Kind.INDIVIDUAL: Role.INDIVIDUAL}
_DECLARATIONS = {
    Kind.CONCEPT: SKOS + "Concept",
    Kind.CLASS: OWL + "Class",
    Kind.OBJECT_PROPERTY: OWL + "ObjectProperty",
    Kind.DATA_PROPERTY: OWL + "DatatypeProperty",
    Kind.INDIVIDUAL: OWL + "NamedIndividual",
}


@dataclass(frozen=True, eq=False)
class Module:
    """A part of an ontology that entails all that the whole does about its entities."""

    entities: Ints
    """Its signature, sorted, in the whole ontology's numbering."""
    _whole: Triples
    _rows: Ints

    def triples(self) -> Triples:
        """Its axioms, with its entities' declarations and annotations, in the ontology's own order."""
        used, rows = np.unique(self._whole.rows[self._rows], return_inverse=True)
        terms = list(map(self._whole.terms.__getitem__, used.tolist()))
        return Triples(terms, rows.reshape(-1, 3).astype(np.int32))


class Modules:
    """It decodes the axioms once; each module then costs little more than its own size."""

    def __init__(self, ontology: Ontology) -> None:
        """Decode the axioms.

        :param ontology: The whole.
        """
        self._ontology = ontology
        numbers = {term: number for number, term in enumerate(ontology.triples.terms)}
        self._terms = np.array([numbers[iri] for iri in ontology.iris], dtype=np.int64)
        self._triples = _declared(ontology, self._terms, numbers)
        kinds = np.zeros(len(self._triples.terms), dtype=np.uint8)
        kinds[self._terms] = ontology.kinds
        compiler = Compiler(self._triples, kinds != 0, kinds & int(Kind.PROPERTY) != 0)
        self._first = compiler.first
        self._circuit, self._row_nodes = compiler.compile()

    def extract(self, seeds: Ints) -> Module:
        """Give the bottom module of some entities, in each of their kinds.

        :param seeds: The entities.
        """
        kinds = self._ontology.kinds[seeds]
        nodes = [self._terms[seeds[kinds & int(kind) != 0]] + self._first[r] for kind, r in _ROLES.items()]
        on = self._circuit.run(np.concatenate(nodes).tolist())
        entities = np.flatnonzero(on[self._terms + self._first[Role.DESCRIBED]])
        return Module(entities, self._triples, np.flatnonzero(on[self._row_nodes]))


def _declared(ontology: Ontology, terms: Ints, numbers: dict[str, int]) -> Triples:
    """Add the declarations that are missing: the use that made a term an entity may be in another module."""
    triples = ontology.triples
    typing = triples.edges(TYPE)
    bare = ~np.isin(terms, typing[typing[:, 1] != numbers.get(OWL + "Thing", -1), 0])
    if not bare.any():
        return triples
    type_, *types = (numbers.setdefault(iri, len(numbers)) for iri in (TYPE, *_DECLARATIONS.values()))
    chosen = np.select([ontology.having(kind)[bare] for kind in _DECLARATIONS], types)
    added = np.column_stack(np.broadcast_arrays(terms[bare], type_, chosen)).astype(np.int32)
    return Triples(list(numbers), np.concatenate([triples.rows, added]))
