"""Give a user's columns back as they came: numbers as numbers, and ``007`` as text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from maxent.files.cells import MISSING
from maxent.files.workbook import Typed

NUMBER_FORMAT = "%.10g"
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+(?:[eE][+-]?[0-9]{1,2})?)?")


class WrittenNumber(float):
    """A number that text files show as its ``text``, such as ``0.50``, and others as a number."""

    text: str


def values_of(cells: Sequence[str], separator: str) -> Any:
    """Convert a workbook's typed cells, or a text file's column if it has nothing but numbers."""
    import numpy as np

    values: Sequence[object]
    if any(type(cell) is Typed for cell in cells):
        values = [_kept(c.value, c) if isinstance(c, Typed) else c or None for c in cells]
    else:
        known: dict[str, object] = {}
        for cell in dict.fromkeys(cells):
            text = cell.replace(",", ".") if separator == ";" and "." not in cell else cell
            if cell.casefold() in MISSING:
                known[cell] = cell or None
            elif not _PLAIN_NUMBER.fullmatch(text) or (separator == ";" and "." in cell):
                return cells
            else:
                known[cell] = _kept(float(text) if "." in text or text == "-0" else int(text), cell)
        if not any(isinstance(value, int | float) for value in known.values()):
            return cells
        if len(set(known.values())) < len(known):  # Codes, such as 2.1 and 2.10.
            return cells
        values = list(map(known.__getitem__, cells))
    kinds = set(map(type, values))
    if kinds == {int}:
        return np.array(values)
    is_exact = all(abs(value) < 1e10 for value in values if isinstance(value, int))
    if float in kinds and kinds <= {int, float, type(None)} and is_exact:
        return np.array(values, float)
    return np.array(values, object)


def _kept(value: object, text: str) -> object:
    if not isinstance(value, float) or NUMBER_FORMAT % (value + 0.0) == text:
        return value
    written = WrittenNumber(value)
    written.text = text
    return written
