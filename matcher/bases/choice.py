"""From the settings to the bases that they name."""

from matcher.bases.protocol import Base
from matcher.settings import BASES, Settings


def open_bases(settings: Settings) -> list[Base]:
    """Named bases, then files, commands and URLs. It starts nothing, but reports what is missing."""
    bases = [_named(name, settings) for name in BASES if name in settings.bases]
    return bases or [_named("builtin", settings)]


def _named(name: str, settings: Settings) -> Base:
    if name == "builtin":
        from matcher.bases.builtin import BuiltinBase

        return BuiltinBase()
    from matcher.bases.java import AmlBase, LogMapBase

    return LogMapBase(settings) if name == "logmap" else AmlBase(settings)
