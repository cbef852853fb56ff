"""From the settings to the bases that they name. Each kind is imported only when it is chosen."""

from matcher.bases.protocol import Base
from matcher.settings.match import BASES, Settings


def open_bases(settings: Settings) -> list[Base]:
    """Give the named bases, then files, commands and URLs. It starts nothing, but reports what is missing.

    :param settings: The user's choices.
    """
    bases = [_named(name, settings) for name in BASES if name in settings.bases]
    if settings.base_alignments:
        from matcher.bases.file import file_bases

        bases += file_bases(list(dict.fromkeys(settings.base_alignments)))
    if settings.base_commands:
        from matcher.bases.command import CommandBase

        bases += (CommandBase(each, settings.base_timeout) for each in dict.fromkeys(settings.base_commands))
    if settings.base_urls:
        from matcher.bases.web import WebBase

        bases += (WebBase(each, settings.base_timeout) for each in dict.fromkeys(settings.base_urls))
    return bases or [_named("builtin", settings)]


def _named(name: str, settings: Settings) -> Base:
    if name == "builtin":
        from matcher.bases.builtin import BuiltinBase

        return BuiltinBase()
    from matcher.bases.java import AmlBase, LogMapBase

    return LogMapBase(settings) if name == "logmap" else AmlBase(settings)
