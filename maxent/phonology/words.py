"""Many words in two arrays, so that they can be processed a position at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from maxent.arrays import Ints

MAX_WORD_LENGTH = 1000


@dataclass(frozen=True, eq=False)
class Words:
    """The words' segment (or symbol) numbers end to end, and each word's length."""

    symbols: Ints
    lengths: Ints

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
        return Words(self.symbols[self.positions(rows)], self.lengths[rows])

    def tuples(self) -> list[tuple[int, ...]]:
        flat = self.symbols.tolist()
        return [tuple(flat[a:b]) for a, b in pairwise([*self.starts.tolist(), len(flat)])]

    def spell(self, names: Sequence[str], gap: str = " ") -> list[str]:
        """Write each word with ``names``, indexed by symbol. No word may be empty."""
        pieces = np.array([name + end for end in (gap, "\n") for name in names], dtype=object)
        codes = self.symbols.astype(np.intp)
        codes[self.starts + self.lengths - 1] += len(names)
        return "".join(pieces[codes].tolist()).split("\n")[:-1]


def joined(parts: Sequence[Words]) -> Words:
    """Put lists of words end to end."""
    symbols = np.concatenate([part.symbols for part in parts])
    return Words(symbols, np.concatenate([part.lengths for part in parts]))
