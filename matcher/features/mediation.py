"""Mediating ontologies: two entities that are the same thing in a third ontology."""

import numpy as np

from matcher.core.arrays import join
from matcher.core.assignment import rivals
from matcher.core.pairs import Pairs
from matcher.lexicon.building import build_lexicon
from matcher.lexicon.equal import shared_names
from matcher.lexicon.identifiers import shared_identifiers
from matcher.lexicon.names import Name, usable_names
from matcher.ontology.model import Ontology
from matcher.task.task import Task

_LEAST_ANCHOR = 0.3
_MOST_PAIRS_PER_COUNTERPART = 9


def mediated_pairs(task: Task) -> Pairs:
    """Find the pairs with one counterpart in a background ontology.

    The score is the product of the two sides' links: up to 1 by names, and 2 by cross-references.

    :param task: Its `background` holds the mediators.
    """
    found = []
    for mediator in task.background:
        theirs = usable_names(mediator)
        left, right = (
            _counterparts(side, names, mediator, theirs)
            for side, names in zip((task.source, task.target), task.names, strict=True)
        )
        first, second = join(left.target, right.target, _MOST_PAIRS_PER_COUNTERPART)
        found.append(
            Pairs.of(left.source[first], right.source[second], left.score[first] * right.score[second])
        )
    pairs = Pairs.union(*found)
    return pairs.where(task.source.kinds[pairs.source] & task.target.kinds[pairs.target] != 0)


def _counterparts(ontology: Ontology, names: list[Name], mediator: Ontology, theirs: list[Name]) -> Pairs:
    """Each entity's one counterpart in the mediator, where it is clear."""
    kinds = np.concatenate([ontology.kinds, mediator.kinds]).astype(np.int64)
    lexicon = build_lexicon(names, theirs, len(ontology), len(kinds), "")
    links = shared_identifiers(ontology, mediator)
    found = Pairs.union(shared_names(lexicon, kinds).pairs, links.with_score(2**0.5 * links.score))
    return found.where((found.score >= _LEAST_ANCHOR) & (found.score > rivals(found)[0]))
