"""The choices of the published method."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class PaperSettings:
    """The defaults are the paper's best configuration."""
