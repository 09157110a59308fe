"""Spell words with a language's ordinary letters alone, and keep what reads back.

The first draft takes the most usual letters for each stretch of the word. Where it is misread,
the stretch takes its next way. A word whose ways run out has no ordinary spelling.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

from maxent.spelling.speller import Merit, ReadBack, judged
from maxent.spelling.symbols import SoundCodes

# How many sounds a stretch has, and the ways to write it.
Stretch = tuple[int, Sequence[str]]

# Measured: later drafts find little, and a longer word seldom gains by polishing.
_DRAFTS, _LONG_DRAFTS, _SHORT = 3, 2, 6
_MONOSYLLABLE = 2  # Stretches.


class Graphemes(Protocol):
    def stretches(self, word: str) -> list[Stretch]:
        """Cut a coded word into stretches, each with its ways, the most usual first."""

    def joined(self, drafts: list[str]) -> list[str]:
        """Finish drafts, each a word's ways end to end. One that looks wrong becomes empty."""

    def is_clear(self, text: str) -> bool:
        """Tell whether real words give no cause to read the text in another way."""


class Attempt(NamedTuple):
    """Of two attempts the greater is better. ``is_ordinary`` ones read back and are clear."""

    is_ordinary: bool
    merit: Merit
    text: str


def spell_ordinarily(
    words: Sequence[str], graphemes: Graphemes, read: ReadBack, codes: SoundCodes
) -> dict[str, Attempt]:
    """Find the best draft of each coded word for which one reads back.

    A draft that only confuses the weak vowels IH0 and AH0 is kept too, as `Merit.MISREAD`.
    """
    cut = {word: graphemes.stretches(word) for word in words}
    waiting = {word: [0] * len(own) for word, own in cut.items() if all(ways for _, ways in own)}
    found: dict[str, Attempt] = {}
    for count in range(1, _DRAFTS + 1):
        if not waiting:
            break
        texts = graphemes.joined(
            [
                "".join([ways[way] for (_, ways), way in zip(cut[word], chosen, strict=True)])
                for word, chosen in waiting.items()
            ]
        )
        readings = read(texts)
        for (word, chosen), text in zip(list(waiting.items()), texts, strict=True):
            heard = readings.get(text, ())
            merit, faults = judged(word, heard, codes)
            # A long word nearly always has some rival reading, and a short one need not.
            least = Merit.UNAMBIGUOUS if len(chosen) <= _MONOSYLLABLE else Merit.SEGMENTS
            attempt = Attempt(merit >= least and graphemes.is_clear(text), merit, text)
            if (merit or _is_near(word, heard, codes)) and (
                word not in found or attempt[:2] > found[word][:2]
            ):
                found[word] = attempt
            is_good = attempt.is_ordinary and merit >= Merit.STRESS
            is_done = is_good or (
                len(word) > _SHORT and (merit or count == _LONG_DRAFTS or len(faults) > 1)
            )
            if is_done or not _mend(cut[word], chosen, faults):
                del waiting[word]
    return found


def _is_near(word: str, readings: Sequence[str], codes: SoundCodes) -> bool:
    table = codes.without_weak_contrast
    return bool(readings) and readings[0].translate(table) == word.translate(table)


def _mend(stretches: Sequence[Stretch], chosen: list[int], faults: Sequence[int]) -> bool:
    """Move each faulty stretch on to its next way, and tell whether any had one."""
    spare = [at for at, (_, ways) in enumerate(stretches) if chosen[at] + 1 < len(ways)]
    ends = list(accumulate(size for size, _ in stretches))
    faulty = {bisect_right(ends, place) for place in faults}
    # A draft with no fault was a real word, or looked wrong or unclear.
    moved = faulty.intersection(spare) if faults else spare[-1:]
    for at in moved:
        chosen[at] += 1
    return bool(moved)
