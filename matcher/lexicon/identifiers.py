"""Entities that share an identifier: an IRI, or a cross-reference to each other or to a third thing."""

import re

import numpy as np

from matcher.core.arrays import Ints, Mask, join, numbered, occurrences
from matcher.core.pairs import Pairs
from matcher.lexicon.registries import are_apart, identifier_key
from matcher.ontology.model import Ontology
from matcher.ontology.vocabulary import EQUIVALENCES

_MOST_PAIRS_PER_IDENTIFIER = 9
_CITATION = re.compile(
    r"(pmid|pubmed|pmc|pmcid|medline|doi|isbn|issn|arxiv|orcid|url|www|ftp|wikipedia|goc)(-1[03])?\s*[:._ \d]"
    r"|10\.\d{4,}/|https?://(?!purl\.obolibrary\.org/obo/|identifiers\.org/(?!pubmed|doi|isbn))",
    re.IGNORECASE,
)


def linked_pairs(source: Ontology, target: Ontology, kinds: Ints, *, through_a_third: bool = False) -> Pairs:
    """Find the pairs of one kind that share an identifier, scored as `shared_identifiers` does.

    :param source: The first ontology.
    :param target: The second.
    :param kinds: Each node's kinds.
    :param through_a_third: As for `shared_identifiers`.
    """
    links = shared_identifiers(source, target, through_a_third=through_a_third)
    return links.where(kinds[links.source] & kinds[links.target + len(source)] != 0)


def shared_identifiers(source: Ontology, target: Ontology, *, through_a_third: bool = False) -> Pairs:
    """Find the pairs with one IRI, or of which one refers to the other. One of several such scores below 1.

    :param source: The first ontology.
    :param target: The second.
    :param through_a_third: Find instead the pairs that both refer to a third thing, which is no citation.
    """
    same = Pairs.of() if through_a_third else same_iris(source, target)
    if not source.cross_references and not target.cross_references:
        return same
    (left, left_names), (right, right_names) = _identifiers(source), _identifiers(target)
    keys, _ = numbered(list(map(identifier_key, left_names + right_names)))
    first, second = join(keys[: len(left)], keys[len(left) :], _MOST_PAIRS_PER_IDENTIFIER)
    own = (first < len(source)).astype(int) + (second < len(target))
    if through_a_third:
        chosen = np.flatnonzero(own == 0)
        chosen = chosen[_name_things(source, (first[chosen] - len(source)).tolist())]
    else:
        chosen = np.flatnonzero(own == 1)
    spellings = zip(first[chosen].tolist(), second[chosen].tolist(), strict=True)
    chosen = chosen[np.array([not are_apart(left_names[a], right_names[b]) for a, b in spellings], bool)]
    strength = 1 / np.sqrt(occurrences(keys[first]))
    return Pairs.union(Pairs.of(left[first[chosen]], right[second[chosen]], strength[chosen]), same)


def _name_things(ontology: Ontology, rows: list[int]) -> Mask:
    """Which cross-references name a thing, and not a publication, a person or a web page about it."""
    terms = ontology.triples.terms
    equivalents = {terms[value] for value in ontology.triples.edges(*EQUIVALENCES)[:, 1].tolist()}
    texts = (ontology.cross_references[row][1] for row in rows)
    return np.array([text in equivalents or not _CITATION.match(text) for text in texts], dtype=bool)


def same_iris(source: Ontology, target: Ontology) -> Pairs:
    """Find the entities that both ontologies have.

    :param source: The first ontology.
    :param target: The second.
    """
    shared = set(source.iris).intersection(target.iris)
    return Pairs.of([source.index[iri] for iri in shared], [target.index[iri] for iri in shared])


def _identifiers(ontology: Ontology) -> tuple[Ints, list[str]]:
    """Each entity with its IRI, then with each of its cross-references."""
    rows = [*enumerate(ontology.iris), *ontology.cross_references]
    return np.array([entity for entity, _ in rows], dtype=np.int64), [text for _, text in rows]
