"""A sentence-transformers model that the user names. It runs on a GPU where there is one."""

import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from matcher.core.arrays import Floats, unit_rows
from matcher.core.machine import usable_cores
from matcher.core.parallel import slices
from matcher.core.progress import with_progress
from matcher.core.torch_threads import torch_threads
from matcher.embedding.hub import limit_timeout
from matcher.embedding.runtime import MOST_TOKENS

_BATCH = 64
_TEXTS_PER_STEP = 1024  # of the progress bar

log = logging.getLogger(__name__)


class NamedEncoder:
    """No code is loaded from the model's folder or repository."""

    def __init__(self, model: str) -> None:
        """Load the model from its folder or the Hub's cache, or else download it.

        :param model: A folder, or a name on the Hugging Face Hub.
        """
        self._model = _load(model, local_files_only=True) if os.path.isdir(model) else _from_hub(model)
        self._model.max_seq_length = MOST_TOKENS

    def encode(self, texts: Sequence[str]) -> Floats:
        """One vector of length one per text.

        :param texts: At least one.
        """
        steps = slices(len(texts), _TEXTS_PER_STEP)
        with torch_threads(usable_cores()):
            parts = [
                self._model.encode(list(texts[step]), batch_size=_BATCH, show_progress_bar=False)
                for step in with_progress(steps, "encoding names", len(steps))
            ]
        return unit_rows(np.concatenate(parts))


def _from_hub(model: str) -> Any:
    """A cached model is loaded from its folder, since by name the Hub's client would make requests."""
    from huggingface_hub import scan_cache_dir
    from huggingface_hub.errors import CacheNotFound

    limit_timeout()
    with suppress(CacheNotFound):
        for repository in scan_cache_dir().repos:
            named = repository.repo_id in (model, f"sentence-transformers/{model}")
            if named and (revision := repository.refs.get("main")):
                try:
                    return _load(str(revision.snapshot_path), local_files_only=True)
                except (MemoryError, ImportError):
                    raise
                except Exception:  # Each parser has its own error for a file that is missing or cut short.
                    log.warning("the cached %s is damaged; downloading it again", model)
                    _download_again(repository.repo_id, revision)
    log.info("downloading %s", model)
    return _load(model, local_files_only=False)


def _load(model: str, *, local_files_only: bool) -> Any:
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()  # type: ignore[no-untyped-call]
    return SentenceTransformer(model, local_files_only=local_files_only, trust_remote_code=False)


def _download_again(model: str, revision: Any) -> None:
    from huggingface_hub import hf_hub_download

    for file in revision.files:
        name = file.file_path.relative_to(revision.snapshot_path).as_posix()
        hf_hub_download(model, name, force_download=True)
