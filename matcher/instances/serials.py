"""Values that two files share by chance: row numbers, and a number that is all there is of a record."""

import re

import numpy as np

from matcher.core.arrays import Ints, Mask
from matcher.instances.literals import Value

_NUMBERED = re.compile(r"(\D{0,20}?)(\d{1,9})")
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
    matches = [_NUMBERED.fullmatch(each.key) for each in values]
    number = np.array([int(match[2]) if match else -1 for match in matches], dtype=np.int64)[value]
    length = np.array([len(each.key) for each in values], dtype=np.int64)[value]
    is_serial = np.zeros(field.max(initial=0) + 1, dtype=bool)
    order = np.argsort(field, kind="stable")
    for facts in np.split(order, np.flatnonzero(np.diff(field[order])) + 1):
        if len(facts) >= _LEAST_ROWS and _count_up(number[facts]):
            stems = {match[1] for each in value[facts].tolist() if (match := matches[each])}
            is_serial[field[facts[0]]] = len(stems) == 1 and (
                stems != {""} or number[facts].min() not in _YEARS
            )
    marked: Mask = is_serial[field] | (number >= 0) & (np.bincount(node, length)[node] <= _TOO_LITTLE)
    return marked


def _count_up(numbers: Ints) -> bool:
    dense = numbers.min() >= 0 and len(numbers) >= _DENSE * (np.ptp(numbers) + 1)
    return bool(dense and len(np.unique(numbers)) == len(numbers))
