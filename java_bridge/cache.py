"""Where twinmap keeps what outlasts a run."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """Give the folder that TWINMAP_CACHE names, or else the user's cache. It need not exist."""
    return Path(os.environ.get("TWINMAP_CACHE") or user_cache_path("twinmap")).expanduser().absolute()
