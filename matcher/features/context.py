"""What the text around two entities says: their relatives, domains, ranges and definitions."""

from itertools import chain

import numpy as np
from scipy import sparse

from matcher.core.arrays import (
    Floats,
    Ints,
    numbered,
    paired_dot,
    paired_sparse_dot,
    unit_rows,
    unit_sparse_rows,
)
from matcher.core.pairs import Pairs
from matcher.features.names import Features
from matcher.lexicon.words import tokens
from matcher.ontology.model import Kind
from matcher.task.graph import Graph
from matcher.task.task import Task

_DEFINITION_LENGTH = 300


def context_features(task: Task, pairs: Pairs, entities: Floats, graph: Graph) -> Features:
    """Each similarity is centred on its usual value, so that it is 0 where there is nothing to compare."""
    source, target = pairs.source, pairs.target + len(task.source)

    def likeness(links: sparse.csr_array, usual: float) -> Floats:
        linked = np.diff(links.indptr) > 0
        cosine = (
            paired_dot(
                unit_rows(links[linked] @ entities), *np.maximum(np.cumsum(linked) - 1, 0)[[source, target]]
            )
            if linked.any()
            else 0
        )
        return np.where(linked[source] & linked[target], cosine - np.float32(usual), np.float32(0))

    return {
        "all names": paired_dot(entities, source, target),
        "parents' names": likeness(graph.above, 0.5),
        "children's names": likeness(graph.above.T.tocsr(), 0.5),
        "concept": ((task.kinds[source] | task.kinds[target]) & int(Kind.CONCEPT) != 0).astype(np.float32),
        "domains": likeness(graph.domains, 0.5),
        "ranges": likeness(graph.ranges, 0.5),
        "property": (task.kinds[source] & task.kinds[target] & int(Kind.PROPERTY) != 0).astype(np.float32),
        "definitions": _definitions(task, source, target),
    }


def _definitions(task: Task, source: Ints, target: Ints) -> Floats:
    offset = len(task.source)
    texts = task.source.definitions | {
        entity + offset: text for entity, text in task.target.definitions.items()
    }
    defined = np.zeros(len(task.kinds), dtype=bool)
    defined[list(texts)] = True
    both = defined[source] & defined[target]
    similarity = np.zeros(len(source), dtype=np.float32)
    if both.any():
        nodes, rows = np.unique([source[both], target[both]], return_inverse=True)
        documents = [dict.fromkeys(tokens(texts[node][:_DEFINITION_LENGTH])) for node in nodes.tolist()]
        word, words = numbered(chain.from_iterable(documents))
        rarity = np.log((len(nodes) + 1) / np.bincount(word))
        starts = np.cumsum([0, *map(len, documents)])
        matrix = unit_sparse_rows(
            sparse.csr_array((rarity[word], word, starts), (len(nodes), len(words) + 1))
        )
        similarity[both] = paired_sparse_dot(matrix, *rows.reshape(2, -1)) - 0.15
    return similarity
