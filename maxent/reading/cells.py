"""What a cell or a column looks like: numbers, sounds, plain letters or prose.

No chart is consulted. ``pata`` may be sounds or spelling, so it is evidence of neither, but
``p a t a``, ``/pata/``, ``pʰata`` and ``P AA1 T`` can only be sounds.
"""

import html
import re
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache

from maxent.files.numbers import MISSING, parse_number
from maxent.files.tables import Table
from maxent.reading.evidence import ENOUGH, HALF, LONG_LIST, MOST

ARPABET_VOWEL = "(?:A[AEHOWY]|E[HRY]|I[HY]|O[WY]|U[HW])"
ARPABET_CONSONANT = "(?:[CDHSTZJ]H|NG|[BDFGKLMNPRSTVWYZ])"
VOWEL = re.compile("[aeiouyæøœɐ-ɒɔɘ-ɞɤɨɪɯɵɶʉʊʌʏɿʅᵻᵿ\u0329\u030d]", re.I)

_ARPABET = re.compile(rf"(?:(?:{ARPABET_VOWEL}[012]?|{ARPABET_CONSONANT})(?:[ .+]+|\Z))+", re.I)
ENCLOSED = re.compile(r"/[^/]+/(?:[,;~ ]+/[^/]*/)*|\[[^\[\]]+\](?:[,;~ ]+\[[^\[\]]+\])*")
IPA_ONLY = re.compile("[ðŋθβχæɐ-ʯʰ-ʸˀˈˌːˑ˞ˠ-˩ᵐᵑⁿ\u0329\u032a\u032f\u0361]")
_NOT_LATIN = re.compile("[α-ηι-φψωά-ί\u0400-\u1cff\u2e80-\U0003ffff]")
_MARKUP = re.compile(r"</[a-z]\w*>|<(?:br|p|div|img|audio|span)\b[^>]*>", re.I)
_INLINE_TAG = re.compile(r"</?(?:[biu]|em|strong|span|font|mark|su[bp]|big|small)\b[^<>]*>", re.I)
RECORDING = re.compile(r"(?:[^<>]*[/\\])?([^/\\<>]+)\.(?:wav|mp3|ogg|m4a|flac|aiff?|opus)", re.I)
_CODED = re.compile(
    r"[A-Za-z][ .]?[@{}&§°\\]|[@{}§°][ .]?[A-Za-z]|[a-z] ?[A-Z]|[A-Z] ?[A-Z] ?[a-z]"
)
_NAME = re.compile("(?:[ -]?[A-Z][a-z]+){2,}(?<=[a-z]{3})")  # McDonald, New York.
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")


def sampled_rows(columns: Sequence[Sequence[str]]) -> Sequence[int]:
    """Index at most `LONG_LIST` rows, chosen by their text, so that their order cannot matter."""
    if not columns or len(columns[0]) <= LONG_LIST:
        return range(len(columns[0]) if columns else 0)
    texts = columns[0] if len(columns) == 1 else map("\t".join, zip(*columns, strict=True))
    return _lowest_hashes("\0".join(texts), len(columns[0]))


@lru_cache(2)  # Several detectors sample the same column.
def _lowest_hashes(joined: str, size: int) -> tuple[int, ...]:
    import numpy as np

    encoded = joined.encode(errors="replace").split(b"\0")
    keys = np.fromiter(map(zlib.crc32, encoded), np.uint32, size)
    ordered = np.sort(keys)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    rows = np.flatnonzero(keys <= distinct[:LONG_LIST][-1])
    return tuple(np.sort(rows[np.unique(keys[rows], return_index=True)[1]]).tolist())


def sampled(table: Table) -> Table:
    return table.take(sampled_rows(table.columns))


def sample(cells: Sequence[str]) -> list[str]:
    """Take a column's filled cells, or some of them if it is long."""
    texts = list(filter(None, cells))
    try:
        return [str(texts[row]) for row in sampled_rows([texts])]
    except TypeError:  # A DataFrame's cells may be numbers.
        return sample(list(map(str, texts)))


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
    return share(is_number, [one for one in sample(cells) if one.casefold() not in MISSING]) > MOST


def is_arpabet(cell: str) -> bool:
    """Tell ``B L IH1 K``, ``B L`` or ``b.l.ih1.k``; but not ``b l``, which is also IPA."""
    return bool(_ARPABET.fullmatch(cell)) and (cell.isupper() or any(map(cell.count, "012")))


def is_spaced(cell: str) -> bool:
    """Tell segments with spaces between them from words with spaces between them."""
    sizes = list(filter(None, map(letters, cell.split())))
    return len(sizes) > 1 and sizes.count(1) >= HALF * len(sizes) and sum(sizes) < 2 * len(sizes)


def is_dotted(cell: str) -> bool:
    """Tell ``ts.a.m.u`` from ``tsa.mu``, and from ``a.wav``."""
    pieces = cell.replace("-", ".").split(".")
    spaced = " ".join(pieces)
    return " " not in cell and "." in cell and (is_spaced(spaced) or is_arpabet(spaced))


def is_sounds(cell: str) -> bool:
    """Tell whether a cell can be nothing but a transcription."""
    if is_arpabet(cell):
        return " " in cell or "." in cell or cell[-1] in "012"
    if ENCLOSED.fullmatch(cell):
        return letters(cell) > 0
    marked = IPA_ONLY.search(cell) or is_spaced(cell) or is_dotted(cell)
    return bool(marked) and not _NOT_LATIN.search(cell) and not is_prose(cell)


def is_coded(cell: str) -> bool:
    """Tell ``SIp`` and ``b@t``, which are in an alphabet such as X-SAMPA, from spelling."""
    return bool(_CODED.search(cell)) and not IPA_ONLY.search(cell) and not _NAME.fullmatch(cell)


def is_prose(cell: str) -> bool:
    """Tell a sentence or a piece of a web page."""
    if "<" in cell and _MARKUP.search(cell):
        return True
    words = _LONG_WORD.findall(cell)
    opens = cell[:1].isupper() and cell[1:2].islower()
    is_long = len(words) >= (2 if words and ": " in cell else 3)
    return opens and is_long and cell.count(" ") >= len(words) - 1 and cell.count(" ") > 0


def without_markup(cell: str) -> str:
    """Give the lines that a browser shows. Bold and the like may stand inside a word."""
    lines = re.split("<[^<>]*>|\n", _INLINE_TAG.sub("", cell))
    return "\n".join(filter(None, (" ".join(html.unescape(line).split()) for line in lines)))


def names_recordings(cells: Sequence[str]) -> bool:
    """Tell a column of audio files, even with instructions and fixation crosses between them."""
    others = [cell for cell in set(sample(cells)) if letters(cell) and not is_prose(cell)]
    return share(RECORDING.fullmatch, others) > HALF


def soundness(cells: Sequence[str]) -> float:
    """Give the share of a column that is plainly transcription; spaces and slashes count double.

    The doubling ranks ``ɗ a k i`` above an orthography that has ``ɗaki``.
    """
    plain = share(lambda cell: is_spaced(cell) or (is_arpabet(cell) and " " in cell), cells)
    return (share(is_sounds, cells) + max(plain, share(ENCLOSED.fullmatch, cells))) / 2


def could_transcribe(sounds: Sequence[str], spellings: Sequence[str]) -> bool:
    """Tell other forms of whole words from labels and parts, such as their onsets or shapes."""
    pairs = [pair for pair in zip(sounds, spellings, strict=True) if all(pair)]
    if not pairs:
        return any(sounds)
    said, spelled = zip(*pairs, strict=True)
    size = sum(len(re.split("[ .]+", one)) if is_arpabet(one) else _size(one) for one in said)
    symbols = [len(set("".join(cells).casefold()) - {" "}) for cells in (said, spelled)]
    is_varied = len(set(said)) > HALF * len(set(spelled)) and symbols[0] > min(
        HALF * symbols[1], ENOUGH
    )
    return is_varied and size > HALF * sum(map(letters, spelled))


def _size(cell: str) -> int:
    return len(cell.replace(" ", "")) if cell.isascii() else letters(cell)
