"""Spell a word as a writer does: draft it, read it back, and mend what was misread.

AE1 in "dapin" is read as EY1, so the next draft is "dappin". A `Drafter` proposes the letters, by
written rules or by a network. Whether they will do is decided here, for every language alike.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import repeat
from typing import NamedTuple, Protocol

from maxent.spelling.symbols import SoundCodes

# Gives the best reading of each text that may serve as a spelling, and any close second.
ReadBack = Callable[[Sequence[str]], Mapping[str, Sequence[str]]]
# Yields a text for each word. It is sent the words to draft again, with their misread places.
Rounds = Generator[dict[str, str], dict[str, list[int]], None]

SHORT = 6  # Sounds. Measured: a longer word seldom gains by polishing.
_BATCH = 5000


class Merit(IntEnum):
    """How much reads back. A ``NEAR`` reading only confuses the weak vowels IH0 and AH0."""

    MISREAD = 0
    NEAR = 1
    SEGMENTS = 2
    STRESS = 3
    UNAMBIGUOUS = 4


@dataclass(frozen=True)
class Care:
    """How many ``drafts`` a word may have, and how many ``polishes`` once it reads back.

    A draft below the ``least`` merit is dropped. A clear one with ``enough`` ends the search.
    """

    drafts: int
    polishes: int
    least: Merit
    enough: Merit


class Drafter(Protocol):
    @property
    def care(self) -> Care: ...

    def rounds(self, words: Sequence[str]) -> Rounds:
        """Draft coded words. Leave out one that has no more drafts; an empty text is a bad one."""

    def is_clear(self, word: str, text: str, merit: Merit) -> bool:
        """Tell whether people, too, should read the text as the word."""


class Draft(NamedTuple):
    is_clear: bool
    merit: Merit
    text: str


def best_drafts(
    words: Sequence[str], drafter: Drafter, read: ReadBack, codes: SoundCodes
) -> dict[str, Draft]:
    """Find each coded word's best draft: a clear one, then by merit, and of equals the earliest."""
    words = sorted(set(words), key=lambda word: (len(word), word))
    care, found = drafter.care, dict[str, Draft]()
    left = dict.fromkeys(words, care.drafts)
    for start in range(0, len(words), _BATCH):
        rounds = drafter.rounds(words[start : start + _BATCH])
        texts = next(rounds)
        while texts:
            readings, faults = read(list(texts.values())), {}
            for word, text in texts.items():
                merit, places = _judged(word, readings.get(text, ()), codes)
                draft = Draft(drafter.is_clear(word, text, merit), merit, text)
                if merit >= care.least and (word not in found or draft[:2] > found[word][:2]):
                    found[word] = draft
                left[word] -= 1
                if merit >= Merit.SEGMENTS:
                    left[word] = min(left[word], care.polishes if len(word) <= SHORT else 0)
                if left[word] and not (draft.is_clear and merit >= care.enough):
                    faults[word] = places
            texts = rounds.send(faults) if faults else {}
    return found


def _judged(word: str, readings: Sequence[str], codes: SoundCodes) -> tuple[Merit, list[int]]:
    """Give a draft's merit, and the places of the sounds that keep it from the next."""
    if not readings:
        return Merit.MISREAD, []
    tests = [(Merit.NEAR, readings[0], codes.without_stress)]
    tests += zip((Merit.SEGMENTS, Merit.STRESS), readings, repeat(codes.without_minor_stress))
    for merit, reading, table in tests:
        meant, heard = word.translate(table), reading.translate(table)
        if meant != heard:
            from rapidfuzz.distance import Levenshtein  # Scoring imports this file, and needs none.

            edits = Levenshtein.editops(meant, heard)
            places = {max(0, edit.src_pos - (edit.tag == "insert")) for edit in edits}
            weak = codes.without_weak_contrast
            is_far = merit == Merit.NEAR and word.translate(weak) != reading.translate(weak)
            return Merit.MISREAD if is_far else merit, sorted(places)
    return Merit.UNAMBIGUOUS, []
