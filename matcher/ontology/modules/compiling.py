"""From an ontology's triples to its circuit: each triple gets the node that puts it in a module."""

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.ontology.modules.axioms import SWRL, Axioms, Form
from matcher.ontology.modules.circuit import ALWAYS, NEVER, Circuit, Role, Wiring
from matcher.ontology.modules.expressions import Expressions
from matcher.ontology.triples import Terms, Triples
from matcher.ontology.vocabulary import OWL, RDF, TYPE

_CLASS_PARTS = ("someValuesFrom", "allValuesFrom", "onClass", "intersectionOf", "unionOf", "complementOf")
_PARTS = {  # The role that a structure gives to each of its parts.
    Role.CLASS: (*(OWL + name for name in _CLASS_PARTS), SWRL + "classPredicate"),
    Role.PROPERTY: (
        *(OWL + name for name in ("onProperty", "inverseOf", "assertionProperty")),
        SWRL + "propertyPredicate",
    ),
    Role.INDIVIDUAL: (
        *(OWL + name for name in ("hasValue", "oneOf", "sourceIndividual", "targetIndividual")),
        *(SWRL + "argument1", SWRL + "argument2"),
    ),
}
_GROUPS = ("AllDisjointClasses", "AllDisjointProperties", "AllDifferent")
_ASSERTION = Form(lambda *_: ALWAYS, Role.INDIVIDUAL, Role.INDIVIDUAL)


class Compiler:
    """It turns an ontology's triples into a circuit."""

    def __init__(self, triples: Triples, is_entity: Mask, is_property: Mask) -> None:
        """Prepare to compile.

        :param triples: The ontology's, with every entity declared.
        :param is_entity: Which terms are entities.
        :param is_property: Which terms are object or data properties.
        """
        self._triples, self._is_entity = triples, is_entity
        self._wiring = Wiring(len(triples.terms))
        self.first = self._wiring.first
        self._expressions = Expressions(triples, self._wiring)
        self._axioms = Axioms(triples.terms, self._wiring, self._expressions)
        predicates = np.array(list(triples.predicates.values()), dtype=np.int64)
        self._asserting = np.setdiff1d(predicates[is_property[predicates]], self._loosely_typed())
        self._annotating = np.union1d(
            predicates[~is_property[predicates]], triples.typed(OWL + "AnnotationProperty")
        )

    def compile(self) -> tuple[Circuit, Ints]:
        """The circuit, and each triple's node."""
        nodes = self._conditions(self._triples.rows)
        self._wire_structures(self._triples.rows[nodes < 0])
        self._wire_roles()
        self._wire_nameless_axioms()
        self._wire_annotated_axioms()
        self._expressions.finish()
        described = self._nodes(Role.DESCRIBED, self._triples.rows[:, 0])
        return self._wiring.finished(), np.where(nodes < 0, described, nodes)

    def _nodes(self, role: Role, terms: Terms) -> Ints:
        return terms.astype(np.int64) + self.first[role]

    def _loosely_typed(self) -> Terms:
        """Properties whose statements OWL reads as annotations."""
        declared = self._triples.typed(OWL + "ObjectProperty", OWL + "DatatypeProperty")
        return np.setdiff1d(self._triples.typed(RDF + "Property", OWL + "AnnotationProperty"), declared)

    def _conditions(self, rows: Terms) -> Ints:
        """Wire the triples that are axioms. Each gets the node that makes it non-local; the rest get -1."""
        nodes = np.full(len(rows), -1, dtype=np.int64)
        axioms, number = self._axioms, self._triples.predicates.get

        def decode(chosen: Mask, form: Form) -> None:
            chosen = chosen & (nodes < 0)
            nodes[chosen] = self._wire_axioms(rows[chosen], form)

        about_annotations = np.isin(rows[:, 0], self._annotating)
        for name, form in axioms.about_properties().items():
            decode((rows[:, 1] == number(name, -1)) & ~about_annotations, form)
        decode(rows[:, 1] == number(TYPE, -1), Form(axioms.trait, Role.PROPERTY, Role.DESCRIBED))
        for name, form in (axioms.about_classes() | axioms.about_individuals()).items():
            decode(rows[:, 1] == number(name, -1), form)
        decode(np.isin(rows[:, 1], self._asserting), _ASSERTION)
        self._wiring.join_each(ALWAYS, self._nodes(Role.PROPERTY, self._asserting))
        return nodes

    def _wire_axioms(self, rows: Terms, form: Form) -> Ints:
        found = map(form.condition, rows[:, 0].tolist(), rows[:, 2].tolist())
        nodes = np.array([-1 if node is None else node for node in found], dtype=np.int64)
        stated = (nodes >= 0) & (nodes != NEVER)
        self._wiring.join_each(nodes[stated], self._nodes(form.object, rows[stated, 2]))
        if form.subject == Role.INDIVIDUAL:  # A typed node that only carries a synonym stays with its owner.
            stated &= self._is_entity[rows[:, 0]] | (rows[:, 1] != self._triples.predicates.get(TYPE, -1))
        self._wiring.join_each(nodes[stated], self._nodes(form.subject, rows[stated, 0]))
        return nodes

    def _wire_structures(self, rows: Terms) -> None:
        """A description brings its parts, and the nodes that carry its annotations, but no other entity."""
        described = np.zeros(len(self._is_entity), dtype=bool)
        described[rows[:, 0]] = True
        nested = (described & ~self._is_entity)[rows[:, 2]]
        self._join(Role.DESCRIBED, Role.DESCRIBED, rows[nested, ::2])
        for role, names in _PARTS.items():
            numbers = [self._triples.predicates.get(name, -1) for name in names]
            self._join(Role.DESCRIBED, role, rows[np.isin(rows[:, 1], numbers), ::2])
        self._wiring.join_each(ALWAYS, self._nodes(Role.DESCRIBED, self._annotating))

    def _wire_roles(self) -> None:
        """A list hands its role on to its members, and whatever has a role is described."""
        terms = np.unique(self._triples.rows[:, 0])
        cells = self._triples.edges(RDF + "first", RDF + "rest")
        for role in Role:
            self._join(role, role, cells)
            if role != Role.DESCRIBED:
                self._join(role, Role.DESCRIBED, np.column_stack([terms, terms]))

    def _join(self, start: Role, end: Role, edges: Terms) -> None:
        self._wiring.join_each(self._nodes(start, edges[:, 0]), self._nodes(end, edges[:, 1]))

    def _wire_nameless_axioms(self) -> None:
        """Those that are a node of their own: groups, negative assertions and rules."""
        triples, wiring, described = self._triples, self._wiring, self.first[Role.DESCRIBED]
        lists = triples.edges(OWL + "members", OWL + "distinctMembers")
        for type_ in _GROUPS:
            for node, head in lists[np.isin(lists[:, 0], triples.typed(OWL + type_))].tolist():
                condition, role = self._axioms.group(type_, head)
                wiring.join(condition, described + node)
                wiring.join(condition, self.first[role] + head)
        for node, property_ in triples.edges(OWL + "assertionProperty").tolist():
            wiring.join(self._expressions.used(property_), described + node)
        wiring.join_each(ALWAYS, self._nodes(Role.DESCRIBED, triples.typed(SWRL + "Imp")))

    def _wire_annotated_axioms(self) -> None:
        """An `owl:Axiom` repeats the triple that it annotates, and goes wherever that would."""
        ends = ("Source", "Property", "Target")
        source, predicate, target = (dict(self._triples.edges(f"{OWL}annotated{e}").tolist()) for e in ends)
        whole = sorted(source.keys() & predicate.keys() & target.keys())
        rows = np.array([(source[n], predicate[n], target[n]) for n in whole], dtype=np.int64).reshape(-1, 3)
        nodes = self._conditions(rows)
        nodes = np.where(nodes < 0, self._nodes(Role.DESCRIBED, rows[:, 0]), nodes)
        self._wiring.join_each(nodes, self._nodes(Role.DESCRIBED, np.array(whole, dtype=np.int64)))
