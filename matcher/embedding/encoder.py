"""Pretrained text encoders. They download on first use and are then read from the cache alone."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Protocol

from matcher.core.arrays import Floats
from matcher.embedding import minilm
from matcher.embedding.labse import files as labse_files
from matcher.embedding.named import NamedEncoder
from matcher.errors import InputError

ENGLISH = minilm.NAME
MULTILINGUAL = labse_files.NAME

log = logging.getLogger(__name__)


class Encoder(Protocol):
    """Turns texts into vectors that are near if the texts mean the same."""

    def encode(self, texts: Sequence[str]) -> Floats:
        """One vector of length one per text.

        :param texts: At least one.
        """


@cache
def default_encoder(model: str) -> Encoder | None:
    """Load a default model; None, said once, when it cannot be had.

    :param model: `ENGLISH` or `MULTILINGUAL`.
    """
    try:
        if model == ENGLISH:
            return minilm.MiniLm()
        from matcher.embedding.labse.encoder import Labse

        return Labse()
    except MemoryError:
        raise
    except Exception as error:  # The hub's client raises the errors of several libraries.
        log.warning(
            "cannot get %s (%s); using vectors learned from the ontologies", model, type(error).__name__
        )
        return None


@cache
def named_encoder(model: str) -> Encoder:
    """Load the model that a user asks for.

    :param model: A sentence-transformers model's name or folder.
    """
    try:
        return NamedEncoder(model)
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"{model}: cannot load it ({cause}); name a sentence-transformers model or folder"
        ) from error
