"""Frames of adjacent segments.

So many statements hold of neighbours that no word of a sample would obey them all. So a statement
is allowed for in the table itself, which is then scaled back to the lexicon's totals.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from maxent.arrays import Bools, Floats, Ints, totals
from maxent.learning.statements.frames import Frame, Statement

_ASSIMILATING = (
    *(
        (noun, noun)
        for noun in ("obstruent", "consonant", "vowel", "sibilant", "coronal", "segment")
    ),
    *(("nasal", noun) for noun in ("obstruent", "stop", "consonant")),
)


class Neighbours(Frame):
    """Adjacent pairs, against what their segments' frequencies and the words' shapes predict."""

    @cached_property
    def _expected(self) -> Floats:
        if self.vocabulary.alphabet.syllabified:  # Only a sample shows what the onsets allow.
            table = self._table(self.chance)
        else:
            table = np.outer(self.observed.sum(axis=1), self.observed.sum(axis=0))
            table[-1, -1] = 0
        for _ in range(3):
            table = self._raked(table, self.identical * 1)
        # Geminates are a matter of their own, which must not lend its shortfalls to other bans.
        return np.where(self.identical, np.minimum(table, self.observed + 1), table)

    def expected(self) -> Floats:
        return self._expected

    def take(self, statement: Statement) -> None:
        violating, concerned = statement.cells
        self._raked(self._expected, violating * 1 + concerned)

    def _raked(self, table: Floats, parts: Ints) -> Floats:
        """Scale a table, in place, to the lexicon's totals by segment, shape and ``parts``."""
        kinds = self.holds([self.vocabulary.alphabet.chart.vowels])[0] * 1
        kinds[-1] = 2
        rows, columns = np.meshgrid(*map(np.arange, table.shape), indexing="ij")
        for group in [*self._margins(rows, columns), kinds[rows] * 3 + kinds[columns], parts] * 4:
            wanted, got = (totals(group.ravel(), one.ravel()) for one in (self.observed, table))
            table *= ((wanted + 0.05) / (got + 0.05))[group]
        return table

    def _margins(self, rows: Ints, columns: Ints) -> list[Ints]:
        return [rows, columns]

    def contrasts(self, features: Sequence[str]) -> Bools:
        """A geminate agrees in everything, and so is evidence of nothing."""
        return super().contrasts(features) & ~self.identical

    def _pairs(self) -> list[tuple[int, int]]:
        places = {one.phrase: at for at, one in enumerate(self._distinct[0])}
        return [(places[a], places[b]) for a, b in _ASSIMILATING if a in places and b in places]


class InContext(Neighbours):
    """A pair beside an edge or a consonant, against the lexicon's own pairs in any position.

    How often the nearer segment stands there is taken as given: /l/ may begin words and /l t/ be
    common, and yet no word begin with /l t/.
    """

    @cached_property
    def _expected(self) -> Floats:
        anywhere = replace(self, slots=(None, None)).observed
        anywhere[-1] = anywhere[:, -1] = 0
        return self._raked(anywhere, 0 * self.identical)

    def _margins(self, rows: Ints, columns: Ints) -> list[Ints]:
        return [rows if self.slots[0] else columns]
