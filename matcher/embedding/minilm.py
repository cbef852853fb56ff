"""The English encoder: all-MiniLM-L6-v2 (Reimers and Gurevych, 2019), as published in 8 bits."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from matcher.core.arrays import Floats, Ints
from matcher.embedding.hub import PinnedFile
from matcher.embedding.runtime import MOST_TOKENS, encode_in_batches, open_network

NAME = "Xenova/all-MiniLM-L6-v2"

_file = partial(PinnedFile, NAME, "751bff37182d3f1213fa05d7196b954e230abad9")
_NETWORK = _file(
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
_TOKENIZER = _file(
    "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)


class MiniLm:
    """It starts in a tenth of a second."""

    def __init__(self) -> None:
        from tokenizers import Tokenizer

        self._session = open_network(_NETWORK.path())
        self._tokenizer = Tokenizer.from_file(str(_TOKENIZER.path()))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def encode(self, texts: Sequence[str]) -> Floats:
        """One vector of length one per text.

        :param texts: At least one.
        """
        return encode_in_batches([self._tokenizer.encode(text).ids for text in texts], self._run)

    def _run(self, batch: Ints) -> Floats:
        inputs = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": batch * 0}
        pooled: Floats = self._session.run(None, inputs)[0].mean(axis=1)
        return pooled
