"""What a Java matcher returns."""

from typing import NamedTuple

Row = tuple[str, str, str, float]
"""Two IRIs, a relation (`=`, `<` or `>`) and a confidence."""


class Output(NamedTuple):
    """A matcher's surest rows, all that it considered, and its final answer."""

    anchors: list[Row]
    candidates: list[Row]
    mappings: list[Row]
