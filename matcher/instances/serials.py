"""Values that two files share by chance: row numbers, and a number that is all there is of a record."""

import re

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.instances.literals import Value
from matcher.ontology.serials import serial_labels

_NUMBERED = re.compile(r"\D{0,20}?(\d{1,9})")
_LEAST_ROWS = 3
_DENSE = 0.8  # The share of the numbers from the first to the last that a field of row numbers has.
_YEARS = range(1000, 2100)
_TOO_LITTLE = 4  # characters


def are_uninformative(node: Ints, field: Ints, value: Ints, values: list[Value]) -> Mask:
    """Mark the facts that must not make a mapping.

    :param node: Each fact's record.
    :param field: Its field.
    :param value: Its position in `values`.
    :param values: The values.
    """
    matches = map(_NUMBERED.fullmatch, (each.key for each in values))
    number = np.array([int(match[1]) if match else -1 for match in matches], dtype=np.int64)[value]
    length = np.array([len(each.key) for each in values], dtype=np.int64)[value]
    marked: Mask = (number >= 0) & (np.bincount(node, length)[node] <= _TOO_LITTLE)
    order = np.argsort(field, kind="stable")
    for facts in np.split(order, np.flatnonzero(np.diff(field[order])) + 1):
        if len(facts) >= _LEAST_ROWS and _count_up(number[facts]):
            keys = [values[each].key for each in value[facts].tolist()]
            are_years = keys[0].isdecimal() and number[facts].min() in _YEARS
            # `row 2` only identifies, but `Symphony no. 2` is a title.
            marked[facts] |= serial_labels(keys).all() and not are_years
    return marked


def _count_up(numbers: Ints) -> bool:
    dense = numbers.min() >= 0 and len(numbers) >= _DENSE * (np.ptp(numbers) + 1)
    return bool(dense and len(np.unique(numbers)) == len(numbers))
