"""The folder that holds downloads for all stores."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """`ENTAILSTORE_CACHE`, or the user's cache directory."""
    return Path(os.environ.get("ENTAILSTORE_CACHE") or platformdirs.user_cache_path("entailstore"))
