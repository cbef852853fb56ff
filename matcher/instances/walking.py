"""Finding the nodes that describe a record, since one file often nests what the other has flat."""

from dataclasses import dataclass

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, expand, occurrences, pack, rank_in_group, unpack
from matcher.ontology.values import Statements

Path = tuple[int, ...]
"""Steps from a record. A step is twice its predicate's number, plus 1 if it goes against the arrow."""

_MOST_STEPS = 4
_MOST_FORWARD, _MOST_BACKWARD = 12, 2  # nodes that one predicate may lead to from one node
_MOST_NODES = 24  # that one record takes in at each distance
_THROUGH_A_PART, _THROUGH_A_RECORD, _BACKWARD = 0.85, 0.5, 0.7  # what a step leaves of the weight


@dataclass(frozen=True, eq=False)
class Reached:
    """One entry for each record and each node that describes it, itself included. Both are terms."""

    record: Ints
    node: Ints
    path: Ints
    """Positions in `paths`."""
    weight: Floats
    """1 for the record itself, and less the farther away the node is."""
    is_open: Mask
    """Whether the node's values describe the record, and not only its names."""
    paths: list[Path]


def walk(statements: Statements, is_record: Mask, is_named: Mask, main_type: Ints) -> Reached:
    """Walk outwards from every record, breadth first.

    The walk passes through blank nodes, nameless records, and records that nothing else points at. Any other
    entity ends it: that is a thing in its own right.

    :param statements: One ontology's.
    :param is_record: For each term, whether it is a record.
    :param is_named: For each term, whether it is an entity with a name.
    :param main_type: For each term, a type or -1. The walk ends at a record of the type that it began with.
    """
    origin, step, destination = _steps(statements, is_record)
    starts = np.searchsorted(origin, np.arange(len(is_record) + 1))
    pointers = np.bincount(statements.value, minlength=len(is_record))
    is_part, is_owned = statements.entity < 0, is_record & (pointers == 1)
    record = node = np.flatnonzero(is_record)
    path, weight, is_open = np.zeros_like(node), np.ones(len(node), np.float32), is_record[node]
    paths: list[Path] = [()]
    levels, seen = [(record, node, path, weight, is_open)], pack(record, node)
    for _ in range(_MOST_STEPS):
        record, node, path, weight = record[is_open], node[is_open], path[is_open], weight[is_open]
        came, taken = expand(starts[node], starts[node + 1] - starts[node])
        order = np.lexsort((pack(path[came], step[taken]), -weight[came]))
        came, taken = came[order], taken[order]
        keys, first = np.unique(pack(record[came], destination[taken]), return_index=True)
        first = np.sort(first[~np.isin(keys, seen, assume_unique=True)])
        first = first[rank_in_group(record[came[first]], weight[came[first]]) < _MOST_NODES]
        came, taken = came[first], taken[first]
        record, node, backward = record[came], destination[taken], step[taken] % 2 == 1
        fading = np.where(is_part[node], _THROUGH_A_PART, _THROUGH_A_RECORD) * np.where(
            backward, _BACKWARD, 1
        )
        weight = (weight[came] * fading).astype(np.float32)
        is_peer = is_record[node] & (main_type[node] == main_type[record])
        is_open = is_part[node] | ~is_peer & (is_record[node] & ~is_named[node] | is_owned[node] & ~backward)
        new, path = np.unique(pack(path[came], step[taken]), return_inverse=True)
        path += len(paths)
        paths += [(*paths[before], last) for before, last in np.column_stack(unpack(new)).tolist()]
        levels.append((record, node, path, weight, is_open))
        seen = np.concatenate([seen, pack(record, node)])
    record, node, path, weight, is_open = map(np.concatenate, zip(*levels, strict=True))
    return Reached(record, node, path, weight, is_open, paths)


def _steps(statements: Statements, is_record: Mask) -> tuple[Ints, Ints, Ints]:
    """The origin, step and destination of each link that a walk may take, sorted by origin."""
    is_node = (statements.entity >= 0) | (np.bincount(statements.subject, minlength=len(is_record)) > 0)
    links = is_node[statements.value]
    subject, predicate, value = (
        column[links] for column in (statements.subject, statements.predicate, statements.value)
    )
    forward = occurrences(pack(subject, predicate)) <= _MOST_FORWARD
    backward = occurrences(pack(value, predicate)) <= _MOST_BACKWARD
    backward &= is_record[subject] | (statements.entity[subject] < 0)
    origin = np.concatenate([subject[forward], value[backward]])
    step = np.concatenate([2 * predicate[forward], 2 * predicate[backward] + 1])
    order = np.argsort(origin, kind="stable")
    return origin[order], step[order], np.concatenate([value[forward], subject[backward]])[order]
