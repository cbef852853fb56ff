"""`--new-only`: leaving out the mappings that the ontologies or the input alignments already state."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from matcher.core.arrays import Mask
from matcher.core.pairs import Pairs
from matcher.ontology.model import Ontology
from matcher.task.known import KnownMappings
from matcher.task.stages import Selection
from matcher.task.task import Task

ALREADY_STATED = "the ontologies or the input alignments already state it"

_IDENTIFIER = re.compile(r"(?:.*[/#])?(?:([^/#]*?)[_:])?([^/#_:]+)")
_WORD = re.compile(r"[a-z0-9]+")
_LEAST_TELLING = 5  # characters; so long an identifier is not met by chance in an entity that is mapped


def only_new(task: Task, selection: Selection, known: KnownMappings) -> Selection:
    """Move what is already stated to the rejected pairs.

    :param task: Its cross-references, equivalences and subclass links count as stated.
    :param selection: The mappings.
    :param known: Its true and related mappings count as stated.
    """
    given = Pairs.union(known.true, *known.related.values())

    def stated(pairs: Pairs, relation: str) -> Pairs:
        forward = _stated_by(task.source, task.target, pairs, subsumed=relation == "<")
        turned = pairs.swapped()
        backward = turned.where(_stated_by(task.target, task.source, turned, subsumed=relation == ">"))
        return pairs.where(pairs.within(given) | forward | pairs.within(backward.swapped()))

    by_relation = {"=": selection.mappings, **selection.related}
    old = Pairs.union(*(stated(pairs, relation) for relation, pairs in by_relation.items()))
    return replace(
        selection,
        mappings=selection.mappings.without(old),
        related={relation: pairs.without(old) for relation, pairs in selection.related.items()},
        rejected=selection.rejected | {ALREADY_STATED: old},
    )


def _stated_by(ontology: Ontology, other: Ontology, pairs: Pairs, *, subsumed: bool) -> Mask:
    """The pairs whose source refers to their target or, if `subsumed`, lies under a copy of it."""
    references = defaultdict(list)
    for entity, text in ontology.cross_references:
        references[entity].append(text)

    def is_stated(entity: int, iri: str) -> bool:
        if subsumed and ontology.index.get(iri) in ontology.hierarchy.ancestors(entity):
            return True
        return any(_refers_to(text, iri, ontology) for text in references.get(entity, ()))

    iris = (other.iris[entity] for entity in pairs.target.tolist())
    return np.array(list(map(is_stated, pairs.source.tolist(), iris)), dtype=bool)


def _refers_to(reference: str, iri: str, ontology: Ontology) -> bool:
    """Prefixes vary (`MSH:`, `MESH:`), so a long identifier counts under any of them."""
    prefix, _, local = reference.partition(":")
    if iri in (reference, ontology.header.prefixes.get(prefix, "") + local):
        return True
    ours, theirs = (_IDENTIFIER.fullmatch(text.lower()) for text in (reference, iri))
    if not ours or not theirs or ours[2] != theirs[2]:
        return False
    telling = len(ours[2].lstrip("0")) >= _LEAST_TELLING and ours[2][-1].isdigit()
    return telling or ours[1] in _WORD.findall(iri.lower())
