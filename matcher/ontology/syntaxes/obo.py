"""OBO flat files, translated to OWL."""

import io
import re
from collections.abc import Iterator
from itertools import chain

from matcher.ontology.syntaxes.axioms import ANNOTATION_PROPERTY, CLASS, INDIVIDUAL, OBJECT_PROPERTY, Axioms
from matcher.ontology.syntaxes.document import Document
from matcher.ontology.syntaxes.obo_ids import Identifiers, document_iri
from matcher.ontology.syntaxes.obo_lines import Clause, plain, qualifiers, quoted, stanzas, words
from matcher.ontology.syntaxes.problems import malformed
from matcher.ontology.triples import Triple, literal
from matcher.ontology.vocabulary import LICENCES, OBO, OBO_IN_OWL, OWL, RDFS, TYPE, XSD

_TYPES = {"term": CLASS, "typedef": OBJECT_PROPERTY, "instance": INDIVIDUAL}
_TEXTS = {
    "name": RDFS + "label",
    "comment": RDFS + "comment",
    "namespace": OBO_IN_OWL + "hasOBONamespace",
    "alt_id": OBO_IN_OWL + "hasAlternativeId",
}
_SCOPES = {s: f"{OBO_IN_OWL}has{s.title()}Synonym" for s in ("EXACT", "RELATED", "BROAD", "NARROW")}
_QUOTED_TEXTS = {"def": OBO + "IAO_0000115"} | {f"{s.lower()}_synonym": iri for s, iri in _SCOPES.items()}
_LINKS = {  # By stanza type and tag: the predicate, and the type of its object.
    (CLASS, "is_a"): (RDFS + "subClassOf", CLASS),
    (CLASS, "equivalent_to"): (OWL + "equivalentClass", CLASS),
    (CLASS, "disjoint_from"): (OWL + "disjointWith", CLASS),
    (OBJECT_PROPERTY, "is_a"): (RDFS + "subPropertyOf", OBJECT_PROPERTY),
    (OBJECT_PROPERTY, "equivalent_to"): (OWL + "equivalentProperty", OBJECT_PROPERTY),
    (OBJECT_PROPERTY, "disjoint_from"): (OWL + "propertyDisjointWith", OBJECT_PROPERTY),
    (OBJECT_PROPERTY, "inverse_of"): (OWL + "inverseOf", OBJECT_PROPERTY),
    (OBJECT_PROPERTY, "domain"): (RDFS + "domain", CLASS),
    (OBJECT_PROPERTY, "range"): (RDFS + "range", CLASS),
    (INDIVIDUAL, "instance_of"): (TYPE, CLASS),
}
_TRAITS = {
    f"is_{trait}": f"{OWL}{trait.title().replace('_', '')}Property"
    for trait in ("transitive", "symmetric", "asymmetric", "reflexive", "functional", "inverse_functional")
}
_OPERATORS = {"intersection_of": OWL + "intersectionOf", "union_of": OWL + "unionOf"}
_TYPEDEF = re.compile(rb"\[Typedef\][ \t]*+\n(?:[ \t]*+(?!\[)[^\n]*+\n?)*+")
_BOUNDS = {
    "cardinality": OWL + "qualifiedCardinality",
    "minCardinality": OWL + "minQualifiedCardinality",
    "maxCardinality": OWL + "maxQualifiedCardinality",
}
_MISSING_IF_CUT = 10


def read_obo(document: Document) -> Iterator[Triple]:
    """Give the triples that the OWL API would make of an OBO file.

    :param document: The file.
    """
    translation = _Translation(document.utf8())
    document.prefixes = translation.prefixes
    return chain.from_iterable(translation.batches())


class _Translation:
    def __init__(self, data: bytes) -> None:
        self._stanzas = _stanzas(data)
        _, self._header = next(self._stanzas)
        spaces = (words(value, 2) for tag, value in self._header if tag == "idspace")
        self._iris = Identifiers(plain(dict(self._header).get("ontology", "")), {s[0]: s[1] for s in spaces})
        self.prefixes = self._iris.used_prefixes
        self._axioms = Axioms()
        self._unfinished = not data.endswith(b"\n")
        self._metadata: set[str] = set()
        for typedef in _TYPEDEF.finditer(data):  # They come last, but say what the terms' relations mean.
            if not data[data.rfind(b"\n", 0, typedef.start()) + 1 : typedef.start()].strip():
                self._look_ahead(list(_stanzas(typedef[0]))[1][1])

    def batches(self) -> Iterator[list[Triple]]:
        header = self._iris.ontology_iri or "_:header"
        self._axioms.declare(header, OWL + "Ontology")
        for tag, value in self._header:
            if tag == "import":
                self._axioms.add((header, OWL + "imports", document_iri(plain(value))))
            elif tag == "data-version":
                self._axioms.add((header, OWL + "versionInfo", literal(plain(value))))
            elif tag == "property_value" and self._iris[value.partition(" ")[0]] in LICENCES:
                self._axioms.add((header, *self._property_value(value)))
        last = ""
        for kind, clauses in self._stanzas:
            if kind in _TYPES:
                last = self._stanza(_TYPES[kind], clauses)
                yield self._axioms.take()
        if self._unfinished and "import" not in dict(self._header):
            self._check_whole(last)
        self._axioms.declare_mentioned()
        yield self._axioms.take()

    def _check_whole(self, last: str) -> None:
        """OBO has no end mark, but its terms are sorted: a cut leaves many that are used and never come."""
        prefix = last.rpartition("_")[0]
        missing = [iri for iri in self._axioms.undeclared(CLASS) if iri.rpartition("_")[0] == prefix]
        if prefix and len(missing) >= _MISSING_IF_CUT and min(missing) > last:
            raise malformed("OBO", f"it stops within a line, and before {len(missing)} terms that it uses")

    def _look_ahead(self, clauses: list[Clause]) -> None:
        identifier = _identifier(clauses)
        if ":" not in identifier:  # A shorthand such as part_of stands for its xref, BFO's or RO's first.
            references = [words(value, 1)[0] for tag, value in clauses if tag == "xref" and ":" in value]
            references.sort(key=lambda reference: not reference.startswith(("BFO:", "RO:")))
            self._iris[identifier] = self._iris[references[0] if references else identifier]
        if any(tag == "is_metadata_tag" and _true(value) for tag, value in clauses):
            self._metadata.add(self._iris[identifier])

    def _stanza(self, its_type: str, clauses: list[Clause]) -> str:
        """Translate a stanza, and give its subject."""
        axioms, iris = self._axioms, self._iris
        subject = iris[_identifier(clauses)]
        its_type = ANNOTATION_PROPERTY if subject in self._metadata else its_type
        axioms.declare(subject, its_type)
        operands: dict[str, list[str]] = {}
        for tag, value in clauses:
            if tag in _TEXTS:
                axioms.annotate(subject, _TEXTS[tag], literal(plain(value)))
            elif link := _LINKS.get((its_type, tag)):
                axioms.add(
                    (
                        self._in_context(subject, value),
                        link[0],
                        axioms.mention(iris[words(value, 1)[0]], link[1]),
                    )
                )
            elif tag == "synonym":
                text, rest = quoted(value)
                scope = rest.lstrip().partition(" ")[0].partition("[")[0].upper()
                axioms.annotate(subject, _SCOPES.get(scope, _SCOPES["RELATED"]), literal(text))
            elif tag in _QUOTED_TEXTS:
                axioms.annotate(subject, _QUOTED_TEXTS[tag], literal(quoted(value)[0]))
            elif tag == "relationship":
                self._relationship(subject, its_type, value)
            elif tag in _OPERATORS and its_type == CLASS:
                operands.setdefault(_OPERATORS[tag], []).append(self._expression(value))
            elif tag != "id":
                self._other_clause(subject, its_type, tag, value)
        for operator, members in operands.items():
            if len(members) > 1:
                axioms.define(subject, operator, members)
            elif operator == _OPERATORS["intersection_of"]:  # The rest was cut off; this much still holds.
                axioms.add((subject, RDFS + "subClassOf", members[0]))
        return subject

    def _relationship(self, subject: str, its_type: str, value: str) -> None:
        relation, target = map(self._iris.__getitem__, words(value, 2)[:2])
        if relation in self._metadata:
            self._axioms.add((subject, relation, target))
        elif its_type == INDIVIDUAL:
            self._axioms.add((subject, self._axioms.mention(relation, OBJECT_PROPERTY), target))
        elif its_type == CLASS:
            restriction = self._restriction(relation, target, value)
            self._axioms.add((self._in_context(subject, value), RDFS + "subClassOf", restriction))

    def _in_context(self, subject: str, value: str) -> str:
        """The class that a clause is about: with `gci_` qualifiers, only those members that meet them."""
        if "gci_" not in value or not {"gci_relation", "gci_filler"} <= (found := qualifiers(value)).keys():
            return subject
        context = self._axioms.restriction(self._iris[found["gci_relation"]], self._iris[found["gci_filler"]])
        return self._axioms.expression(OWL + "intersectionOf", [subject, context])

    def _expression(self, value: str) -> str:
        first, *rest = map(self._iris.__getitem__, words(value, 1)[:2])
        return self._restriction(first, rest[0], value) if rest else self._axioms.mention(first, CLASS)

    def _restriction(self, relation: str, target: str, value: str) -> str:
        axioms = self._axioms
        if "{" not in value:
            return axioms.restriction(relation, target)
        found = qualifiers(value)
        bounds = {bound: found[key] for key, bound in _BOUNDS.items() if found.get(key, "").isdecimal()}
        parts = [axioms.cardinality(relation, target, bound, number) for bound, number in bounds.items()]
        if found.get("all_only") == "true":
            parts.append(axioms.restriction(relation, target, OWL + "allValuesFrom"))
        if not parts or found.get("all_some") == "true":
            parts.append(axioms.restriction(relation, target))
        return axioms.expression(OWL + "intersectionOf", parts) if parts[1:] else parts[0]

    def _other_clause(self, subject: str, its_type: str, tag: str, value: str) -> None:
        axioms = self._axioms
        if tag in ("xref", "xref_analog") and (reference := plain(value.partition(' "')[0])):
            axioms.annotate(subject, OBO_IN_OWL + "hasDbXref", literal(reference))
        elif tag == "is_obsolete" and _true(value):
            axioms.add((subject, OWL + "deprecated", literal("true", datatype=XSD + "boolean")))
        elif tag == "replaced_by":
            axioms.annotate(subject, OBO + "IAO_0100001", self._iris[words(value, 1)[0]])
        elif tag == "property_value":
            axioms.annotate(subject, *self._property_value(value))
        elif its_type == OBJECT_PROPERTY and tag in _TRAITS and _true(value):
            axioms.add((subject, TYPE, _TRAITS[tag]))
        elif its_type == OBJECT_PROPERTY and tag in ("holds_over_chain", "transitive_over"):
            steps = [axioms.mention(self._iris[word], OBJECT_PROPERTY) for word in words(value, 1)]
            steps = [subject, *steps] if tag == "transitive_over" else steps
            axioms.add((subject, OWL + "propertyChainAxiom", axioms.sequence(steps)))

    def _property_value(self, value: str) -> tuple[str, str]:
        name, target = words(value, 2)[:2]
        term = literal(quoted(value[value.index('"') :])[0]) if target[0] == '"' else self._iris[target]
        return self._iris[name], term


def _stanzas(data: bytes) -> Iterator[tuple[str, list[Clause]]]:
    return stanzas(io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))


def _identifier(clauses: list[Clause]) -> str:
    for tag, value in clauses:
        if tag == "id" and (identifier := plain(value)):
            return identifier.replace(" ", "_")
    raise malformed("OBO", "a stanza has no id")


def _true(value: str) -> bool:
    return plain(value).lower() == "true"
