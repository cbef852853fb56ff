"""A class as a network's input: alone, or with the classes on a way up to the root."""

from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Floats, Ints
from matcher.ontology.model import Kind
from matcher.ontology.taxonomy import Taxonomy
from matcher.paper.embedding import Embedding
from matcher.task.task import Task

LONGEST_PATH = 40
SIDES = (0, 1)


@dataclass(frozen=True, eq=False)
class Inputs:
    """An embedding, and the way in which a network is given a class."""

    embedding: Embedding
    kind: str
    lengths: tuple[int, ...]
    """The length of a source path and of a target path; 1 for class input."""

    @property
    def steps(self) -> tuple[int, ...]:
        """How many vectors a network gets from each side."""
        return steps_of(self.kind, self.lengths)

    def paths(self, task: Task, side: int, classes: Ints, random: np.random.Generator) -> Ints:
        """A random path for each class, in the embedding's numbering; -1 pads a short one.

        :param task: The two ontologies and the settings.
        :param side: 0 for the source, 1 for the target.
        :param classes: Entities of that side.
        :param random: The source of every random choice.
        """
        paths = classes[:, None]
        if self.lengths[side] > 1:
            paths = _climbed(task.taxonomies[side], classes, self.lengths[side], random)
        return np.where(paths >= 0, paths + self.embedding.offsets[(task.source, task.target)[side]], -1)

    def vectors(self, paths: Ints) -> Floats:
        """Give the network's input: paths by steps by the embedding's width.

        :param paths: What `paths` gave.
        """
        vectors = self.embedding.of(paths)
        if self.kind == "path-average":
            vectors = vectors.sum(axis=1, keepdims=True)
            vectors /= np.count_nonzero(paths >= 0, axis=1)[:, None, None]
        return vectors


def steps_of(kind: str, lengths: tuple[int, ...]) -> tuple[int, ...]:
    """How many vectors a network gets from each side.

    :param kind: `class`, `path-average` or `path-concatenation`.
    :param lengths: Of a source path and of a target path.
    """
    return lengths if kind == "path-concatenation" else (1, 1)


def path_lengths(tasks: list[Task], kind: str) -> tuple[int, ...]:
    """Give the length of the longest source path and target path, up to `LONGEST_PATH`.

    :param tasks: The tasks that share one model.
    :param kind: `class`, `path-average` or `path-concatenation`.
    """
    if kind == "class":
        return 1, 1
    return tuple(min(LONGEST_PATH, max(_longest(task, side) for task in tasks)) for side in SIDES)


def _longest(task: Task, side: int) -> int:
    classes = (task.source, task.target)[side].having(Kind.CLASS)
    return int(task.taxonomies[side].depth[classes].max(initial=0)) + 1


def _climbed(taxonomy: Taxonomy, classes: Ints, length: int, random: np.random.Generator) -> Ints:
    paths = np.full((len(classes), length), -1)
    paths[:, 0] = classes
    up, rows, current = taxonomy.strict.up, np.arange(len(classes)), taxonomy.leader[classes]
    for step in range(1, length):
        going = up.indptr[current] < up.indptr[current + 1]
        rows, current = rows[going], current[going]
        current = up.indices[random.integers(up.indptr[current], up.indptr[current + 1])]
        paths[rows, step] = current
    return paths
