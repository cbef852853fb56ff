"""The entities that an ontology has retired, in any of the usual ways, and what replaces them."""

import re
from collections import defaultdict

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.ontology import vocabulary
from matcher.ontology.annotations import Annotations
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.model import NameKind, Names, local_name
from matcher.ontology.syntaxes.obo_ids import Identifiers
from matcher.ontology.triples import Triples
from matcher.ontology.vocabulary import OWL, RDFS, TYPE
from matcher.ontology.wording import Wording, Words, words_of

_OF_ANYTHING = frozenset(("deprecated", "obsolete", "obsoleted"))
_OF_TERMS = _OF_ANYTHING | {"retired", "withdrawn", "superseded", "archaic"}
"""A person may be retired, and a paper withdrawn, so these words alone do not retire an individual."""
_STATUSES = _OF_TERMS | {"inactive"}
"""In a label, that word is more often about the thing, as in `tuberculosis (inactive)`."""
_TERMS = frozenset(
    word + ending
    for word in ("class", "concept", "term", "property", "entity", "subject", "authority")
    for ending in ("", "s", "es")
)
_STATUS_OF_TERMS = _TERMS | {"curation", "editorial"}
_REPLACING = (
    *({verb, "by"} for verb in ("replaced", "superseded", "superceded")),
    *({"use", "instead"}, {"merged", "into"}),
)
_MARKERS = sorted(_OF_TERMS - {"archaic"} | {"do not use"})
_MARKER = "|".join(_MARKERS)
_MARKED = re.compile(
    rf"^\W*+({_MARKER})(?:\s*+[:.\])*]|_(?=.*\s|[^_]*+$)|\s++[-–—]\s)\s*+\S"  # OBSOLETE: x, [obsolete] x
    rf"|\S\s*+[(\[]({_MARKER})(?:(?:[,;:]|\s(?:term|class|concept|since)\b)[^()]*+)?[)\]]$"  # x (obsolete)
    rf"|\S\s[-–—]++\s({_MARKER})$",  # x - obsolete
    re.I,
)
_SHOUTED = re.compile(rf"^({_MARKER.upper()})[ _].*[a-z]|[a-z].*[ _]({_MARKER.upper()})$")  # OBSOLETE x


class Retirement:
    """The evidence of retirement in one ontology."""

    def __init__(self, triples: Triples, wording: Wording, entity_of: Ints, is_term: Mask) -> None:
        """Prepare to read it.

        :param triples: The ontology's.
        :param wording: What it calls its predicates and types.
        :param entity_of: Each term's entity, or -1.
        :param is_term: The entities that are classes, concepts or properties, and not mere individuals.
        """
        self._triples, self._wording, self._entity_of, self._is_term = triples, wording, entity_of, is_term
        self._annotations = Annotations(triples, entity_of)
        self._replacing = wording.predicates(lambda words: words - _TERMS in _REPLACING)

    def retired(self, names: Names) -> Mask:
        """Mark the entities that a flag, a status, a successor, a type, a parent or their label retires.

        :param names: The ontology's.
        """
        retired = self._flagged() | self._by_status() | self._succeeded()
        retired[self._by_type()] = True
        rows = np.flatnonzero(names.kind == NameKind.LABEL).tolist()
        labels = [(int(names.entity[row]), names.text[row]) for row in _with_marker(names.text, rows)]
        for entity, text in labels:
            if match := _MARKED.search(text) or _SHOUTED.search(text):
                retired[entity] |= (
                    self._is_term[entity] or match[match.lastindex or 0].lower() in _OF_ANYTHING
                )
        retired[self._in_bins([entity for entity, text in labels if _is_bin(words_of(text))])] = True
        return retired

    def replacements(self, retired: Mask) -> dict[int, tuple[str, ...]]:
        """Give the IRIs of the successors of each retired entity that names any.

        :param retired: What `retired` gave.
        """
        found: dict[int, set[str]] = defaultdict(set)
        iris = Identifiers("", self._triples.prefixes)
        for entity, value in self._annotations.references(*vocabulary.REPLACED_BY, *self._replacing):
            if retired[entity] and ":" in value and " " not in value:
                found[entity].add(value if "/" in value else iris[value])
        return {entity: tuple(sorted(found[entity])) for entity in sorted(found)}

    def _flagged(self) -> Mask:
        def flags(words: Words, value: tuple[str, ...]) -> Mask:
            predicates = self._wording.predicates(lambda own: len(own - _TERMS) == 1 and own & words)
            return self._annotations.flagged(predicates, value)

        true, false = vocabulary.TRUE, vocabulary.FALSE
        retired = self._annotations.flagged([OWL + "deprecated"], true) | flags(_OF_ANYTHING, true)
        retired |= self._annotations.flagged([vocabulary.MESH + "active"], false)
        return retired | (self._is_term & (flags(_STATUSES, true) | flags(frozenset(["active"]), false)))

    def _by_status(self) -> Mask:
        retired = np.zeros(len(self._is_term), dtype=bool)
        about_terms = self._wording.predicates(lambda words: "status" in words and words & _STATUS_OF_TERMS)
        for predicate in {*vocabulary.STATUSES, *about_terms, *self._wording.predicates({"status"}.__eq__)}:
            certain = predicate in (*vocabulary.STATUSES, *about_terms)
            references = self._annotations.references(predicate)
            statuses = {value: words_of(local_name(value)) for value in {value for _, value in references}}
            for entity, value in references:
                if statuses[value] & _STATUSES and not statuses[value] & {"not", "non"}:
                    retired[entity] |= (
                        certain or self._is_term[entity] or bool(statuses[value] & _OF_ANYTHING)
                    )
        return retired

    def _succeeded(self) -> Mask:
        """A bridge that another replaced is still a bridge, so an unknown property retires only terms."""

        def subjects(*predicates: str) -> Mask:
            edges = self._triples.edges(*predicates)
            entities = self._entity_of[edges[edges[:, 0] != edges[:, 1], 0]]
            return np.isin(np.arange(len(self._is_term)), entities)

        # OBO's ontologies flag what they retire, and some name a successor ahead of that.
        flagging = OWL + "deprecated" in self._triples.predicates
        certain = [iri for iri in vocabulary.REPLACED_BY if not (flagging and iri.startswith(vocabulary.OBO))]
        unknown = [iri for iri in self._replacing if iri not in vocabulary.REPLACED_BY]
        return subjects(*certain) | (self._is_term & subjects(*unknown))

    def _by_type(self) -> Ints:
        """As with `owl:DeprecatedClass`."""
        members, types = self._triples.edges(TYPE).T
        bins = [term for term in np.unique(types).tolist() if any(map(_is_bin, self._wording.of(term)))]
        entities: Ints = self._entity_of[members[np.isin(types, bins)]]
        return entities[entities >= 0]

    def _in_bins(self, labelled: list[int]) -> Ints:
        """The classes such as `oboInOwl:ObsoleteClass` or "deprecated terms", and those below them."""
        edges, terms = self._triples.edges(RDFS + "subClassOf").astype(np.int64), self._triples.terms
        parents = np.unique(edges[:, 1])
        named = _with_marker(terms, parents.tolist())
        bins = [term for term in named if _is_bin(words_of(local_name(terms[term])))]
        bins += parents[np.isin(self._entity_of[parents], labelled)].tolist()
        if not bins:
            return edges[:0, 0]
        entities: Ints = self._entity_of[Hierarchy(len(terms), edges).below(np.array(bins))]
        return entities[entities >= 0]


def _with_marker(texts: list[str], places: list[int]) -> list[int]:
    """Those places whose text has a marker's letters. Most files have none, which one search shows."""
    whole = "\n".join(map(texts.__getitem__, places)).lower()
    present = [marker for marker in _MARKERS if marker in whole]
    return sorted({place for marker in present for place in places if marker in texts[place].lower()})


def _is_bin(words: Words) -> bool:
    return len(words) == 2 and bool(words & _OF_ANYTHING) and bool(words & _TERMS)
