"""Many words in two arrays, so that they can be processed a position at a time."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from maxent.arrays import Bools, Ints

MAX_WORD_LENGTH = 1000
WORDS_AT_ONCE = 20_000  # Measured.
SYLLABLE, MORPHEME = 1, 2  # The bits of a break.
Breaks = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Words:
    """The words' segment (or symbol) numbers end to end, and each word's length.

    ``breaks``, if any were written, says for each position what begins there: `SYLLABLE`,
    `MORPHEME`, both or neither. A word's first position has none.
    """

    symbols: Ints
    lengths: Ints
    breaks: Breaks | None = None

    @classmethod
    def of(cls, words: Iterable[Sequence[int]]) -> Words:
        listed = list(words)
        lengths = np.fromiter(map(len, listed), np.intp, len(listed))
        return cls(np.fromiter(chain.from_iterable(listed), np.int32), lengths)

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.lengths) - self.lengths

    @property
    def owners(self) -> Ints:
        """For each position in ``symbols``, its word."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @property
    def places(self) -> Ints:
        """For each position in ``symbols``, its place in its word, from 0."""
        return np.arange(len(self.symbols)) - np.repeat(self.starts, self.lengths)

    def positions(self, rows: Ints) -> Ints:
        """Index the symbols of these words, in order."""
        lengths = self.lengths[rows]
        shifts = self.starts[rows] - (np.cumsum(lengths) - lengths)
        found: Ints = np.repeat(shifts, lengths) + np.arange(lengths.sum())
        return found

    def take(self, rows: Ints) -> Words:
        positions = self.positions(rows)
        breaks = None if self.breaks is None else self.breaks[positions]
        return Words(self.symbols[positions], self.lengths[rows], breaks)

    def broken(self, kind: int) -> Bools:
        """Mark the positions that have a break of this kind before them."""
        return np.zeros(len(self.symbols), bool) if self.breaks is None else self.breaks & kind > 0

    def count_broken(self, kind: int) -> int:
        """Count the words that have a break of this kind."""
        return self.count_at(self.broken(kind))

    def having(self, marked: Sequence[bool] | Bools) -> int:
        """Count the words that have a symbol which is marked."""
        return self.count_at(np.asarray(marked, dtype=bool)[self.symbols])

    def count_at(self, positions: Bools | Ints) -> int:
        """Count the words that these positions are in."""
        return len(np.unique(self.owners[positions]))

    def without_syllables(self) -> Words:
        """Forget the written syllable breaks, and keep the morpheme boundaries."""
        breaks = None if self.breaks is None else self.breaks & np.uint8(MORPHEME)
        return Words(self.symbols, self.lengths, breaks)

    def recode(self, codes: Ints) -> Words:
        """Replace each symbol by its code, and drop those whose code is negative."""
        symbols = codes[self.symbols]
        if codes.min() >= 0:
            return Words(symbols, self.lengths, self.breaks)
        kept = symbols >= 0
        return Words(symbols[kept], np.bincount(self.owners[kept], minlength=len(self)))

    def tuples(self) -> list[tuple[int, ...]]:
        flat = self.symbols.tolist()
        return [tuple(flat[a:b]) for a, b in pairwise([*self.starts.tolist(), len(flat)])]

    def hashes(self, names: Sequence[str]) -> NDArray[np.uint64]:
        """Hash each word by the ``names`` of its symbols. Stored grammars hold these numbers."""
        digests = b"".join(hashlib.sha256(name.encode()).digest()[:8] for name in names)
        codes = np.frombuffer(digests, "<u8")[self.symbols] + self.places.astype(np.uint64)
        return _mixed(np.add.reduceat(_mixed(codes), self.starts))

    def spell(self, names: Sequence[str], gap: str = " ") -> list[str]:
        """Write each word with ``names``, indexed by symbol. No word may be empty."""
        pieces = np.array([(name + end).encode() for end in (gap, "\n") for name in names])
        written: list[str] = []
        for part in self.in_parts():
            codes = part.symbols.astype(np.intp)
            codes[part.starts + part.lengths - 1] += len(names)
            padded = pieces.take(codes).tobytes()
            written += padded.translate(None, b"\0").decode().split("\n")[:-1]
        return written

    def in_parts(self) -> Iterator[Words]:
        """Cut a long list into parts, whose working arrays stay in the processor's cache."""
        for first in range(0, max(1, len(self)), WORDS_AT_ONCE):
            lengths = self.lengths[first : first + WORDS_AT_ONCE]
            start = int(self.starts[first]) if first else 0
            span = slice(start, start + int(lengths.sum()))
            yield Words(
                self.symbols[span], lengths, None if self.breaks is None else self.breaks[span]
            )


@dataclass(frozen=True, eq=False)
class OpenSymbols:
    """The ``positions`` in some words that the writer left open, such as vowels with no stress.

    ``options`` has the symbols that each may be, shaped (positions, 3) and padded with -1.
    """

    positions: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    options: Ints = field(default_factory=lambda: np.empty((0, 3), np.intp))

    def __len__(self) -> int:
        return len(self.positions)

    def take(self, words: Words, rows: Ints) -> OpenSymbols:
        """Follow ``words.take(rows)``."""
        if not len(self):
            return self
        numbers = np.full(len(words.symbols), -1)
        numbers[self.positions] = np.arange(len(self))
        numbers = numbers[words.positions(rows)]
        return OpenSymbols(np.flatnonzero(numbers >= 0), self.options[numbers[numbers >= 0]])


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Scramble 64-bit numbers, as SplitMix64 does."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        numbers = (numbers ^ (numbers >> np.uint64(shift))) * np.uint64(factor)
    return numbers ^ (numbers >> np.uint64(31))


def joined(parts: Sequence[Words]) -> Words:
    """Put lists of words end to end."""
    symbols = np.concatenate([part.symbols for part in parts])
    breaks = None
    if any(part.breaks is not None for part in parts):
        own = [np.zeros(len(p.symbols), np.uint8) if p.breaks is None else p.breaks for p in parts]
        breaks = np.concatenate(own)
    return Words(symbols, np.concatenate([part.lengths for part in parts]), breaks)
