"""The errors that users see. Each message is one line: the file, the cause and the way out."""


class TwinmapError(Exception):
    """Anything that stops a run for a reason that the user can act on."""


class InputError(TwinmapError):
    """A file or a setting is wrong."""


class BaseMatcherError(TwinmapError):
    """A base matcher is missing, crashed or passed its deadline."""
