"""What may stand in a word's cell beside the word: markup, a number, a gloss, or its variants."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import partial

from maxent.reading.cells import (
    ENCLOSED,
    has_vowel,
    is_sounds,
    is_spaced,
    sample,
    share,
    without_markup,
)
from maxent.reading.evidence import FEW, MOST, NEARLY_ALL

# Each of these is taken out of the cell.
_BESIDE = {
    "markup": re.compile("(<[^<>]*>)"),
    "number": re.compile(r"^\(?(\d+[a-z]?)(?:\)|\.(?= )) *(?=\D)"),
    "gloss": re.compile(r"(?<=\S) +[‘'`\"“(]([^\W\d][^()]+)[’'\"”)]$"),
    "nasal_mark": re.compile("( ∼)(?= |$)"),  # CLDF and LingPy write ã ∼ for ã.
}
EXTRAS = (*_BESIDE, "variants", "commas")
_NASAL_MARK = re.compile("[\u0303ãẽĩõũỹ]ː? ∼(?= |$)")
_ONE_ENCLOSED = re.compile(r"/[^/]*/|\[[^\[\]]*\]")
_BETWEEN = re.compile(r"\s*[,;]\s+|\s+[~∼/]\s+")
_SIGNS = (",", ";", "~", "∼", "/ /", " / ", "] [")


def extras_in(
    cells: Sequence[str], *, variants: bool, commas: bool, spills: bool
) -> tuple[str, ...]:
    """Name the extras that a column has. Only in a dictionary do bare ``commas`` part variants.

    ``spills`` says that a later column may have some of the variants.
    """
    taken, found, text = sample(cells), [], "\n".join(cells)
    for name in ("markup", "number", "gloss"):
        marked = [match[1] for cell in taken if (match := _BESIDE[name].search(cell))]
        # In k a t ' a k ' and the like, the marks are part of the word.
        usual = NEARLY_ALL * sum(map(has_vowel, taken)) if name == "markup" else MOST * len(taken)
        if len(marked) > usual and share(is_sounds, marked) < FEW:
            found.append(name)
    if "∼" in text and any(_NASAL_MARK.search(one) and is_spaced(one) for one in text.split("\n")):
        found.append("nasal_mark")
        text = text.replace("∼", "")
    if variants and (spills or any(sign in text for sign in _SIGNS)):
        found += ["variants", "commas"][: 1 + commas]
    return tuple(found)


def without_extras(cells: Sequence[str], extras: Collection[str]) -> Sequence[str]:
    for name, pattern in _BESIDE.items():
        if name in extras:
            bare = without_markup if name == "markup" else partial(pattern.sub, "")
            cells = [" ".join(bare(cell).split()) for cell in cells]
    return cells


def variants_of(cell: str, *, commas: bool) -> list[str]:
    """Part ``/a/, /b/`` and ``a ~ b``; and with ``commas``, ``a, b`` too."""
    if not any(sign in cell for sign in _SIGNS):
        return [cell]
    if cell[0] not in "/[":
        variants = _BETWEEN.split(cell) if commas or "~" in cell else []
    elif _ONE_ENCLOSED.sub("", cell).strip(",;~∼ "):
        variants = []
    elif len(variants := _ONE_ENCLOSED.findall(cell)) == 1:
        variants = [cell[0] + part + cell[-1] for part in _BETWEEN.split(cell[1:-1])]
    return list(dict.fromkeys(one for one in variants if one.strip("/[] "))) or [cell]


def with_spilled(cells: Sequence[str], later: Sequence[Sequence[str]]) -> Sequence[str]:
    """Put back the variants that an unquoted comma sent to ``later`` columns with no heading."""
    for column in later:
        cells = [
            f"{cell}, {rest}" if ENCLOSED.fullmatch(rest) and ENCLOSED.fullmatch(cell) else cell
            for cell, rest in zip(cells, column, strict=True)
        ]
    return cells
