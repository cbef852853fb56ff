"""A circuit of threshold gates, in which a node that is on never goes off again.

Locality suits it: an axiom that matters to a signature matters to every larger one. Switching the seeds on
and following the wires therefore finds a module in time proportional to what it touches.
"""

from array import array
from collections.abc import Iterable
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from matcher.core.arrays import Ints, Mask

ALWAYS, NEVER = 0, 1


class Role(IntEnum):
    """Each term has one node per role. Punning keeps the last three apart."""

    DESCRIBED = 0
    """The module holds the term's declarations and annotations, or the structure of a blank node."""
    CLASS = 1
    PROPERTY = 2
    INDIVIDUAL = 3


class Wiring:
    """A circuit that is being built."""

    def __init__(self, terms: int) -> None:
        """Start with one node for each role of each term, and no wires.

        :param terms: How many terms there are.
        """
        self.first = [2 + role * terms for role in Role]
        """By role, the node of term 0; the other terms follow it."""
        self._needs = array("i", [1]) * (2 + len(Role) * terms)
        self._wires = array("q")

    def spare(self) -> int:
        """Add a node that is on once any wire to it is."""
        self._needs.append(1)
        return len(self._needs) - 1

    def gate(self, least: int, inputs: list[int]) -> int:
        """Give a node that is on once enough inputs are.

        :param least: How many are enough.
        :param inputs: Nodes.
        """
        least -= inputs.count(ALWAYS)
        inputs = [node for node in inputs if node > NEVER]
        if least <= 0:
            return ALWAYS
        if least > len(inputs):
            return NEVER
        if len(inputs) == 1:
            return inputs[0]
        gate = self.spare()
        self._needs[gate] = least
        for node in inputs:
            self._wires.extend((node, gate))
        return gate

    def any(self, *inputs: int) -> int:
        """Give a node that is on once one input is.

        :param inputs: Nodes.
        """
        return self.gate(1, list(inputs))

    def all(self, *inputs: int) -> int:
        """Give a node that is on once every input is.

        :param inputs: Nodes.
        """
        return self.gate(len(inputs), list(inputs))

    def join(self, start: int, end: int) -> None:
        """Add a wire.

        :param start: The node that it leaves.
        :param end: The node that it feeds.
        """
        self._wires.extend((start, end))

    def join_each(self, starts: ArrayLike, ends: ArrayLike) -> None:
        """Add many wires.

        :param starts: The nodes that they leave, or one for all.
        :param ends: The nodes that they feed, or one for all.
        """
        self._wires.frombytes(np.column_stack(np.broadcast_arrays(starts, ends)).astype(np.int64).tobytes())

    def finished(self) -> "Circuit":
        """Give the circuit. No wire may be added afterwards."""
        return Circuit(self._needs, np.array(self._wires).reshape(-1, 2))


class Circuit:
    """A finished circuit, which can be run any number of times."""

    def __init__(self, needs: "array[int]", wires: Ints) -> None:
        """Index the wires, and switch on what is always on.

        :param needs: How many of its inputs each node needs.
        :param wires: Rows of (start, end).
        """
        order = np.argsort(wires[:, 0], kind="stable")
        self._ends = wires[order, 1].data
        self._starts = np.append(0, np.cumsum(np.bincount(wires[:, 0], minlength=len(needs)))).data
        self._at_rest = needs
        self._spread(needs, [ALWAYS])

    def run(self, seeds: Iterable[int]) -> Mask:
        """Mark the nodes that are on once the seeds are.

        :param seeds: Nodes.
        """
        needs = self._at_rest[:]
        self._spread(needs, seeds)
        return np.frombuffer(needs, dtype=np.intc) <= 0

    def _spread(self, needs: "array[int]", seeds: Iterable[int]) -> None:
        starts, ends = self._starts, self._ends
        reached = list(seeds)
        while reached:
            node = reached.pop()
            needs[node] -= 1
            if not needs[node]:
                reached += ends[starts[node] : starts[node + 1]]
