"""Hunspell dictionaries, which know the inflected forms that a lexicon lacks."""

import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from maxent.errors import InputError, Location


def names_hunspell(given: object) -> bool:
    return isinstance(given, str | PathLike) and Path(given).suffix == ".dic"


def load_hunspell(path: str | PathLike[str]) -> Callable[[str], bool]:
    """Give a test of whether a spelling is a word, with a capital or without."""
    path, where = Path(path), Location(str(path))
    if not (path.is_file() and path.with_suffix(".aff").is_file()):
        raise InputError(
            f"a Hunspell dictionary is two files; put {path.name} and {path.stem}.aff together",
            where,
        )
    try:
        from spylls.hunspell import Dictionary
    except ImportError:
        raise InputError(
            'to read a Hunspell dictionary, run pip install "maxent-phonotactics[hunspell]"', where
        ) from None
    try:
        with warnings.catch_warnings(action="ignore"):  # It leaves its files open.
            dictionary = Dictionary.from_files(str(path.resolve().with_suffix("")))
    except Exception as error:  # It has no error of its own.
        raise InputError(f"cannot be read as a Hunspell dictionary: {error}", where) from None
    # Hunspell takes a word of the lower case with a capital too.
    return lambda text: bool(dictionary.lookup(text.capitalize()))
