"""Spell words with a language's ordinary letters alone, and keep what reads back.

The first draft takes the most usual letters for each stretch of the word. Where it is misread,
the stretch takes its next way. A word whose ways run out has no ordinary spelling.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Protocol

from maxent.spelling.speller import Draft, Merit, ReadBack, judged
from maxent.spelling.symbols import SoundCodes, Sounds

# How many sounds a stretch has, and the ways to write it.
Stretch = tuple[int, Sequence[str]]

_DRAFTS = 4  # Measured: a fifth finds little.


class Graphemes(Protocol):
    def stretches(self, sounds: Sounds) -> list[Stretch]:
        """Cut a word into stretches, each with its ways, the most usual first."""

    def joined(self, drafts: list[str]) -> list[str]:
        """Finish drafts, each a word's ways end to end. One that looks wrong becomes empty."""


def spell_ordinarily(
    words: Sequence[str], graphemes: Graphemes, read: ReadBack, codes: SoundCodes
) -> dict[str, Draft]:
    """Find the best draft of each coded word for which one reads back."""
    cut = {word: graphemes.stretches(codes.decoded(word)) for word in words}
    waiting = {word: [0] * len(own) for word, own in cut.items() if all(ways for _, ways in own)}
    found: dict[str, Draft] = {}
    for _ in range(_DRAFTS):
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
            merit, faults = judged(word, readings.get(text, ()), codes)
            if merit > (found[word].merit if word in found else Merit.MISREAD):
                found[word] = Draft(text, (), merit)
            if merit == Merit.UNAMBIGUOUS or not _mend(cut[word], chosen, faults):
                del waiting[word]
    return found


def _mend(stretches: Sequence[Stretch], chosen: list[int], faults: Sequence[int]) -> bool:
    """Move each faulty stretch on to its next way, and tell whether any had one."""
    spare = [at for at, (_, ways) in enumerate(stretches) if chosen[at] + 1 < len(ways)]
    ends = list(accumulate(size for size, _ in stretches))
    faulty = {bisect_right(ends, place) for place in faults}
    # A draft with no fault was never read: it was a real word, or looked wrong.
    moved = faulty.intersection(spare) if faults else spare[-1:]
    for at in moved:
        chosen[at] += 1
    return bool(moved)
