"""Find the segments that typed marks belong to, in many words at once.

Words arrive as one run of tokens, each word followed by an END. Every token has one of the kinds
below. A mark's *gap* is the number of segments before it in the run.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import or_

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.charts.tones import PRIMARY, SECONDARY
from maxent.charts.words import MAX_WORD_LENGTH, MORPHEME, SYLLABLE, WORDS_AT_ONCE, Breaks, Words
from maxent.errors import InputError, LimitError, MaxentError
from maxent.files.text import normalise

SEGMENT, MAIN, SECOND = 0, PRIMARY, SECONDARY
END, DOT, PLUS, SPACE, TONE, STEP = range(3, 9)
UNKNOWN, MISPLACED = 9, 10  # The second is made of known characters, but cannot be read as it is.
END_TOKEN = "\0"
BREAK_KINDS = {".": DOT, "+": PLUS, "-": PLUS, "=": PLUS}

_MAX_CHARACTERS = 50 * MAX_WORD_LENGTH
_HOLE = "\1"
_ENCLOSURES = ("//", "[]", "##")
_INVISIBLE = re.compile("[\u00ad\u200b\u200c\u200e\u200f\u2060\ufe0e\ufe0f\ufeff]")


class Numbering(dict[str, int]):
    """Numbers things in the order in which they are first looked up."""

    def __missing__(self, key: str) -> int:
        self[key] = len(self)
        return self[key]

    def key(self, number: int) -> str:
        return next(islice(self, number, None))

    def numbers(self, keys: Sequence[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, keys), np.int32, len(keys))

    def spaced(self, text: str) -> Ints:
        """Number what stands between spaces. Each END_TOKEN must stand alone.

        Tokens of up to three ASCII characters, such as ARPABET's, are packed into numbers, which
        is three times as quick as making a string of each.
        """
        if text.isascii():
            points = np.frombuffer(f" {text}   ".encode(), np.uint8)
            filled = points != ord(" ")
            starts, points = np.flatnonzero(filled[1:] > filled[:-1]), points * filled
            first, second, third, fourth = (points[at:].take(starts) for at in range(1, 5))
            third *= second > 0
            keys = first | second.astype(np.intp) << 7 | third.astype(np.intp) << 14
            seen, table = np.zeros(1 << 21, bool), np.empty(1 << 21, np.int32)
            seen[keys] = True
            present = np.flatnonzero(seen)
            tokens = [
                chr(key & 127) + (chr(key >> 7 & 127) + chr(key >> 14)).rstrip("\0")
                for key in present.tolist()
            ]
            if not np.logical_and(third, fourth).any() and " ".join(tokens).split() == tokens:
                table[present] = self.numbers(tokens)
                found: Ints = table.take(keys)
                return found
        return self.numbers(text.split())

    def cut(self, text: str, long: re.Pattern[str]) -> Ints:
        """Number what the one group of ``long`` matches, and each other character on its own."""
        parts = long.split(text.replace(_HOLE, "\ufffd"))
        rest = _HOLE.join(parts[::2]).encode("utf-32-le", "surrogatepass")
        points = np.frombuffer(rest, np.int32)
        table = np.bincount(points).astype(np.int32)
        present = np.flatnonzero(table)
        present = present[present != ord(_HOLE)]
        table[present] = self.numbers([*map(chr, present.tolist())])
        codes: Ints = table[points]
        codes[points == ord(_HOLE)] = self.numbers(parts[1::2])
        return codes


def one_text(words: Sequence[str]) -> str:
    """Put words end to end, and refuse any that is no text."""
    try:
        return END_TOKEN.join(words)
    except TypeError:
        odd = next(one for one in words if not isinstance(one, str))
        raise InputError(
            f"words must be text, not {odd!r}; pandas needs keep_default_na=False to read 'nan'"
        ) from None


def batches(
    texts: Sequence[str], errors: dict[int, MaxentError], literal: Collection[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Give first rows and normalised words, without the / /, [ ] or # # round them.

    ``literal`` characters are segments, and enclose nothing.
    """
    enclosures = [pair for pair in _ENCLOSURES if pair[0] not in literal]
    for first in range(0, len(texts), WORDS_AT_ONCE):
        batch = list(texts[first : first + WORDS_AT_ONCE])
        text = one_text(batch)
        if text.count(END_TOKEN) >= len(batch):
            batch = [one.replace(END_TOKEN, "\ufffd") for one in batch]
            text = END_TOKEN.join(batch)
        if not text.isascii():
            text = _INVISIBLE.sub("", normalise(text))
            batch = text.split(END_TOKEN)
        batch = list(map(str.strip, batch))
        for pair in enclosures:
            if pair[0] in text:
                batch = [
                    one[1:-1].strip() if one[:1] + one[1:][-1:] == pair else one for one in batch
                ]
        if max(map(len, batch)) > _MAX_CHARACTERS:
            for row in [row for row, one in enumerate(batch) if len(one) > _MAX_CHARACTERS]:
                errors[first + row], batch[row] = too_long(), ""
        yield first, batch


def too_long() -> LimitError:
    return LimitError(
        f"the word is past the limit of {MAX_WORD_LENGTH:,} segments; put one word on each line"
    )


class Marks:
    """The marks in a run of ``codes``: the place ``at`` of each, its kind, gap and row."""

    def __init__(self, codes: Ints, kinds: Ints) -> None:
        self.codes, is_segment = codes, kinds == SEGMENT
        self.at = np.flatnonzero(~is_segment)
        self.kind = kinds[self.at]
        self.gap = self.at - np.arange(len(self.at))
        is_end = self.kind == END
        self.row = np.cumsum(is_end) - is_end
        self.ends = self.gap[is_end]
        self.words = Words(codes[is_segment], np.diff(self.ends, prepend=0))

    def of(self, *kinds: int) -> Ints:
        return np.flatnonzero(reduce(or_, (self.kind == kind for kind in kinds)))

    def next_bearers(self, marks: Ints, bears: Bools) -> Ints:
        """Give each mark the next segment of its word that ``bears`` it, or -1."""
        bearers = np.append(np.flatnonzero(bears), len(bears))
        found = bearers[np.searchsorted(bearers, self.gap[marks])]
        return np.where(found < self.ends[self.row[marks]], found, -1)

    def last_bearers(self, marks: Ints, bears: Bools, walls: Ints) -> Ints:
        """Give each mark the last bearer that no earlier mark among ``walls`` cuts off, or -1."""
        gaps, bearers = self.gap[marks], np.append(-1, np.flatnonzero(bears))
        stops = np.append(-1, self.gap[walls])
        floors = np.maximum(
            stops[np.searchsorted(stops, gaps) - 1], self.words.starts[self.row[marks]]
        )
        found = bearers[np.searchsorted(bearers, gaps) - 1]
        return np.where(found >= floors, found, -1)

    def stresses(self, bears: Bools) -> tuple[Ints, Ints]:
        """Give each segment's stress, and the marks that have no vowel to themselves."""
        stress, marks = np.zeros(len(bears), dtype=np.int8), self.of(MAIN, SECOND)
        targets = self.next_bearers(marks, bears) if len(marks) else marks
        stray = (targets < 0) | repeated(targets)
        stress[targets[~stray]] = self.kind[marks[~stray]]
        return stress, marks[stray]

    def stray_boundaries(self) -> Ints:
        """Give the morpheme marks that are doubled, or at a word's edge."""
        marks = self.of(PLUS)
        return marks[~self._inside(marks) | repeated(self.gap[marks])]

    def _inside(self, marks: Ints) -> Bools:
        gaps, rows = self.gap[marks], self.row[marks]
        inside: Bools = (gaps > self.words.starts[rows]) & (gaps < self.ends[rows])
        return inside

    def breaks(self, is_vowel: Bools) -> Breaks | None:
        """Give the breaks before each segment. Dots and spaces may only be setting segments apart.

        Dots do so if they stand between all the segments of a word with a consonant, and spaces
        if they stand between all, or any stretch has no vowel. In a word with dots, a stress mark
        is a break too, unless it stands between a consonant and its vowel.
        """
        words, breaks = self.words, np.zeros(len(is_vowel), dtype=np.uint8)
        for kind in (DOT, SPACE, PLUS):
            marks = np.flatnonzero(self.kind == kind)
            marks = marks[self._inside(marks)]
            if not len(marks):
                continue
            gaps, rows = self.gap[marks], self.row[marks]
            vowels = np.append(0, np.cumsum(is_vowel))
            if kind == DOT:
                dots = np.bincount(rows[~repeated(gaps)], minlength=len(words))
                has_consonant = vowels[self.ends] - vowels[words.starts] < words.lengths
                dots[(dots == words.lengths - 1) & has_consonant] = 0
                stresses = self.of(MAIN, SECOND)
                before = self.gap[stresses[self._inside(stresses) & (dots[self.row[stresses]] > 0)]]
                before = before[is_vowel[before - 1] | ~is_vowel[before]]
                gaps = np.append(gaps[dots[rows] > 0], before)
            elif kind == SPACE:
                cuts = np.union1d(gaps, np.append(0, self.ends))
                bare = cuts[:-1][np.diff(vowels[cuts]) == 0]
                apart = np.bincount(rows, minlength=len(words)) >= words.lengths - 1
                apart[np.searchsorted(self.ends, bare, side="right")] = True
                gaps = gaps[~apart[rows]]
            breaks[gaps] |= MORPHEME if kind == PLUS else SYLLABLE
        return breaks if breaks.any() else None


def without(words: Words, good: Bools) -> Words:
    """Empty the rows that are not good."""
    if good.all():
        return words
    return replace(words.take(np.flatnonzero(good)), lengths=words.lengths * good)


def repeated(values: Ints) -> Bools:
    """Mark the values that equal the one before."""
    found: Bools = np.diff(values, prepend=-2) == 0
    return found
