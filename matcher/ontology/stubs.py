"""The entities that an ontology holds only in order to point at another's."""

from collections import Counter

import numpy as np

from matcher.core.arrays import Mask, numbered
from matcher.ontology.model import NameKind, Ontology


def stubs(ontology: Ontology, other: Ontology) -> Mask:
    """Mark the borrowed entities that would only take the place of the ontology's own.

    A borrowed entity is one outside the ontology's main namespace. It is a stub if it is stated to equal one
    of the ontology's own; or if it is the other's, and is either undescribed here or labelled like one of the
    ontology's own. Any other is a copy, and shows that its original needs no partner.

    :param ontology: The one whose entities are marked.
    :param other: The one that it is matched with.
    """
    marked = np.zeros(len(ontology), dtype=bool)
    pointed_at = [(e, ontology.index[iri]) for e, iri in ontology.cross_references if iri in ontology.index]
    spaces, their_spaces = ontology.namespaces, other.namespaces
    described, their_described = _described(ontology), _described(other)
    home, their_home = _main(spaces, described), _main(their_spaces, their_described)
    own = np.array([space == home for space in spaces])
    theirs = ~own & np.array([space == their_home for space in spaces])
    for entity in np.flatnonzero(~own & ~described).tolist():
        iri = ontology.iris[entity]
        marked[entity] = theirs[entity] or (iri in other.index and their_described[other.index[iri]])
    for entity, equal in pointed_at:
        if own[entity] and not own[equal] and not ontology.deprecated[entity]:
            marked[equal] |= theirs[equal] or not described[equal] or ontology.iris[equal] in other.index
    if theirs.any():
        names = ontology.names
        rows = np.flatnonzero((names.kind == NameKind.LABEL) & ~ontology.deprecated[names.entity])
        entities = names.entity[rows]
        texts = (names.text[row].casefold() for row in rows.tolist())
        labels, _ = numbered(zip(ontology.kinds[entities].tolist(), texts, strict=True))
        marked[entities[theirs[entities] & np.isin(labels, labels[own[entities]])]] = True
    return marked & ~ontology.deprecated


def _described(ontology: Ontology) -> Mask:
    """Those with a name, or with a parent that is not just their equal."""
    up = ontology.hierarchy.up
    children = (up > up.T).nonzero()[0]
    subjects = (ontology.names.entity, children, ontology.broader[:, 0], ontology.domains[:, 0])
    return np.bincount(np.concatenate([*subjects, ontology.types[:, 0]]), minlength=len(ontology)) > 0


def _main(spaces: list[str], described: Mask) -> str:
    """The namespace with the most described entities or, among equals, with the most entities."""
    everything = Counter(spaces)
    counts = Counter(space for space, flag in zip(spaces, described.tolist(), strict=True) if flag)
    return max(everything, key=lambda space: (counts[space], everything[space]), default="")
