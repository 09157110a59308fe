"""Find where in some inputs the context of a faithfulness constraint holds."""

from __future__ import annotations

import numpy as np

from maxent.arrays import Bools
from maxent.charts.features import membership
from maxent.charts.words import MORPHEME, Words
from maxent.grammar.faithfulness import Changes
from maxent.notation.expressions import Alternatives, Expression, Repeat, Series


class InputText:
    """Inputs end to end, each between boundaries and after a blank that nothing matches.

    A *site* is a segment with the gap before it, or a word's last gap. A set of gaps is a mask,
    in which gap *i* comes just before item *i*. ``boundary`` is the number that patterns give it.
    """

    def __init__(self, inputs: Words, readings: Bools, boundary: int) -> None:
        self._readings, self._boundary, edge = readings, boundary, len(readings)
        self.sites = Words(
            np.insert(inputs.symbols, np.cumsum(inputs.lengths), edge), inputs.lengths + 1
        )
        self._places = np.arange(len(self.sites.symbols)) + 2 * self.sites.owners + 2
        self._items = np.full(len(self._places) + 2 * len(inputs) + 1, edge + 1)
        self._items[self._places] = self.sites.symbols
        self._items[self._places[self.sites.starts] - 1] = edge
        self.after_morpheme = np.insert(inputs.broken(MORPHEME), np.cumsum(inputs.lengths), False)
        self._breaks = np.zeros(len(self._items), bool)
        self._breaks[self._places] = self.after_morpheme | (self.sites.symbols == edge)
        self._breaks[self._places[self.sites.starts]] = True

    def holds(self, changes: Changes) -> tuple[Bools, Bools]:
        """Mark the sites whose gap is in the constraint's context, and those whose segment is."""
        gaps, segments = np.full((2, len(self._places)), not changes.contexts)
        skipped = ~self._matching(changes.tier | 1 << self._boundary) & self._matching(-1)
        for context in changes.contexts:
            left, right = (
                _past(self._reach(side, np.ones_like(skipped), skipped, way), skipped, way)
                for side, way in ((context.left, 1), (context.right, -1))
            )
            gaps |= left[self._places] & right[self._places]
            segments |= left[self._places] & right[self._places + 1]
        return gaps, segments

    def _matching(self, members: int) -> Bools:
        """Mark the items in a class. An unspecified one is in it if all its readings are."""
        size = self._readings.shape[1]
        outside = ~membership([members & (1 << size) - 1], size)[0]
        inside = ~(self._readings & outside).any(axis=1)
        found: Bools = np.append(inside, [bool(members >> self._boundary & 1), False])[self._items]
        return found

    def _reach(self, pattern: Expression, gaps: Bools, skipped: Bools, way: int) -> Bools:
        """Give the gaps that a match leads to from these, rightwards or (``way`` -1) leftwards."""
        match pattern:
            case Series(items):
                for item in items[::way]:
                    gaps = self._reach(item, gaps, skipped, way)
                return gaps
            case Alternatives(options):
                reached = [self._reach(one, gaps, skipped, way) for one in options]
                return np.array(np.any(reached, axis=0))
            case Repeat(item, least, most):
                found = gaps = self._reach(Series((item,) * least), gaps, skipped, way)
                while gaps.any() and least != most:
                    gaps = self._reach(item, gaps, skipped, way) & ~found
                    found, least = found | gaps, least + 1
                return found
        assert isinstance(pattern, int)
        gaps = _past(gaps, skipped, way)
        if pattern >> self._boundary + 1:
            return gaps & self._breaks
        return _step(gaps, self._matching(pattern) & ~skipped, way)


def _step(gaps: Bools, items: Bools, way: int) -> Bools:
    return np.roll(gaps & items, 1) if way > 0 else np.roll(gaps, -1) & items


def _past(gaps: Bools, skipped: Bools, way: int) -> Bools:
    """Add the gaps that lie beyond any run of ``skipped`` items."""
    while (fresh := _step(gaps, skipped, way) & ~gaps).any():
        gaps = gaps | fresh
    return gaps
