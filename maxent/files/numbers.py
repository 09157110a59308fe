"""Numbers as people and spreadsheets write them: ``−1,5``, ``1 046``, ``1,046.5``.

A column shows its own convention. ``1,046`` alone does not, and is refused rather than guessed.
"""

import math
import re
from collections.abc import Sequence

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none"})

_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_SPACED_THOUSANDS = re.compile(r"[+-]?\d{1,3}(?:[\s'’]\d{3})+(?:[.,]\d+)?")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?"),
}


def parse_number(text: str, decimal: str = ".") -> float | None:
    """Read a finite number whose decimal mark is ``decimal``, or return None."""
    text = text.strip().replace("−", "-").replace("–", "-")
    if not (decimal == "." and _NUMBER.fullmatch(text)):
        text = _plain(text, decimal)
        if not _NUMBER.fullmatch(text):
            return None
    return number if math.isfinite(number := float(text)) else None


def _plain(text: str, decimal: str) -> str:
    """Take out the thousands separators, and make the decimal mark a point."""
    if _SPACED_THOUSANDS.fullmatch(text):
        text = re.sub(r"[\s'’]", "", text)
    thousands = "," if decimal == "." else "."
    if thousands in text:
        if not _GROUPED[decimal].fullmatch(text):
            return ""
        text = text.replace(thousands, "")
    return text.replace(",", ".")


def decimal_mark(cells: Sequence[str], separator: str, *, counts: bool = False) -> str | None:
    """Find the decimal mark that the cells use; None if they read both ways and it matters.

    Among ``counts`` that are otherwise whole, ``1.200`` is as likely a thousand and more.
    """
    marked = [cell.replace("−", "-") for cell in cells if "," in cell or "." in cell]
    for cell in marked:
        readings = [mark for mark in ".," if parse_number(cell, mark) is not None]
        if len(readings) == 1:
            return readings[0]
    undecided = [cell for cell in marked if _EITHER.fullmatch(cell)]
    if not undecided:
        return "."
    if counts and any(cell.isdigit() for cell in cells):
        return None
    # Spreadsheets separate with semicolons exactly where the comma is the decimal mark.
    usual = "," if separator == ";" else "."
    return usual if all(usual in cell for cell in undecided) else None
