"""OWL 2 axioms, decoded from their triples: when each is not local, and what it adds to the signature.

The rules are those of Cuenca Grau, Horrocks, Kazakov and Sattler, "Modular reuse of ontologies" (2008). Where
they leave a choice (keys, datatype definitions, same and different individuals), it is the OWL API's.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from matcher.ontology.modules.circuit import ALWAYS, NEVER, Role, Wiring
from matcher.ontology.modules.expressions import OPERATORS, Expressions
from matcher.ontology.vocabulary import OWL, RDF, RDFS, SKOS, SKOS_XL, TYPE

SWRL = "http://www.w3.org/2003/11/swrl#"
_TRAITS = ("Functional", "InverseFunctional", "Transitive", "Symmetric", "Asymmetric", "Irreflexive")
_DECLARING = (RDF, RDFS, OWL, SKOS, SKOS_XL, SWRL)

Condition = Callable[[int, int], int | None]


class Form(NamedTuple):
    """An axiom that is stated by one triple."""

    condition: Condition
    """From the subject and object, the node that is on when it is not local; None if it is no axiom."""
    subject: Role
    object: Role


class Axioms:
    """The conditions under which axioms are not local, as nodes of a circuit."""

    def __init__(self, terms: list[str], wiring: Wiring, expressions: Expressions) -> None:
        """Prepare to decode.

        :param terms: The ontology's.
        :param wiring: The circuit so far.
        :param expressions: Its class expressions.
        """
        self._terms, self._wiring, self._is = terms, wiring, expressions
        self._traits = {f"{OWL}{trait}Property" for trait in _TRAITS}

    def about_classes(self) -> dict[str, Form]:
        """Give the form of each class axiom, by its predicate."""
        conditions: dict[str, Condition] = {
            RDFS + "subClassOf": self._subsumption,
            OWL + "equivalentClass": self._equivalence,
            OWL + "disjointWith": lambda a, b: self._wiring.all(self._is.inhabited(a), self._is.inhabited(b)),
            OWL + "disjointUnionOf": self._disjoint_union,
            OWL + "hasKey": lambda *_: NEVER,
            # SKOS entails nothing, but a concept needs its broader ones as a class needs its parents.
            SKOS + "broader": lambda narrower, _: self._is.inhabited(narrower),
            SKOS + "narrower": lambda _, narrower: self._is.inhabited(narrower),
            **{OWL + operator: partial(self._definition, operator) for operator in OPERATORS},
        }
        forms = {name: Form(condition, Role.CLASS, Role.CLASS) for name, condition in conditions.items()}
        return forms | {OWL + "oneOf": forms[OWL + "oneOf"]._replace(object=Role.INDIVIDUAL)}

    def about_properties(self) -> dict[str, Form]:
        """Give the form of each property axiom, by its predicate."""
        wiring, used = self._wiring, self._is.used
        between: dict[str, Condition] = {
            RDFS + "subPropertyOf": lambda child, _: used(child),
            OWL + "equivalentProperty": lambda a, b: NEVER if a == b else wiring.any(used(a), used(b)),
            OWL + "inverseOf": lambda a, b: None if self._is.is_blank(a) else wiring.any(used(a), used(b)),
            OWL + "propertyDisjointWith": lambda a, b: NEVER if a == b else wiring.all(used(a), used(b)),
            OWL + "propertyChainAxiom": lambda _, chain: wiring.all(*map(used, self._is.members(chain))),
        }
        bound = Form(lambda p, end: wiring.all(used(p), self._is.partial(end)), Role.PROPERTY, Role.CLASS)
        forms = {name: Form(condition, Role.PROPERTY, Role.PROPERTY) for name, condition in between.items()}
        return forms | {RDFS + "domain": bound, RDFS + "range": bound}

    def about_individuals(self) -> dict[str, Form]:
        """Give the form of each assertion of type or identity, by its predicate."""
        identity = Form(lambda *pair: self._any_individual(pair), Role.DESCRIBED, Role.DESCRIBED)
        return {
            TYPE: Form(self._class_assertion, Role.INDIVIDUAL, Role.CLASS),
            OWL + "sameAs": identity,
            OWL + "differentFrom": identity,
        }

    def trait(self, property_: int, type_: int) -> int | None:
        """Give the condition of a characteristic. The empty property has them all, but is not reflexive.

        :param property_: The subject of an `rdf:type`.
        :param type_: Its object. One that is no characteristic gives None.
        """
        if self._terms[type_] == OWL + "ReflexiveProperty":
            return ALWAYS
        return self._is.used(property_) if self._terms[type_] in self._traits else None

    def group(self, type_: str, head: int) -> tuple[int, Role]:
        """Give the condition of an axiom about a list of members, and the role that it gives them.

        :param type_: The last part of the axiom's type, such as `AllDisjointClasses`.
        :param head: The list's first cell.
        """
        members = self._is.members(head)
        if type_ == "AllDisjointClasses":
            return self._wiring.gate(min(2, len(members)), [*map(self._is.inhabited, members)]), Role.CLASS
        if type_ == "AllDisjointProperties":
            return self._wiring.gate(2, [*map(self._is.used, members)]), Role.PROPERTY
        return self._any_individual(tuple(members)), Role.DESCRIBED

    def _subsumption(self, child: int, parent: int) -> int:
        return self._wiring.all(self._is.inhabited(child), self._is.partial(parent))

    def _equivalence(self, first: int, second: int) -> int:
        if first == second or first in self._is.datatypes:
            return NEVER
        return self._unlike(first, self._is.inhabited(second), self._is.partial(second))

    def _definition(self, operator: str, defined: int, value: int) -> int | None:
        """OWL 1 puts an operator straight on the class that it defines."""
        if self._is.is_blank(defined) or defined in self._is.datatypes:
            return None
        expression = (defined, operator, value)
        return self._unlike(defined, self._is.inhabited_by(*expression), self._is.partial_by(*expression))

    def _unlike(self, term: int, inhabited: int, partial: int) -> int:
        """An equivalence is local when both sides are empty, or both hold everything."""
        wiring = self._wiring
        return wiring.all(
            wiring.any(self._is.inhabited(term), inhabited), wiring.any(self._is.partial(term), partial)
        )

    def _disjoint_union(self, whole: int, parts: int) -> int:
        return self._wiring.any(*map(self._is.inhabited, [whole, *self._is.members(parts)]))

    def _class_assertion(self, _: int, type_: int) -> int | None:
        name = self._terms[type_]
        declares = name.startswith(_DECLARING) and name not in (OWL + "Thing", OWL + "Nothing")
        return None if declares else self._is.partial(type_)

    def _any_individual(self, terms: tuple[int, ...]) -> int:
        return self._wiring.any(*(self._wiring.first[Role.INDIVIDUAL] + term for term in terms))
