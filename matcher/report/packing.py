"""Arrays as text for the page, several times smaller and quicker than JSON's numbers."""

import base64
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike


def packed(values: ArrayLike, integers: Literal["int8", "int16", "int32"] = "int32") -> tuple[str, str]:
    """Give the type and the bytes, row after row, as the page's `unpack` reads them.

    >>> packed([1, -1], "int16")
    ('int16', 'AQD//w==')

    :param values: They are rounded, and cut to the range of the type.
    :param integers: The type.
    """
    limits, little_endian = np.iinfo(integers), np.dtype(integers).newbyteorder("<")
    numbers = np.clip(np.round(np.asarray(values, dtype=np.float64)), limits.min, limits.max)
    return integers, base64.b64encode(numbers.astype(little_endian).tobytes()).decode()
