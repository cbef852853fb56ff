"""Class expressions, decoded from their triples as far as locality asks.

Bottom locality reads every class and property outside the signature as empty. Two questions then matter about
an expression: can it still have a member (it is *inhabited*), and can it still lack one (it is *partial*)?
"""

from collections.abc import Callable

from matcher.ontology.lists import as_pairs
from matcher.ontology.modules.circuit import ALWAYS, NEVER, Role, Wiring
from matcher.ontology.triples import Triples
from matcher.ontology.vocabulary import DATATYPES, OWL, RDF, RDFS, XSD

OPERATORS = ("intersectionOf", "unionOf", "complementOf", "oneOf")
_EXISTENTIAL = ("someValuesFrom", "hasValue", "hasSelf")
_AT_LEAST = ("minCardinality", "minQualifiedCardinality")
_AT_MOST = ("maxCardinality", "maxQualifiedCardinality")
_EXACTLY = ("cardinality", "qualifiedCardinality")
_CONSTRUCTORS = (*OPERATORS, *_EXISTENTIAL, "allValuesFrom", *_AT_LEAST, *_AT_MOST, *_EXACTLY)
_EVERYTHING = (OWL + "Thing", RDFS + "Literal")

Rule = Callable[[int, str, int], int]


class Expressions:
    """Each answer is a node of the circuit. Call `finish` after the last question."""

    def __init__(self, triples: Triples, wiring: Wiring) -> None:
        """Index the expressions.

        :param triples: The ontology's.
        :param wiring: The circuit so far.
        """
        self._first, self._rest = (dict(as_pairs(triples.edges(RDF + end))) for end in ("first", "rest"))
        self._terms, self._wiring = triples.terms, wiring
        self.datatypes = set(triples.typed(RDFS + "Datatype", OWL + "DataRange").tolist())
        self._property, self._class, self._inverse = (
            dict(as_pairs(triples.edges(OWL + name))) for name in ("onProperty", "onClass", "inverseOf")
        )
        self._constructor = {
            node: (name, value)
            for name in _CONSTRUCTORS
            for node, value in as_pairs(triples.edges(OWL + name))
            if self.is_blank(node) and node not in self.datatypes
        }
        self._asked: dict[tuple[Rule, int], int] = {}
        self._unanswered: list[tuple[Rule, int]] = []

    def is_blank(self, term: int) -> bool:
        """Tell whether a term is a blank node.

        :param term: Its number.
        """
        return self._terms[term].startswith("_:")

    def members(self, cell: int) -> list[int]:
        """List the distinct members of one list, which may be broken or circular.

        :param cell: Its first cell.
        """
        cells = {}
        while cell in self._first and cell not in cells:
            cells[cell] = self._first[cell]
            cell = self._rest.get(cell, -1)
        return list(dict.fromkeys(cells.values()))

    def used(self, property_: int) -> int:
        """Answer whether a property, or the one that it is the inverse of, is in the signature.

        :param property_: Its term.
        """
        named = self._inverse.get(property_, property_) if self.is_blank(property_) else property_
        return self._wiring.first[Role.PROPERTY] + named

    def inhabited(self, term: int) -> int:
        """Answer whether a class or an expression can have a member.

        :param term: Its number.
        """
        if term in self._constructor:
            return self._later(self.inhabited_by, term)
        name = self._terms[term]
        if name.startswith(("_:", XSD)) or name in _EVERYTHING or name in DATATYPES or term in self.datatypes:
            return ALWAYS
        return NEVER if name == OWL + "Nothing" else self._wiring.first[Role.CLASS] + term

    def partial(self, term: int) -> int:
        """Answer whether a class or an expression can lack a member.

        :param term: Its number.
        """
        if term in self._constructor and self._constructor[term][0] not in _EXISTENTIAL:
            return self._later(self.partial_by, term)
        return NEVER if self._terms[term] in _EVERYTHING else ALWAYS

    def inhabited_by(self, node: int, constructor: str, value: int) -> int:
        """Answer whether what one constructor builds can have a member.

        :param node: The expression.
        :param constructor: Its name in OWL, such as `unionOf`.
        :param value: The term that the constructor is applied to.
        """
        if constructor == "intersectionOf":
            return self._wiring.all(*map(self.inhabited, self.members(value)))
        if constructor == "unionOf":
            return self._wiring.any(*map(self.inhabited, self.members(value)))
        if constructor == "complementOf":
            return self.partial(value)
        if constructor == "oneOf":
            return ALWAYS if self.members(value) else NEVER
        if constructor == "someValuesFrom":
            return self._reaches(node, self.inhabited(value))
        if constructor in _EXISTENTIAL or (constructor in _AT_LEAST + _EXACTLY and not self._is_zero(value)):
            return self._counts(node)
        return ALWAYS

    def partial_by(self, node: int, constructor: str, value: int) -> int:
        """Answer whether what one constructor builds can lack a member.

        :param node: The expression.
        :param constructor: Its name in OWL, such as `unionOf`.
        :param value: The term that the constructor is applied to.
        """
        if constructor == "intersectionOf":
            return self._wiring.any(*map(self.partial, self.members(value)))
        if constructor == "unionOf":
            return self._wiring.all(*map(self.partial, self.members(value)))
        if constructor == "complementOf":
            return self.inhabited(value)
        if constructor == "allValuesFrom":
            return self._reaches(node, self.partial(value))
        if constructor in _AT_MOST or (constructor in _EXACTLY and self._is_zero(value)):
            return self._counts(node)
        return NEVER if constructor in _AT_LEAST and self._is_zero(value) else ALWAYS

    def finish(self) -> None:
        """Wire the answers that were put off."""
        while self._unanswered:
            rule, term = question = self._unanswered.pop()
            self._wiring.join(rule(term, *self._constructor[term]), self._asked[question])

    def _later(self, rule: Rule, term: int) -> int:
        """Putting the answer off keeps deep and circular expressions from recursing."""
        if (rule, term) not in self._asked:
            self._asked[rule, term] = self._wiring.spare()
            self._unanswered.append((rule, term))
        return self._asked[rule, term]

    def _reaches(self, restriction: int, filler: int) -> int:
        if restriction not in self._property:
            return ALWAYS
        return self._wiring.all(self.used(self._property[restriction]), filler)

    def _counts(self, restriction: int) -> int:
        qualified = restriction in self._class
        return self._reaches(restriction, self.inhabited(self._class[restriction]) if qualified else ALWAYS)

    def _is_zero(self, bound: int) -> bool:
        return not self._terms[bound][1:].rpartition('"')[0].strip(" +0")
