"""OBO Graphs JSON, translated to OWL. All the graphs of a document are merged."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from matcher.ontology.syntaxes.axioms import ANNOTATION_PROPERTY, CLASS, INDIVIDUAL, OBJECT_PROPERTY, Axioms
from matcher.ontology.syntaxes.document import Document
from matcher.ontology.syntaxes.obo_ids import Identifiers
from matcher.ontology.syntaxes.problems import malformed, too_deep
from matcher.ontology.triples import Triple, literal
from matcher.ontology.vocabulary import LICENCES, OBO, OBO_IN_OWL, OWL, RDFS, TYPE, VERSIONS, XSD

Json = dict[str, Any]

_TYPES = {"CLASS": CLASS, "INDIVIDUAL": INDIVIDUAL, "OBJECT": OBJECT_PROPERTY}
_TYPES |= {"DATA": OWL + "DatatypeProperty", "ANNOTATION": ANNOTATION_PROPERTY}
_EDGES = {"is_a": RDFS + "subClassOf", "subPropertyOf": RDFS + "subPropertyOf"}
_EDGES |= {"inverseOf": OWL + "inverseOf", "type": TYPE}
_ANNOTATION_SPACES = (OBO_IN_OWL, OBO + "IAO_0000115")


def read_obo_graphs(document: Document) -> Iterator[Triple]:
    """Give the triples of OBO Graphs JSON.

    :param document: The file.
    """
    axioms = Axioms()
    try:
        for graph in json.loads(document.utf8())["graphs"]:
            yield from _Graph(graph, axioms).triples()
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise malformed("JSON", error) from error
    except (KeyError, TypeError, AttributeError) as error:
        cause = f"the key {error} is missing" if type(error) is KeyError else "a value has the wrong type"
        raise malformed("OBO Graphs JSON", cause) from error
    axioms.declare_mentioned()
    yield from axioms.take()


class _Graph:
    def __init__(self, graph: Json, axioms: Axioms) -> None:
        self._graph, self._axioms = graph, axioms
        self._iris = Identifiers("", {})
        self._types: dict[str, str] = {}

    def triples(self) -> Iterator[Triple]:
        self._header()
        self._find_types()
        for key, translate in (
            ("nodes", self._node),
            ("edges", self._edge),
            ("logicalDefinitionAxioms", self._definition),
            ("equivalentNodesSets", self._equivalence),
            ("domainRangeAxioms", self._domain_and_range),
            ("propertyChainAxioms", self._chain),
        ):
            for item in _items(self._graph, key):
                translate(item)
                yield from self._axioms.take()

    def _header(self) -> None:
        header = self._iris[self._graph["id"]] if self._graph.get("id") else "_:header"
        self._axioms.declare(header, OWL + "Ontology")
        meta = self._graph.get("meta") or {}
        if version := meta.get("version"):
            self._axioms.add((header, OWL + "versionIRI", self._iris[version]))
        for value in _items(meta, "basicPropertyValues"):
            if value["pred"] in (*VERSIONS, *LICENCES) and value.get("val"):
                self._axioms.add((header, value["pred"], literal(value["val"].encode().decode())))

    def _find_types(self) -> None:
        """Older files do not say which properties are annotations, so their use has to."""
        nodes = _items(self._graph, "nodes")
        metas = [node.get("meta") or {} for node in [self._graph, *nodes]]
        annotations = {value["pred"] for meta in metas for value in _items(meta, "basicPropertyValues")}
        annotations.update(subset for meta in metas for subset in _items(meta, "subsets"))
        for node in nodes:
            kind, identifier = node.get("propertyType") or node.get("type"), node["id"]
            if kind == "PROPERTY":
                annotating = identifier in annotations or identifier.startswith(_ANNOTATION_SPACES)
                kind = "ANNOTATION" if annotating else "OBJECT"
            if kind in _TYPES:
                self._types[self._iris[identifier]] = _TYPES[kind]

    def _node(self, node: Json) -> None:
        subject, meta = self._iris[node["id"]], node.get("meta") or {}
        if subject in self._types:
            self._axioms.declare(subject, self._types[subject])
        texts = [
            (RDFS + "label", node.get("lbl")),
            (OBO + "IAO_0000115", (meta.get("definition") or {}).get("val")),
            *((RDFS + "comment", text) for text in _items(meta, "comments")),
            *((OBO_IN_OWL + "hasDbXref", xref.get("val")) for xref in _items(meta, "xrefs")),
            *((self._scope(synonym), synonym.get("val")) for synonym in _items(meta, "synonyms")),
            *((self._iris[value["pred"]], value.get("val")) for value in _items(meta, "basicPropertyValues")),
        ]
        for predicate, text in texts:
            if text:
                # JSON can escape half a surrogate pair, which is no text and which no output can hold.
                self._axioms.annotate(subject, predicate, literal(text.encode().decode()))
        if meta.get("deprecated"):
            self._axioms.add((subject, OWL + "deprecated", literal("true", datatype=XSD + "boolean")))

    def _scope(self, synonym: Json) -> str:
        name = synonym.get("pred") or "hasRelatedSynonym"
        return self._iris[name if ":" in name else "oboInOwl:" + name]

    def _edge(self, edge: Json) -> None:
        subject, target = self._iris[edge.get("sub") or edge["subj"]], self._iris[edge["obj"]]
        its_type = self._types.get(subject, CLASS)
        if edge["pred"] == "is_a" and its_type not in (CLASS, INDIVIDUAL):
            self._axioms.add((subject, RDFS + "subPropertyOf", target))
        elif edge["pred"] in _EDGES:
            self._axioms.add((subject, _EDGES[edge["pred"]], target))
        elif its_type == CLASS:
            restriction = self._axioms.restriction(self._iris[edge["pred"]], target)
            self._axioms.add((subject, RDFS + "subClassOf", restriction))
        else:
            self._axioms.add((subject, self._iris[edge["pred"]], target))

    def _definition(self, axiom: Json) -> None:
        subject, restrictions = self._iris[axiom["definedClassId"]], _items(axiom, "restrictions")
        members = self._classes(axiom, "genusIds") + [
            self._axioms.restriction(self._iris[part["propertyId"]], self._iris[part["fillerId"]])
            for part in restrictions
            if part
        ]
        if len(members) > 1 and all(restrictions):
            self._axioms.define(subject, OWL + "intersectionOf", members)
        else:  # A null stands for a part that the format cannot hold; the others are still necessary.
            for member in members:
                self._axioms.add((subject, RDFS + "subClassOf", member))

    def _equivalence(self, axiom: Json) -> None:
        for one, other in pairwise(self._classes(axiom, "nodeIds")):
            self._axioms.add((one, OWL + "equivalentClass", other))

    def _domain_and_range(self, axiom: Json) -> None:
        for end in ("domain", "range"):
            for iri in self._classes(axiom, end + "ClassIds"):
                self._axioms.add((self._iris[axiom["predicateId"]], RDFS + end, iri))

    def _chain(self, axiom: Json) -> None:
        steps = self._axioms.sequence([self._iris[step] for step in axiom["chainPredicateIds"]])
        self._axioms.add((self._iris[axiom["predicateId"]], OWL + "propertyChainAxiom", steps))

    def _classes(self, axiom: Json, key: str) -> list[str]:
        return [self._axioms.mention(self._iris[identifier], CLASS) for identifier in _items(axiom, key)]


def _items(holder: Json, key: str) -> list[Any]:
    return holder.get(key) or []
