"""What a cell or a column looks like: numbers, sounds, plain letters or prose.

No chart is consulted. ``pata`` may be sounds or spelling, so it is evidence of neither, but
``p a t a``, ``/pata/``, ``pʰata`` and ``P AA1 T`` can only be sounds.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence

from maxent.files.numbers import parse_number

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none"})
ARPABET_VOWEL = "(?:A[AEHOWY]|E[HRY]|I[HY]|O[WY]|U[HW])"
ARPABET_CONSONANT = "(?:[CDHSTZJ]H|NG|[BDFGKLMNPRSTVWYZ])"
VOWEL = re.compile("[aeiouyæøœɐ-ɒɔɘ-ɞɤɨɪɯɵɶʉʊʌʏɿʅᵻᵿ\u0329\u030d]", re.I)
CLEAR = 0.15  # The `soundness` of a column in which three words of ten can only be sounds.

_SAMPLE = 2000  # Arbitrary. Cells are taken evenly from the whole column.
_ARPABET = re.compile(rf"(?:(?:{ARPABET_VOWEL}[012]?|{ARPABET_CONSONANT})(?:[ .+]+|\Z))+", re.I)
_ENCLOSED = re.compile(r"/[^/]+/(?:[,;~ ]+/[^/]*/)*|\[[^\[\]]+\](?:[,;~ ]+\[[^\[\]]+\])*")
_IPA_ONLY = re.compile("[ðŋθβχæɐ-ʯʰ-ʸˀˈˌːˑ˞ˠ-˩ᵐᵑⁿ\u0329\u032a\u032f\u0361]")
_NOT_LATIN = re.compile("[α-ηι-φψωά-ί\u0400-\u1cff\u2e80-\U0003ffff]")
_MARKUP = re.compile(r"</[a-z]\w*>|<(?:br|p|div|img|audio|span)\b[^>]*>", re.I)
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")


def sample(cells: Sequence[str]) -> list[str]:
    """Take filled cells from all over a column."""
    taken = [str(cell) for cell in cells[:: 1 + len(cells) // _SAMPLE] if cell]
    return taken or [str(cell) for cell in cells if cell][:_SAMPLE]


def share(test: Callable[[str], object], cells: Sequence[str]) -> float:
    """Give the share of a column's filled cells that pass a test."""
    taken = sample(cells)
    return sum(bool(test(cell)) for cell in taken) / max(1, len(taken))


def letters(text: str) -> int:
    """Count letters, leaving out diacritics and modifiers such as ʰ and ː."""
    return sum(unicodedata.category(c) in ("Ll", "Lu", "Lo") for c in text)


def has_vowel(text: str) -> bool:
    return bool(VOWEL.search(unicodedata.normalize("NFD", text)))


def is_number(cell: str) -> bool:
    return parse_number(cell) is not None or parse_number(cell, ",") is not None


def holds_numbers(cells: Sequence[str]) -> bool:
    return (
        share(is_number, [cell for cell in sample(cells) if cell.casefold() not in MISSING]) > 0.6
    )


def is_arpabet(cell: str) -> bool:
    """Tell ``B L IH1 K``, ``B L`` or ``b.l.ih1.k``; but not ``b l``, which is also IPA."""
    return bool(_ARPABET.fullmatch(cell)) and (cell.isupper() or any(map(cell.count, "012")))


def is_spaced(cell: str) -> bool:
    """Tell segments with spaces between them from words with spaces between them."""
    sizes = list(filter(None, map(letters, cell.split())))
    return len(sizes) > 1 and 2 * sizes.count(1) >= len(sizes) and sum(sizes) < 2 * len(sizes)


def is_dotted(cell: str) -> bool:
    """Tell ``ts.a.m.u`` from ``tsa.mu``, and from ``a.wav``."""
    pieces = cell.replace("-", ".").split(".")
    spaced = " ".join(pieces)
    return " " not in cell and "." in cell and (is_spaced(spaced) or is_arpabet(spaced))


def is_sounds(cell: str) -> bool:
    """Tell whether a cell can be nothing but a transcription."""
    if is_arpabet(cell):
        return " " in cell or "." in cell or cell[-1] in "012"
    if _ENCLOSED.fullmatch(cell):
        return letters(cell) > 0
    marked = _IPA_ONLY.search(cell) or is_spaced(cell) or is_dotted(cell)
    return bool(marked) and not _NOT_LATIN.search(cell) and not is_prose(cell)


def is_prose(cell: str) -> bool:
    """Tell a sentence or a piece of a web page."""
    if "<" in cell and _MARKUP.search(cell):
        return True
    words = _LONG_WORD.findall(cell)
    opens = cell[:1].isupper() and cell[1:2].islower()
    is_long = len(words) >= (2 if words and ": " in cell else 3)
    return opens and is_long and cell.count(" ") >= len(words) - 1 and cell.count(" ") > 0


def soundness(cells: Sequence[str]) -> float:
    """Give the share of a column that is plainly transcription; spaces and slashes count double.

    The doubling ranks ``ɗ a k i`` above an orthography that has ``ɗaki``.
    """
    plain = share(lambda cell: is_spaced(cell) or (is_arpabet(cell) and " " in cell), cells)
    return (share(is_sounds, cells) + max(plain, share(_ENCLOSED.fullmatch, cells))) / 2


def could_transcribe(sounds: Sequence[str], spellings: Sequence[str]) -> bool:
    """Tell transcriptions of whole words from labels and parts, such as their onsets or shapes."""
    step = 1 + len(sounds) // _SAMPLE
    pairs = [pair for pair in zip(sounds[::step], spellings[::step], strict=True) if all(pair)]
    if not pairs:
        return any(sounds)
    said, spelled = zip(*pairs, strict=True)
    size = sum(len(cell.split()) if is_arpabet(cell) else letters(cell) for cell in said)
    symbols = [len(set("".join(cells).casefold()) - {" "}) for cells in (said, spelled)]
    is_varied = 2 * len(set(said)) > len(set(spelled)) and 2 * symbols[0] > min(symbols[1], 20)
    return is_varied and size > 0.55 * sum(map(letters, spelled))
