"""From terms to the probability of each of their candidates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from matcher.core.arrays import Ints, Mask, group_sum, numbered, pack, unpack
from matcher.core.pairs import Pairs
from matcher.embedding.encoder import Encoder
from matcher.embedding.vectors import Vectors
from matcher.lexicon.building import build_lexicon
from matcher.lexicon.names import Name, usable_names
from matcher.lexicon.words import readable
from matcher.lookup.catalogue import Catalogue, parent_links
from matcher.lookup.choice import Features, read_model
from matcher.lookup.retrieval import in_batches, nearest_nodes
from matcher.ontology.model import NameKind, Ontology
from matcher.suggestion.features import term_features
from matcher.suggestion.readings import readings

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_CANDIDATES = 15  # for each term and way of searching


@dataclass(frozen=True, eq=False)
class Suggester:
    """Looks terms up in one ontology. Its pairs are of a term's number and an entity."""

    ontology: Ontology
    wanted: Mask
    """The entities that may be suggested."""
    encoder: Encoder | None
    count: int = 0
    """The least number of candidates to look for."""

    def for_texts(self, terms: Sequence[str]) -> Pairs:
        """Score the candidates of terms as a sheet has them.

        :param terms: At least one.
        """
        ways = [
            (number, step, *way)
            for number, term in enumerate(terms)
            for step, way in enumerate(readings(term))
        ]
        reading, texts = numbered(way[2] for way in ways)
        names = [Name(number, NameKind.LABEL, "", readable(text)) for number, text in enumerate(texts)]
        # Mere punctuation is of no kind, and so has no candidates.
        found = self.for_names(names, np.array([~0 if any(map(str.isalnum, text)) else 0 for text in texts]))
        starts = np.searchsorted(found.source, np.arange(len(texts) + 1))
        keys, scores, left = [], [], np.ones(len(terms))
        for (term, _, _, trust), number in zip(ways, reading.tolist(), strict=True):
            own = slice(starts[number], starts[number + 1])
            keys.append(pack(np.full(own.stop - own.start, term), found.target[own]))
            scores.append(left[term] * trust * found.score[own])
            left[term] -= scores[-1].sum()
        distinct, key = np.unique(np.concatenate(keys), return_inverse=True)
        return Pairs(*unpack(distinct), group_sum(key, np.concatenate(scores), len(distinct)))

    def for_names(self, names: list[Name], kinds: Ints) -> Pairs:
        """Score the candidates of things with any number of names.

        :param names: Each under its thing's number. There is at least one.
        :param kinds: For each thing, the kinds of entity that it may be.
        """
        model = read_model(WEIGHTS_FILE)
        batches = self.evidence(names, kinds)
        return Pairs.union(
            *(pairs.with_score(model.probabilities(pairs.source, each)) for pairs, each in batches)
        )

    def evidence(self, names: list[Name], kinds: Ints) -> Iterator[tuple[Pairs, Features]]:
        """Find and measure the candidates, some things at a time.

        :param names: Each under its thing's number. There is at least one.
        :param kinds: For each thing, the kinds of entity that it may be.
        """
        ontology, offset = self.ontology, len(kinds)
        size = offset + len(ontology)
        lexicon = build_lexicon(names, usable_names(ontology), offset, size, "")
        catalogue = Catalogue(
            lexicon=lexicon,
            vectors=Vectors(lexicon, self.encoder, by_words=True),
            kinds=np.append(kinds, ontology.kinds),
            parents=parent_links(size, (ontology, offset)),
            definitions={entity + offset: text for entity, text in ontology.definitions.items()},
        )
        nodes = np.arange(size)
        asked = np.append(np.zeros(offset, dtype=bool), self.wanted)
        found = nearest_nodes(catalogue, nodes < offset, asked, max(self.count, _CANDIDATES))
        for pairs in in_batches(found):
            yield Pairs(pairs.source, pairs.target - offset, pairs.score), term_features(catalogue, pairs)
