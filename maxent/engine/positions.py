"""Number the classes in some patterns, and find which may follow which (Glushkov's construction).

In ``a b* c`` the positions are 0, 1 and 2. A match begins at 0 and ends at 2; 0 and 1 may each be
followed by 1 or 2. Sets of positions are ints, like sets of symbols.
"""

from __future__ import annotations

from maxent.charts.features import indices
from maxent.notation.expressions import Alternatives, Expression, PositionGraph, Repeat, Series

# Whether it can be empty, and the positions at which it can begin and end.
_Shape = tuple[bool, int, int]


class Positions:
    def __init__(self) -> None:
        self.symbols: list[int] = []  # For each position, the symbols that match there.
        self.first = 0
        self.continuing = 0  # Positions that something may follow.
        self._chained = 0  # Positions that the next in number may follow: nearly all.
        self._jumping = 0
        self._jumps: dict[int, int] = {}

    def add(self, pattern: Expression) -> list[int]:
        """Add a pattern, and list the positions at which it can end."""
        _, first, last = self._shape(pattern)
        self.first |= first
        return indices(last)

    def follow(self, matched: int) -> int:
        expected = (matched & self._chained) << 1
        for position in indices(matched & self._jumping):
            expected |= self._jumps[position]
        return expected

    def _link(self, last: int, first: int) -> None:
        self.continuing |= last
        if first == last << 1 and last.bit_count() == 1:
            self._chained |= last
            return
        self._jumping |= last
        for position in indices(last):
            self._jumps[position] = self._jumps.get(position, 0) | first

    def _then(self, left: _Shape, right: _Shape) -> _Shape:
        if left[2] and right[1]:
            self._link(left[2], right[1])
        first = left[1] | right[1] if left[0] else left[1]
        last = left[2] | right[2] if right[0] else right[2]
        return left[0] and right[0], first, last

    def _shape(self, expression: Expression) -> _Shape:
        shape: _Shape = True, 0, 0
        match expression:
            case int():
                self.symbols.append(expression)
                position = 1 << len(self.symbols) - 1
                shape = False, position, position
            case PositionGraph(symbols, follows, first, last):
                offset = len(self.symbols)
                self.symbols += symbols
                for position, targets in enumerate(follows, offset):
                    if targets:
                        self._link(1 << position, targets << offset)
                shape = False, first << offset, last << offset
            case Series(items):
                for item in items:
                    shape = self._then(shape, self._shape(item))
            case Alternatives(options):
                shape = False, 0, 0
                for empty, first, last in map(self._shape, options):
                    shape = shape[0] or empty, shape[1] | first, shape[2] | last
            case Repeat(item, least, most):
                copies = [self._shape(item) for _ in range(max(1, most or least))]
                if most is None:
                    self._link(copies[-1][2], copies[-1][1])
                # Nested from the right, x<1,3> is x(x(x)?)?, which needs few links.
                for index in reversed(range(len(copies))):
                    empty, first, last = self._then(copies[index], shape)
                    shape = empty or index >= least, first, last
        return shape
