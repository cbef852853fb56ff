"""Mappings that a new release has overtaken: one of their terms is retired, or gone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from matcher.alignment.correspondence import Correspondence
from matcher.ontology.model import Ontology, namespace
from matcher.ontology.namespaces import imported
from matcher.ontology.syntaxes.obo_ids import Identifiers
from matcher.ontology.triples import text_of
from matcher.ontology.vocabulary import OBO_IN_OWL

_LONGEST_CHAIN = 20  # of replacements, which may form a circle
_DENIALS = ("!=", "%", "?")


class OutdatedMapping(NamedTuple):
    """A mapping, and one of its terms that is no longer in use."""

    mapping: Correspondence
    term: str
    """The term's IRI."""
    status: str
    """`retired` if its ontology still lists it, and `vanished` if not."""
    replacements: tuple[str, ...]
    """The IRIs that the ontology says to use instead, followed through to terms that are still in use."""


def outdated_mappings(
    mappings: Iterable[Correspondence], source: Ontology, target: Ontology
) -> list[OutdatedMapping]:
    """List each retired or vanished term of each mapping. A denial needs no upkeep, and is passed over.

    :param mappings: Whichever ontology each names first.
    :param source: One ontology.
    :param target: The other.
    """
    releases = _Release(source), _Release(target)
    terms = [(cell, iri) for cell in mappings if cell.relation not in _DENIALS for iri in cell[:2] if iri]
    found = []
    for cell, iri in terms:
        # An imported copy may lag behind, so the ontology that makes a term has the say.
        homes = [each for each in releases if namespace(iri) in each.own_namespaces]
        listing = [each for each in homes or releases if iri in each.ontology.index]
        if listing and all(each.has_retired(iri) for each in listing):
            found.append(OutdatedMapping(cell, iri, "retired", listing[0].successors(iri)))
        elif homes and not listing:
            successors = tuple(successor for each in homes for successor in each.successors(iri))
            found.append(OutdatedMapping(cell, iri, "vanished", successors))
    return found


class _Release:
    """What one ontology says of the terms that it has given up."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology

    @cached_property
    def own_namespaces(self) -> set[str]:
        return set(compress(self.ontology.namespaces, ~imported(self.ontology)))

    def has_retired(self, iri: str) -> bool:
        return bool(self.ontology.deprecated[self.ontology.index[iri]])

    def successors(self, iri: str) -> tuple[str, ...]:
        found = self._replaced_by.get(iri, ())
        for _ in range(_LONGEST_CHAIN):
            found = tuple(dict.fromkeys(new for old in found for new in self._replaced_by.get(old, (old,))))
        return found

    @cached_property
    def _replaced_by(self) -> dict[str, tuple[str, ...]]:
        """The stated successors. A term that was merged into another is one of its `alt_id`s."""
        ontology, triples = self.ontology, self.ontology.triples
        iris = Identifiers("", triples.prefixes)
        merged: defaultdict[str, list[str]] = defaultdict(list)
        for survivor, identifier in triples.edges(OBO_IN_OWL + "hasAlternativeId").tolist():
            old = iris[text_of(triples.terms[identifier])]
            if old not in ontology.index or self.has_retired(old):
                merged[old].append(triples.terms[survivor])
        stated = {ontology.iris[entity]: successors for entity, successors in ontology.replaced_by.items()}
        return {old: tuple(sorted(survivors)) for old, survivors in merged.items()} | stated
