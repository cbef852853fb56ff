"""Encoding with LaBSE. Its layers are converted once and cached, and a piece's vector is read when needed."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from java_bridge.cache import cache_folder
from matcher.core.arrays import Floats, Ints, numbered
from matcher.core.files import replacing
from matcher.embedding.labse import files
from matcher.embedding.labse.word_pieces import tokenise
from matcher.embedding.runtime import encode_in_batches, open_network
from matcher.errors import InputError

_CONVERTED = "labse-2"  # The number changes with the network.
_SAMPLE_SHAPE = 64, 6  # texts by tokens

log = logging.getLogger(__name__)


class Labse:
    """It agrees with the published model to a cosine of 0.999, and needs no torch."""

    def __init__(self) -> None:
        self._vocabulary = files.VOCABULARY.path()
        self._bert = files.BERT.path(read_through=False)
        self._session = open_network(_cached_network() or _converted_network())

    def encode(self, texts: Sequence[str]) -> Floats:
        """One vector of length one per text.

        :param texts: At least one.
        """
        place, distinct = numbered(texts)
        return encode_in_batches(tokenise(distinct, self._vocabulary), self._run)[place]

    def _run(self, batch: Ints) -> Floats:
        vectors: Floats = self._session.run(None, {"pieces": _piece_vectors(self._bert, batch)})[0]
        return vectors


def _piece_vectors(bert: Path, tokens: Ints) -> Floats:
    used, place = np.unique(tokens.ravel(), return_inverse=True)
    with safe_open(bert, "numpy") as tensors:
        table = tensors.get_slice(files.PIECE_VECTORS)
        rows: Floats = np.concatenate([table[row : row + 1] for row in used.tolist()])
    return rows[place.reshape(tokens.shape)]


def _cached_network() -> Path | None:
    """A converted network has its digest in its name, so a damaged one is passed over."""
    for path in cache_folder().glob(f"{_CONVERTED}-*.onnx"):
        with suppress(OSError), path.open("rb") as file:
            if path.stem.endswith(hashlib.file_digest(file, "sha256").hexdigest()):
                return path
    return None


def _converted_network() -> bytes:
    from matcher.embedding.labse.network import quantised_network

    log.info("converting %s to 8 bits, once", files.NAME)
    bert = files.BERT.path()
    with safe_open(bert, "numpy") as tensors:
        names = set(tensors.keys()) - {files.PIECE_VECTORS}
        weights = {name: tensors.get_tensor(name) for name in names} | load_file(files.HEAD.path())
        pieces = tensors.get_slice(files.PIECE_VECTORS).get_shape()[0]
    sample = np.linspace(files.END, pieces - 1, np.prod(_SAMPLE_SHAPE), dtype=np.int64).reshape(_SAMPLE_SHAPE)
    sample[:, 0], sample[:, -1] = files.START, files.END
    network = quantised_network(weights, _piece_vectors(bert, sample))
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with replacing(cache_folder() / f"{_CONVERTED}-{hashlib.sha256(network).hexdigest()}.onnx") as file:
            file.write(network)
    except (OSError, InputError):
        log.warning("cannot write to %s, so each run converts again; set TWINMAP_CACHE", cache_folder())
    return network
