"""The entities that the user wants mapped. The others stay in the task as context."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import compress
from operator import or_

import numpy as np

from matcher.core.arrays import Mask
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.ontology.hierarchy import Hierarchy
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.namespaces import having_prefix, prefix_of
from matcher.settings.match import Settings
from matcher.task.class_names import ClassFinder

_PREFIXES_SHOWN = 6
_KINDS = {
    "classes": Kind.CLASS,
    "properties": Kind.PROPERTY,
    "object-properties": Kind.OBJECT_PROPERTY,
    "data-properties": Kind.DATA_PROPERTY,
    "individuals": Kind.INDIVIDUAL,
}


@dataclass(frozen=True, eq=False)
class Scope:
    """Which entities of each side may be mapped."""

    source: Mask
    target: Mask

    @property
    def nodes(self) -> Mask:
        """Both sides, in the task's one numbering."""
        return np.concatenate([self.source, self.target])

    @property
    def is_whole(self) -> bool:
        """Whether nothing is left out."""
        return bool(self.source.all() and self.target.all())

    def holds(self, pairs: Pairs) -> Mask:
        """Which pairs have both their entities in the scope.

        :param pairs: Any pairs of the task.
        """
        return np.asarray(self.source[pairs.source] & self.target[pairs.target])

    def with_context(self, pairs: Pairs, namesakes: Pairs) -> Pairs:
        """Keep the pairs outside the scope as rivals, except against a pair inside it that shares a name.

        An imported twin must not take the partner of the very term that the user asks about.

        :param pairs: Candidates, in the scope or not.
        :param namesakes: The pairs that share a label or an exact synonym.
        """
        wanted = namesakes.where(self.holds(namesakes))
        return pairs.where(self.holds(pairs) | ~pairs.touching(wanted))


def wanted_kinds(settings: Settings) -> Kind:
    """Give the kinds of entity to output.

    :param settings: Its `entities` names them.
    """
    return reduce(or_, (_KINDS[name] for name in settings.entities))


def chosen_entities(ontology: Ontology, prefixes: Sequence[str], branches: Sequence[str], side: str) -> Mask:
    """Mark the entities that have one of the prefixes and lie in one of the branches.

    >>> from matcher import load
    >>> museum = load("examples/museum.ttl")
    >>> bool(chosen_entities(museum, (), (), "source").all())
    True

    :param ontology: One side.
    :param prefixes: CURIE prefixes or namespaces. None means any.
    :param branches: Classes, by IRI, CURIE or label. None means any.
    :param side: `source` or `target`, for messages.
    :raises InputError: If a prefix or a class is not in the ontology, or nothing is left.
    """
    chosen = np.ones(len(ontology), dtype=bool)
    if prefixes:
        chosen &= np.any([_prefixed(ontology, prefix, side) for prefix in prefixes], axis=0)
    if branches:
        chosen &= _under(ontology, branches, side)
    if (prefixes or branches) and not (chosen & ~ontology.deprecated).any():
        raise InputError(
            f"{ontology.name}: no live entity is within {side}_prefix and {side}_branch; widen them"
        )
    return chosen


def _prefixed(ontology: Ontology, prefix: str, side: str) -> Mask:
    if (found := having_prefix(ontology, prefix)).any():
        return found
    commonest = Counter(compress(ontology.namespaces, ~ontology.deprecated)).most_common(_PREFIXES_SHOWN)
    listed = ", ".join(f"{prefix_of(ontology, space)} ({count:,})" for space, count in commonest)
    raise InputError(
        f"{side}_prefix: no entity of {ontology.name} has {prefix!r}; its commonest are {listed}"
    )


def _under(ontology: Ontology, branches: Sequence[str], side: str) -> Mask:
    """The classes themselves, their subclasses and narrower concepts, and the individuals of all those."""
    finder = ClassFinder(ontology)
    try:
        roots = np.array([finder.find(branch.strip()) for branch in branches], dtype=np.int64)
    except ValueError as error:
        raise InputError(f"{side}_branch: {error}") from error
    edges = np.concatenate([ontology.parents, ontology.broader, ontology.types])
    return Hierarchy(len(ontology), edges).below(roots)
