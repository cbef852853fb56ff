"""A class cannot be equivalent to two classes of which one subsumes the other."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, occurrences
from matcher.core.pairs import Pairs
from matcher.ontology.taxonomy import Taxonomy
from matcher.task.task import Task


def without_subsumed(task: Task, pairs: Pairs) -> Pairs:
    """Drop each pair for which a better one maps one of its entities above or below the other.

    :param task: The two ontologies and the settings.
    :param pairs: Scored pairs of the task's entities.
    """
    source, target = task.taxonomies
    beaten = _beaten(pairs.source, pairs.target, pairs.score, target)
    return pairs.where(~(beaten | _beaten(pairs.target, pairs.source, pairs.score, source)))


def _beaten(shared: Ints, partners: Ints, scores: Floats, taxonomy: Taxonomy) -> Mask:
    contested = np.flatnonzero(occurrences(shared) > 1)
    rows = contested[np.lexsort((scores[contested], shared[contested]))]
    bounds = np.flatnonzero(np.diff(shared[rows], prepend=-1, append=-1)).tolist()
    leaders, values = taxonomy.leader[partners[rows]].tolist(), scores[rows].tolist()
    rivals: list[float] = []
    for start, end in pairwise(bounds):
        best = _best_relatives(dict(zip(leaders[start:end], values[start:end], strict=True)), taxonomy)
        rivals += map(best.__getitem__, leaders[start:end])
    beaten = np.zeros(len(shared), dtype=bool)
    beaten[rows] = np.array(rivals) > scores[rows]
    return beaten


def _best_relatives(scores: dict[int, float], taxonomy: Taxonomy) -> dict[int, float]:
    """For each scored entity, the best score among the entities strictly above or below it."""
    links = _links_between(list(scores), taxonomy)
    above: defaultdict[int, float] = defaultdict(float)
    below: defaultdict[int, float] = defaultdict(float)
    for _, child, parent in links:
        above[child] = max(above[child], above[parent], scores.get(parent, 0))
    for _, child, parent in reversed(links):
        below[parent] = max(below[parent], below[child], scores.get(child, 0))
    return {entity: max(above[entity], below[entity]) for entity in scores}


def _links_between(entities: list[int], taxonomy: Taxonomy) -> list[tuple[int, int, int]]:
    """Rows of (depth, child, parent), from the top down, that stay no higher than the highest entity."""
    depth = taxonomy.depth
    top = depth[entities].min()
    seen, links = set(entities), []
    while entities:
        child = entities.pop()
        for parent in taxonomy.strict.parents(child):
            if depth[parent] >= top:
                links.append((int(depth[child]), child, parent))
                if parent not in seen:
                    seen.add(parent)
                    entities.append(parent)
    return sorted(links)
