"""Keep arrays that are slow to work out in the user's cache folder. It is safe to delete."""

import hashlib
import io
import logging
import os
import sys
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
    """Load the arrays of this key, or else make and save them. A damaged file is made again.

    A file is a line with a checksum, and then an ``.npz`` archive, whose own checks miss much.
    """
    with suppress(OSError, RuntimeError):  # The second is for a user with no home folder.
        checksum, _, archive = (cache_folder() / key).read_bytes().partition(b"\n")
        if checksum == _checksum(key, archive):
            return _unpacked(archive)
    np.savez(packed := io.BytesIO(), **make())
    archive = packed.getvalue()
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with atomic_file(cache_folder() / key) as file:
            file.write(_checksum(key, archive) + b"\n" + archive)
    except (OSError, RuntimeError, InputError) as error:
        logger.warning(
            "what was learned cannot be saved (%s); set MAXENT_CACHE to another folder", error
        )
    return _unpacked(archive)


def _checksum(key: str, archive: bytes) -> bytes:
    return hashlib.sha256(key.encode() + archive).hexdigest().encode()


def _unpacked(archive: bytes) -> dict[str, Any]:
    with np.load(io.BytesIO(archive)) as arrays:
        return dict(arrays)
