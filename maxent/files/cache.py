"""Keep arrays that are slow to work out in the user's cache folder. It is safe to delete."""

import logging
import os
import sys
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from maxent.errors import InputError
from maxent.files.text import atomic_file

logger = logging.getLogger(__name__)


def cache_folder() -> Path:
    if chosen := os.environ.get("MAXENT_CACHE"):
        return Path(chosen)
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    given = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    return Path(given or Path.home() / usual) / "maxent"


def kept(key: str, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Load the arrays of this key, or else make and save them. A damaged file is made again."""
    path = cache_folder() / f"{key}.npz"
    with (
        suppress(OSError, ValueError, EOFError, zipfile.BadZipFile),
        path.open("rb") as stream,
        np.load(stream) as saved,
    ):
        return dict(saved)
    arrays: dict[str, Any] = {name: np.asarray(value) for name, value in make().items()}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_file(path) as file:
            np.savez(file, **arrays)
    except (OSError, InputError):
        logger.warning(
            "what was learned cannot be saved in %s; set MAXENT_CACHE to another folder",
            path.parent,
        )
    return arrays
