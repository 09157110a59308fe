"""Give a user's columns back as they came: numbers as numbers, and ``007`` as text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from maxent.files.numbers import MISSING
from maxent.files.workbook import Typed

NUMBER_FORMAT = "%.10g"
# 1e-04 is a number, but 1e4 may be a code.
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+(?:[eE]\d\d?)?|(?:\.\d+)?[eE][+-]\d\d?)?")


class WrittenNumber(float):
    """A number that text files show as its ``text``, such as ``0.50``, and others as a number."""

    text: str


def values_of(cells: Sequence[str], separator: str, *, as_written: bool = True) -> Any:
    """Convert a workbook's typed cells, or a text file's column if it has nothing but numbers.

    Unless ``as_written``, 0.50 is a plain float; but the codes 2.1 and 2.10 always stay apart.
    """
    import numpy as np

    values: Sequence[object]
    if Typed in map(type, cells):
        values = [_kept(c.value, c) if isinstance(c, Typed) else c or None for c in cells]
    else:
        known: dict[str, object] = {}
        for cell in cells:
            if cell in known:
                continue
            text = cell.replace(",", ".") if separator == ";" and "." not in cell else cell
            if cell.casefold() in MISSING:
                known[cell] = cell or None
            elif not _PLAIN_NUMBER.fullmatch(text) or (separator == ";" and "." in cell):
                return cells
            else:
                is_whole = text.removeprefix("-").isdigit() and text != "-0"
                known[cell] = _kept(int(text) if is_whole else float(text), cell)
        if not any(isinstance(value, int | float) for value in known.values()):
            return cells
        if len(set(known.values())) < len(known):  # Codes, such as 2.1 and 2.10.
            return cells
        values = list(map(known.__getitem__, cells))
    kinds = set(map(type, values))
    if WrittenNumber in kinds and not as_written and len(set(values)) == len(set(cells)):
        kinds = kinds - {WrittenNumber} | {float}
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
