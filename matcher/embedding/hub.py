"""The files of the default models. Their content is pinned, because the shipped weights were fitted to it."""

import hashlib
import logging
from pathlib import Path
from typing import NamedTuple

_LONGEST_WAIT = 24 * 60 * 60  # seconds

log = logging.getLogger(__name__)


def limit_timeout() -> None:
    """Shorten a timeout of the Hub's client that is meant as "never", for it overflows the client's timer."""
    from huggingface_hub import constants

    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT)


class PinnedFile(NamedTuple):
    """One file of one commit of a model on the Hugging Face Hub."""

    model: str
    commit: str
    name: str
    size: int
    sha256: str

    def path(self, *, read_through: bool = True) -> Path:
        """Find the file in the Hub's cache, and download it if it is missing or damaged.

        The Hub's client is not even imported for a sound file, so no request is made.

        :param read_through: Whether to check the content as well as the size.
        """
        from huggingface_hub.constants import HF_HUB_CACHE

        repository = f"models--{self.model.replace('/', '--')}"
        cached = Path(HF_HUB_CACHE, repository, "snapshots", self.commit, self.name)
        if not cached.exists():
            log.info("downloading %s of %s", self.name, self.model)
        elif cached.stat().st_size == self.size and (not read_through or self._is_content_of(cached)):
            return cached
        else:
            log.warning("the cached %s of %s is damaged; downloading it again", self.name, self.model)
        return self._download(again=cached.exists())

    def _download(self, *, again: bool) -> Path:
        from huggingface_hub import hf_hub_download

        limit_timeout()
        path = Path(hf_hub_download(self.model, self.name, revision=self.commit, force_download=again))
        if not self._is_content_of(path):
            path.resolve().unlink()
            raise OSError(f"the downloaded {self.name} is not the file that was published")
        return path

    def _is_content_of(self, path: Path) -> bool:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
