"""Which properties carry names: the well-known ones, the user's, and those that show themselves to."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from matcher.ontology import vocabulary
from matcher.ontology.model import NameKind, Reading, local_name
from matcher.ontology.triples import Terms, Triples, text_of
from matcher.ontology.vocabulary import BUILT_IN, OWL, RDFS, SKOS, TYPE
from matcher.ontology.wording import Wording, Words


class NameProperty(NamedTuple):
    """How the values of one property are read."""

    kind: NameKind | None
    """What they are to an entity that has a label. None means that they are not used then."""
    stands_in: bool = False
    """Whether they are the labels of an entity that has none, or only a code."""
    language: str = ""
    """That of its untagged values, where the property's name tells it."""


_SECOND_LABEL, _LAST_RESORT = NameProperty(NameKind.EXACT, True), NameProperty(None, True)
_KNOWN = {
    iri: reading
    for reading, iris in {
        NameProperty(NameKind.LABEL): vocabulary.LABELS,
        _SECOND_LABEL: vocabulary.SECOND_LABELS,
        NameProperty(NameKind.EXACT): vocabulary.EXACT_SYNONYMS,
        NameProperty(NameKind.RELATED): vocabulary.RELATED_SYNONYMS,
        NameProperty(NameKind.BROAD): vocabulary.BROAD_SYNONYMS,
        NameProperty(NameKind.NARROW): vocabulary.NARROW_SYNONYMS,
    }.items()
    for iri in iris
}
_SYNONYM_PARENTS = frozenset((*vocabulary.LABELS, *vocabulary.SECOND_LABELS, *vocabulary.EXACT_SYNONYMS))


def _words(text: str) -> Words:
    return frozenset(text.split())


_NAMES = _words(
    "name names label labels appellation nom libelle libellé nombre etiqueta nome etichetta rótulo naam"
    " bezeichnung benennung vorzugsbezeichnung vorzugsbenennung namn navn nazwa název название 名称 名前"
)
_TITLES = _words("title titre titel titulo título titolo term terms terme término termine designation")
_SYNONYMS = _words(
    "synonym synonyms syn alias aliases aka eponym synonyme sinonimo sinónimo synoniem"
    " altlabel altname alternatename"
)
_LOOSE = _words(
    "abbreviation abbreviations abbrev abbr acronym acronyms initialism nickname"
)  # Many things share these.
_PREFERRED = _words(
    "preferred pref primary main official full long display canonical standard legal formal scientific"
    " systematic recommended approved accepted authoritative authorized authorised editor fully specified"
    " description string text préféré prefere preferido preferito"
)
_OTHER = _words(
    "alternative alternate alt other additional secondary variant common vernacular trivial popular short"
    " local native entry exact equivalent british american us gb uk list non"
)
_SCOPES = {
    NameKind.BROAD: _words("broad"),
    NameKind.NARROW: _words("narrow"),
    NameKind.RELATED: _LOOSE | _words("unofficial informal hidden former old previous historical legacy"),
}
_ABOUT_NAMES = _words("type source id code status count scope category note of for date author not")
_LANGUAGES = {
    word: names.split()[0]
    for names in (
        *("en english", "de german", "fr french", "es spanish", "it italian", "pt portuguese", "nl dutch"),
        *("la latin", "ru russian", "zh chinese", "ja japanese", "ar arabic", "pl polish", "sv swedish"),
    )
    for word in names.split()
}
_QUALIFIERS = _PREFERRED.union(_OTHER, _LANGUAGES, *_SCOPES.values())
_GLUED = {first + last: (first, last) for first in _QUALIFIERS for last in ("name", "label", "term", "title")}
_CLASS_TYPES = (OWL + "Class", RDFS + "Class", SKOS + "Concept")

_NAME_LIKE = re.compile(r"(?!\w+://|(?:true|false)$)(?=.*[^\W\d_]).{1,200}")
_SAMPLE = 200  # values
_MOST = 0.7
"""The share of a property's values that have to look like names, be distinct, or repeat a label."""
_LEAST_ECHOES = 3
_MOST_LABELS_EACH = 3


def name_properties(triples: Triples, wording: Wording, reading: Reading) -> dict[str, NameProperty]:
    """Find the predicates that carry names.

    :param triples: The ontology's.
    :param wording: What it calls its predicates and types.
    :param reading: The properties that the user named, which overrule all else.
    """
    found = dict(_Finder(triples, wording).properties())
    for child, parent in triples.edges(RDFS + "subPropertyOf").tolist():
        iri = triples.terms[child]
        inherits = triples.terms[parent] in _SYNONYM_PARENTS and not iri.startswith(BUILT_IN)
        if inherits and found.get(iri, _LAST_RESORT) == _LAST_RESORT:
            found[iri] = _SECOND_LABEL if iri in found else NameProperty(NameKind.EXACT)
    found |= _KNOWN
    found |= dict.fromkeys(meant_by(reading.synonyms, triples), NameProperty(NameKind.EXACT))
    found |= dict.fromkeys(meant_by(reading.labels, triples), NameProperty(NameKind.LABEL))
    return {iri: found[iri] for iri in sorted(found) if iri in triples.predicates}


def meant_by(names: Sequence[str], triples: Triples) -> list[str]:
    """List the predicates that a user means.

    :param names: Full IRIs, or CURIEs or bare names, which match the end of an IRI in any namespace.
    :param triples: The ontology's.
    """
    short = [name for name in names if "/" not in name]
    endings = {form for name in short for form in (name.rpartition(":")[2], name.replace(":", "_"))}
    return [iri for iri in triples.predicates if iri in names or (endings and local_name(iri) in endings)]


def _naming_part(words: Words) -> Words:
    """The words with `shortname` taken apart, and without those that say whose name it is or who uses it."""
    words = frozenset(part for word in words for part in _GLUED.get(word, (word,)))
    # As in `preferredNameForTheWork` and "IEDB alternative term".
    of_a_type = "for" in words and words & _NAMES and words & {"preferred", "variant"}
    of_a_group = words & {"term", "label"} and "alternative" in words
    if (of_a_type or of_a_group) and not words & _ABOUT_NAMES - {"for"}:
        return words & (_NAMES | {"term", "preferred", "variant", "alternative"} | _LANGUAGES.keys())
    return words


def _by_words(words: Words) -> NameProperty | None:
    """How to read a property of this name, if all its words are about naming."""
    words = _naming_part(words)
    if words & _SYNONYMS:
        if words & _ABOUT_NAMES:
            return None
    elif not words & (_NAMES | _TITLES | _LOOSE) or not words <= _NAMES | _TITLES | _QUALIFIERS:
        return None
    language = min((_LANGUAGES[word] for word in words if word in _LANGUAGES), default="")
    for kind, scope in _SCOPES.items():
        if words & scope or (kind == NameKind.RELATED and "related" in words):
            return NameProperty(kind, language=language)
    if words <= _TITLES:  # People have titles too, and loans have terms.
        return _LAST_RESORT
    return NameProperty(NameKind.EXACT, not words & (_SYNONYMS | _OTHER - {"us", "gb"}), language)


class _Finder:
    """It judges the predicates that are not well known."""

    def __init__(self, triples: Triples, wording: Wording) -> None:
        self._triples, self._wording = triples, wording

    def properties(self) -> Iterator[tuple[str, NameProperty]]:
        echoing = self._echoing()
        for iri, wordings in self._wording.own.items():
            if iri in _KNOWN or iri in vocabulary.NOT_NAMES:
                continue
            by_words = next(filter(None, map(_by_words, wordings)), None)
            if not by_words and iri not in echoing and not any(words & _NAMES for words in wordings):
                continue
            edges = self._triples.edges(iri)
            if by_words and self._leads_to_name_nodes(edges):
                yield iri, by_words._replace(kind=by_words.kind or NameKind.EXACT)
            elif not self._has_name_values(edges):
                continue
            elif iri in echoing and _are_distinct(edges):
                yield iri, by_words if by_words and by_words.kind else NameProperty(NameKind.EXACT)
            elif by_words and self._bears_out(by_words, edges):
                yield iri, by_words
            elif _are_distinct(edges) and self._names_its_subjects(wordings, edges):
                yield iri, _LAST_RESORT

    def _echoing(self) -> set[str]:
        """The predicates among whose values most of their subjects find their own label."""
        triples = self._triples
        labels = triples.edges(*vocabulary.LABELS).astype(np.int64)
        is_label, is_own = np.zeros((2, len(triples.terms)), dtype=bool)
        is_label[labels[:, 1]] = is_own[[triples.predicates[iri] for iri in self._wording.own]] = True
        rows = triples.rows[is_own[triples.rows[:, 1]] & is_label[triples.rows[:, 2]]].astype(np.int64)
        keys = np.array([len(triples.terms), 1])
        echoes = np.bincount(rows[np.isin(rows[:, ::2] @ keys, labels @ keys), 1]) if len(rows) else rows
        frequent = {triples.terms[term]: echoes[term] for term in np.flatnonzero(echoes >= _LEAST_ECHOES)}
        return {iri for iri, n in frequent.items() if n >= _MOST * len(np.unique(triples.edges(iri)[:, 0]))}

    def _sample(self, edges: Terms) -> list[str]:
        values = sorted(map(self._triples.terms.__getitem__, edges[:, 1].tolist()))
        return values[:: 1 + len(values) // _SAMPLE]

    def _has_name_values(self, edges: Terms) -> bool:
        sample = self._sample(edges)
        fitting = sum(term[0] == '"' and bool(_NAME_LIKE.fullmatch(text_of(term))) for term in sample)
        return fitting >= _MOST * len(sample)

    def _leads_to_name_nodes(self, edges: Terms) -> bool:
        """Whether the values are nodes that only carry a name, and not things like the subjects."""
        triples = self._triples
        if not np.isin(edges[:, 1], triples.rows[:, 0]).any() or not _are_distinct(edges):
            return False
        typing = triples.edges(TYPE)
        of_subjects, of_values = (typing[np.isin(typing[:, 0], ends), 1] for ends in edges.T)
        shared = {triples.terms[term] for term in np.intersect1d(of_subjects, of_values).tolist()}
        things = np.concatenate([edges[:, 0], triples.typed(*_CLASS_TYPES)])
        return shared <= {OWL + "NamedIndividual"} and not np.isin(edges[:, 1], things).any()

    def _bears_out(self, reading: NameProperty, edges: Terms) -> bool:
        """A label is no long list, as of a club's players, and a title that many share is a rank."""
        if reading == _LAST_RESORT:
            return _are_distinct(edges)
        languages = {term.rpartition('"')[2] for term in self._sample(edges)}
        most = _MOST_LABELS_EACH * len(languages) * len(np.unique(edges[:, 0]))
        return not reading.stands_in or len(edges) <= most

    def _names_its_subjects(self, wordings: list[Words], edges: Terms) -> bool:
        """Whether it is like `countryName` of a country or of a class, and not of an address."""
        typing = self._triples.edges(TYPE)
        types = typing[np.isin(typing[:, 0], edges[:, 0]), 1]
        fitting = 0
        for term, count in zip(*np.unique(types, return_counts=True), strict=True):
            of_type = _NAMES.union(_QUALIFIERS, *self._wording.of(term))
            is_class = self._triples.terms[term] in _CLASS_TYPES
            fitting += count * any(
                words & _NAMES and (words <= of_type or (is_class and not words & _ABOUT_NAMES))
                for words in wordings
            )
        return fitting >= _MOST * len(np.unique(edges[:, 0]))


def _are_distinct(edges: Terms) -> bool:
    return len(np.unique(edges[:, 1])) >= _MOST * len(edges)
