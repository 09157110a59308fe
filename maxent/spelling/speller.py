"""Spell a word as a writer does: draft it, read it back, and mend what was misread.

After a misreading, the letters of the sounds that went wrong count against themselves, and surer
ways to write those sounds gain. So the next draft is the most natural one that avoids the fault:
AE1 in "dapin" is read as EY1, and the draft becomes "dappin".
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from maxent.spelling.perceptron import Singles
from maxent.spelling.symbols import SoundCodes
from maxent.spelling.transducer import Transducer

# Gives the best reading of each text that may serve as a spelling, and any close second.
ReadBack = Callable[[Sequence[str]], Mapping[str, Sequence[str]]]

# All measured on generated English words.
_SHORT = 6  # Sounds. A longer word seldom gains by polishing.
_MISREAD = 0.15  # What remains of the chance of a misread sound's letters,
_BESIDE = 0.4  # and of the next sound's, which may have caused it.
_BATCH = 5000


@dataclass(frozen=True)
class Care:
    """How many ``drafts`` a word may have, and how many ``polishes`` once it reads back.

    Surer letters begin to gain after ``patience`` drafts.
    """

    drafts: int = 14
    polishes: int = 2
    patience: int = 1


class Merit(IntEnum):
    MISREAD = 0
    SEGMENTS = 1
    STRESS = 2
    UNAMBIGUOUS = 3


@dataclass(frozen=True)
class Draft:
    """``labels`` has the number of each sound's letters."""

    text: str
    labels: Sequence[int]
    merit: Merit


@dataclass(frozen=True)
class Speller:
    """``sureness`` is how often each label stands for each sound, counted from 1; 0 is never."""

    transducer: Transducer
    sureness: Singles
    care: Care = Care()

    def spell(self, words: Sequence[str], read: ReadBack, codes: SoundCodes) -> dict[str, Draft]:
        """Find the best draft of each coded word for which one reads back."""
        words = sorted(set(words), key=lambda word: (len(word), word))
        found: dict[str, Draft] = {}
        for start in range(0, len(words), _BATCH):
            found |= self._spell(words[start : start + _BATCH], read, codes)
        return found

    def _spell(self, words: Sequence[str], read: ReadBack, codes: SoundCodes) -> dict[str, Draft]:
        care = self.care
        sureness = self.sureness[self.transducer.alphabets.numbers(words)]
        favour = (sureness > 0).astype(np.float32)
        lengths = np.array([len(word) for word in words])
        starts = (np.cumsum(lengths) - lengths).tolist()
        found: dict[str, Draft] = {}
        tried: set[tuple[int, str]] = set()
        last_round = [care.drafts] * len(words)
        waiting = list(range(len(words)))
        for round_ in range(care.drafts):
            if not waiting:
                break
            is_waiting = np.zeros(len(words), bool)
            is_waiting[waiting] = True
            some = favour[np.repeat(is_waiting, lengths)]
            owners, paths, _ = self.transducer.search(
                [words[at] for at in waiting], some > 0, 2 + round_ // 6, 0.2 / (1 + round_), some
            )
            drafts: dict[int, tuple[str, int]] = {}
            texts = self.transducer.texts(paths)
            for row, (owner, text) in enumerate(zip(owners.tolist(), texts, strict=True)):
                at = waiting[owner]
                if at not in drafts or (at, drafts[at][0]) in tried:
                    drafts[at] = text, row
            readings = read([text for at, (text, _) in drafts.items() if (at, text) not in tried])
            misread: list[tuple[int, int]] = []
            beside: list[tuple[int, int]] = []
            for at, (text, row) in drafts.items():
                word, start = words[at], starts[at]
                labels = paths[row, -len(word) :].tolist()
                tried.add((at, text))
                merit, faults = judged(word, readings.get(text, ()), codes)
                if merit > (found[word].merit if word in found else Merit.MISREAD):
                    found[word] = Draft(text, labels, merit)
                    more = care.polishes * (merit < Merit.UNAMBIGUOUS and len(word) <= _SHORT)
                    last_round[at] = min(last_round[at], round_ + more)
                misread += [(start + place, labels[place]) for place in faults]
                blamed = [place + 1 for place in faults] if faults else range(len(word))
                beside += [(start + place, labels[place]) for place in blamed if place < len(word)]
            for cells, factor in ((misread, _MISREAD), (beside, _BESIDE)):
                places, used = np.array(cells, np.intp).reshape(-1, 2).T
                favour[places, used] *= factor
            places = np.array([place for place, _ in misread], np.intp)
            favour[places] *= sureness[places] ** min(max(0, round_ + 1 - care.patience), 4)
            favour[places] /= favour[places].max(axis=1, keepdims=True)
            waiting = [at for at in waiting if last_round[at] > round_]
        return found


def judged(word: str, readings: Sequence[str], codes: SoundCodes) -> tuple[Merit, list[int]]:
    """Give a draft's merit, and the places of the sounds that keep it from the next."""
    if not readings:
        return Merit.MISREAD, []
    tests = [(readings[0], codes.without_stress), (readings[0], codes.without_minor_stress)]
    tests += [(second, codes.without_minor_stress) for second in readings[1:]]
    for merit, (reading, table) in enumerate(tests):
        meant, heard = word.translate(table), reading.translate(table)
        if meant != heard:
            from rapidfuzz.distance import Levenshtein  # Scoring imports this file, and needs none.

            edits = Levenshtein.editops(meant, heard)
            places = {max(0, edit.src_pos - (edit.tag == "insert")) for edit in edits}
            return Merit(merit), sorted(places)
    return Merit.UNAMBIGUOUS, []
