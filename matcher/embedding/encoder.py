"""Pretrained text encoders. They download on first use and are then read from the cache alone."""

import logging
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from typing import Protocol, TypeVar

import numpy as np

from matcher.core.arrays import Floats, unit_rows
from matcher.core.machine import usable_cores
from matcher.errors import InputError

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/LaBSE"

_LONGEST = 48  # tokens
_TOKENS_PER_BATCH = 512

log = logging.getLogger(__name__)
Loaded = TypeVar("Loaded")


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Floats:
        """One vector of length one per text."""


@cache
def default_encoder(model: str) -> Encoder | None:
    """`ENGLISH` or `MULTILINGUAL`; None, said once, when it cannot be had."""
    try:
        return _QuantisedEncoder(model) if model == ENGLISH else _SentenceEncoder(model)
    except Exception as error:  # The hub's client raises the errors of several libraries.
        log.warning(
            "cannot get %s (%s); using vectors learned from the ontologies", model, type(error).__name__
        )
        return None


@cache
def named_encoder(model: str) -> Encoder:
    try:
        return _SentenceEncoder(model)
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"{model}: cannot load it ({cause}); name a sentence-transformers model or folder"
        ) from error


def _cache_first(load: Callable[[bool], Loaded], model: str) -> Loaded:
    try:
        return load(True)
    except OSError:
        log.info("downloading %s", model)
    except (MemoryError, RuntimeError):
        raise
    except Exception:  # Each parser has its own error for a file that is cut short.
        if os.path.isdir(model):
            raise
        log.warning("the cached %s is damaged; downloading it again", model)
        _download_again(model)
    return load(False)


def _download_again(model: str) -> None:
    from huggingface_hub import hf_hub_download, scan_cache_dir

    for repository in scan_cache_dir().repos:
        if model in (repository.repo_id, repository.repo_id.removeprefix("sentence-transformers/")):
            revision = repository.refs["main"]
            for file in revision.files:
                name = file.file_path.relative_to(revision.snapshot_path).as_posix()
                hf_hub_download(repository.repo_id, name, force_download=True)


class _QuantisedEncoder:
    """An int8 ONNX model: it starts in a tenth of a second, without torch."""

    def __init__(self, model: str) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Or it reports to its maker, from import on.
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Batches in parallel scale better than threads within one.

        def load(cached: bool) -> tuple[Tokenizer, onnxruntime.InferenceSession]:
            files = ("onnx/model_quantized.onnx", "tokenizer.json")
            network, tokenizer = (hf_hub_download(model, file, local_files_only=cached) for file in files)
            session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
            return Tokenizer.from_file(tokenizer), session

        self._tokenizer, self._session = _cache_first(load, model)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST)

    def encode(self, texts: Sequence[str]) -> Floats:
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]
        # Quantisation depends on a batch's other members, so batches must not depend on the order of texts.
        order = sorted(range(len(texts)), key=lambda text: (len(tokens[text]), tokens[text]))
        batches = []
        for length, members in groupby(order, key=lambda text: len(tokens[text])):
            group = np.array([tokens[text] for text in members])
            batches += np.array_split(group, 1 + len(group) * length // _TOKENS_PER_BATCH)
        with ThreadPoolExecutor(min(8, usable_cores())) as pool:
            return unit_rows(np.concatenate(list(pool.map(self._run, batches)))[np.argsort(order)])

    def _run(self, batch: np.ndarray) -> Floats:
        inputs = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": batch * 0}
        pooled: Floats = self._session.run(None, inputs)[0].mean(axis=1)
        return pooled


class _SentenceEncoder:
    """Any sentence-transformers model, on a GPU where there is one."""

    def __init__(self, model: str) -> None:
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar

        disable_progress_bar()  # type: ignore[no-untyped-call]
        self._model = _cache_first(lambda cached: SentenceTransformer(model, local_files_only=cached), model)
        self._model.max_seq_length = _LONGEST

    def encode(self, texts: Sequence[str]) -> Floats:
        return unit_rows(np.asarray(self._model.encode(list(texts), batch_size=64, show_progress_bar=False)))
