"""Mediating ontologies: an entity that is found in one takes over its names there."""

import numpy as np

from matcher.arrays import join
from matcher.lexicon.equal import shared_names
from matcher.lexicon.identifiers import shared_identifiers
from matcher.lexicon.index import build_lexicon
from matcher.lexicon.names import Name, usable_names
from matcher.ontology.model import NameKind, Ontology
from matcher.pairs import Pairs
from matcher.selection.cardinality import rivals

_LEAST_ANCHOR = 0.3


class Mediation:
    def __init__(self, ontology: Ontology, names: list[Name], mediator: Ontology) -> None:
        self._theirs = usable_names(mediator)
        kinds = np.concatenate([ontology.kinds, mediator.kinds]).astype(np.int64)
        lexicon = build_lexicon(names, self._theirs, len(ontology), len(kinds), "")
        links = shared_identifiers(ontology, mediator)
        # An identifier outranks any name.
        found = Pairs.union(shared_names(lexicon, kinds).pairs(), links.with_score(2 * links.score))
        found = found.where((found.score >= _LEAST_ANCHOR) & (found.score > rivals(found)[0]))
        self.anchors = found.with_score(np.minimum(found.score, 1))
        """Each entity's one counterpart in the mediator."""

    def borrowed_names(self) -> list[Name]:
        exact = [name for name in self._theirs if name.kind <= NameKind.EXACT]
        anchor, place = join(self.anchors.target, np.array([name.entity for name in exact], dtype=np.int64))
        owners = self.anchors.source[anchor].tolist()
        return [
            exact[p]._replace(entity=o, kind=NameKind.RELATED)
            for o, p in zip(owners, place.tolist(), strict=True)
        ]


def mediated_pairs(source: Mediation, target: Mediation) -> Pairs:
    """The entities that have the same counterpart."""
    left, right = source.anchors, target.anchors
    first, second = join(left.target, right.target, limit=9)
    return Pairs.of(left.source[first], right.source[second], left.score[first] * right.score[second])
