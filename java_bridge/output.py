"""What a Java matcher returns."""

from typing import NamedTuple

Row = tuple[str, str, str, float]
"""Two IRIs, a relation (`=`, `<` or `>`) and a confidence."""


class Output(NamedTuple):
    anchors: list[Row]
    candidates: list[Row]
    mappings: list[Row]
