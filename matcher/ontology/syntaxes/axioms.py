"""The triples that stand for OWL axioms, for the syntaxes that are not RDF."""

from collections.abc import Sequence
from itertools import count

from matcher.ontology.triples import Triple, literal
from matcher.ontology.vocabulary import BUILT_IN, OBO_IN_OWL, OWL, RDF, TYPE, XSD

CLASS, INDIVIDUAL = OWL + "Class", OWL + "NamedIndividual"
OBJECT_PROPERTY, ANNOTATION_PROPERTY = OWL + "ObjectProperty", OWL + "AnnotationProperty"
_RESTRICTION, _ON_PROPERTY, _SOME = OWL + "Restriction", OWL + "onProperty", OWL + "someValuesFrom"


class Axioms:
    """Collects triples, and declares what they mention so that other OWL tools need not guess."""

    def __init__(self) -> None:
        self._pending: list[Triple] = []
        self._blanks = map("_:b{}".format, count())
        self.declared: set[str] = set()
        self._mentioned: dict[str, str] = {}
        self.add = self._pending.append

    def take(self) -> list[Triple]:
        """The triples added since the last call."""
        taken = self._pending.copy()
        self._pending.clear()
        return taken

    def declare(self, iri: str, its_type: str) -> None:
        """State an entity's type.

        :param iri: The entity.
        :param its_type: The IRI of a type of OWL.
        """
        self.declared.add(iri)
        self.add((iri, TYPE, its_type))

    def mention(self, iri: str, its_type: str) -> str:
        """Note that an entity is used, and give it back.

        :param iri: The entity.
        :param its_type: What to declare it as, if nothing else does.
        """
        self._mentioned.setdefault(iri, its_type)
        return iri

    def undeclared(self, its_type: str) -> list[str]:
        """List the entities that are used but not declared so far.

        :param its_type: What they are used as.
        """
        return [
            iri for iri, found in self._mentioned.items() if found == its_type and iri not in self.declared
        ]

    def declare_mentioned(self) -> None:
        """Declare the entities that were only used."""
        for iri, its_type in self._mentioned.items():
            if iri not in self.declared and (iri.startswith(OBO_IN_OWL) or not iri.startswith(BUILT_IN)):
                self.declare(iri, its_type)

    def annotate(self, subject: str, predicate: str, value: str) -> None:
        """Add an annotation.

        :param subject: The entity.
        :param predicate: The annotation property.
        :param value: A literal term or an IRI.
        """
        self.add((subject, self.mention(predicate, ANNOTATION_PROPERTY), value))

    def restriction(self, relation: str, filler: str, quantifier: str = _SOME) -> str:
        """Give a node for a restriction.

        :param relation: The property.
        :param filler: The class.
        :param quantifier: The predicate that leads to the class.
        """
        node = next(self._blanks)
        self._pending += (
            (node, TYPE, _RESTRICTION),
            (node, _ON_PROPERTY, self.mention(relation, OBJECT_PROPERTY)),
            (node, quantifier, self.mention(filler, CLASS)),
        )
        return node

    def define(self, subject: str, operator: str, members: Sequence[str]) -> None:
        """Say that a class equals an intersection or a union.

        :param subject: The class.
        :param operator: The IRI of either.
        :param members: Its classes.
        """
        self.add((subject, OWL + "equivalentClass", self.expression(operator, members)))

    def expression(self, operator: str, members: Sequence[str]) -> str:
        """Give a node for an intersection or a union.

        :param operator: The IRI of either.
        :param members: Its classes.
        """
        self.add((node := next(self._blanks), TYPE, CLASS))
        self.add((node, operator, self.sequence(members)))
        return node

    def cardinality(self, relation: str, filler: str, bound: str, number: str) -> str:
        """Give a node for a qualified cardinality restriction.

        :param relation: The property.
        :param filler: The class of what is counted.
        :param bound: The IRI of the exact, least or greatest cardinality.
        :param number: Its digits.
        """
        node = self.restriction(relation, filler, OWL + "onClass")
        self.add((node, bound, literal(number, datatype=XSD + "nonNegativeInteger")))
        return node

    def sequence(self, members: Sequence[str]) -> str:
        """Give the first cell of a new RDF list.

        :param members: Its terms.
        """
        rest = RDF + "nil"
        for member in reversed(members):
            cell = next(self._blanks)
            self._pending += ((cell, RDF + "first", member), (cell, RDF + "rest", rest))
            rest = cell
        return rest
