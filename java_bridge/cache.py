"""Where twinmap keeps what outlasts a run."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("TWINMAP_CACHE") or user_cache_path("twinmap")).expanduser().absolute()
