"""A user's pretrained vectors, in word2vec's text or binary format, or GloVe's."""

import codecs
import gzip
import hashlib
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np

from matcher.core.arrays import Floats
from matcher.core.files import local_path
from matcher.errors import InputError
from matcher.lexicon.words import tokens

_OPENING = 1 << 20  # bytes
_WAY_OUT = "give a file in word2vec's text or binary format"


class WordVectorFile:
    """A user's pretrained word vectors.

    Opening it reads only the first megabyte.

    :param path: word2vec's text or binary format, or GloVe's, perhaps gzipped.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._name = os.fspath(path := local_path(path))
        with self._reporting(), (gzip.open if self._name.endswith(".gz") else open)(path, "rb") as file:
            opening = file.read(_OPENING)
        if opening.startswith(b"\x80"):
            raise InputError(
                f"{self._name}: it is a pickled model, which can run code; export it with gensim's"
                " save_word2vec_format"
            )
        if opening.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise InputError(f"{self._name}: it starts with a byte order mark; save it as plain UTF-8")
        first, second, *_ = [line.split() for line in opening.split(b"\n", 2)[:2]] + [[]]
        self._headed = len(first) == 2 and all(field.isdigit() for field in first)
        if not self._headed and not _is_text_row(first):
            raise InputError(f"{self._name}: it does not start like a file of word vectors; {_WAY_OUT}")
        self._binary = self._headed and not _is_text_row(second)
        self.digest = hashlib.sha256(opening).hexdigest()[:16]

    def encode(self, texts: Sequence[str]) -> Floats:
        """Each word's vector, or zeros. A word that the file has only as `Café` is found as `cafe` too.

        :param texts: Single words.
        """
        vectors = self._vectors
        rows = np.array([vectors.key_to_index.get(text, self._folded.get(text, -1)) for text in texts])
        if not (rows >= 0).any():
            raise InputError(
                f"{self._name}: it has none of an ontology's words; give vectors in its language"
            )
        found: Floats = vectors.vectors[rows] * (rows >= 0)[:, None]
        if not np.isfinite(found).all():
            raise InputError(f"{self._name}: it holds values that are not numbers; {_WAY_OUT}")
        return found

    @cached_property
    def _vectors(self) -> Any:
        from gensim.models import KeyedVectors

        with self._reporting():
            return KeyedVectors.load_word2vec_format(
                os.path.abspath(self._name),  # gensim would fetch a name that looks like a URL.
                binary=self._binary,
                no_header=not self._headed,
                unicode_errors="replace",
            )

    @cached_property
    def _folded(self) -> dict[str, int]:
        folded: dict[str, int] = {}
        for word, row in self._vectors.key_to_index.items():
            if word and word.isalpha() and not (word.isascii() and word.islower()):
                folded.setdefault("".join(tokens(word)), row)
        return folded

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, ValueError, MemoryError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or str(error)[:100]
            raise InputError(f"{self._name}: cannot read it ({cause}); {_WAY_OUT}") from error


def _is_text_row(fields: list[bytes]) -> bool:
    try:
        return bool([float(field) for field in fields[1:]])
    except ValueError:
        return False
