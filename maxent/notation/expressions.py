"""What a pattern means once its names are looked up: a regular expression over sets of symbols."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from maxent.charts.features import indices


@dataclass(frozen=True, slots=True)
class Series:
    items: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Alternatives:
    options: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    """From ``least`` to ``most`` copies; ``most`` is None for any number."""

    item: Expression
    least: int
    most: int | None


@dataclass(frozen=True, slots=True)
class PositionGraph:
    """A whole pattern as numbered positions, each with its symbols and those that may follow it.

    Sets of positions are ints. Those not ``shown`` are only the surroundings of a match.
    """

    symbols: tuple[int, ...]
    follows: tuple[int, ...]
    first: int
    last: int
    shown: int

    def match(self, symbols: list[int], end: int) -> list[int]:
        """Index what is shown of the shortest match that stops just before ``end``."""
        paths: dict[int, list[int]] = {}
        wanted: dict[int, list[int]] = {node: [] for node in indices(self.last)}
        while not (begun := [path for node, path in paths.items() if self.first >> node & 1]):
            end -= 1
            paths = {
                node: [end] * (self.shown >> node & 1) + path
                for node, path in wanted.items()
                if self.symbols[node] >> symbols[end] & 1
            }
            wanted = {
                source: path
                for node, path in paths.items()
                for source, targets in enumerate(self.follows)
                if targets >> node & 1
            }
        return begun[0]


# An int is one symbol from that set.
Expression: TypeAlias = int | Series | Alternatives | Repeat | PositionGraph


def series(*items: Expression) -> Expression:
    """Here, and in `either` and `repeated`, 0 matches nothing."""
    return 0 if 0 in items else Series(items)


def either(*options: Expression) -> Expression:
    possible = tuple(dict.fromkeys(option for option in options if option != 0))
    return Alternatives(possible) if len(possible) > 1 else possible[0] if possible else 0


def repeated(item: Expression, least: int, most: int | None) -> Expression:
    if item == 0:
        return 0 if least else Series(())
    return Repeat(item, least, most)


def size(expression: Expression) -> int:
    """Count the sets in an expression with its counted repeats written out."""
    match expression:
        case Series(parts) | Alternatives(parts):
            return sum(map(size, parts))
        case Repeat(item, least, most):
            return size(item) * max(1, least if most is None else most)
    return 1


def can_be_empty(expression: Expression) -> bool:
    match expression:
        case Series(items):
            return all(map(can_be_empty, items))
        case Alternatives(options):
            return any(map(can_be_empty, options))
        case Repeat(item, least, _):
            return least == 0 or can_be_empty(item)
    return False


def starts(expression: Expression, symbols: list[int], ends: set[int]) -> set[int]:
    """Find where matches begin that stop just before one of ``ends``."""
    match expression:
        case Series(items):
            for item in reversed(items):
                ends = starts(item, symbols, ends)
            return ends
        case Alternatives(options):
            return set().union(*(starts(option, symbols, ends) for option in options))
        case Repeat(item, least, most):
            for _ in range(least):
                ends = starts(item, symbols, ends)
            found, copies = set(ends), least
            while ends and copies != most:
                ends = starts(item, symbols, ends) - found
                found |= ends
                copies += 1
            return found
    assert isinstance(expression, int)  # A network is no part of another pattern.
    return {end - 1 for end in ends if end and expression >> symbols[end - 1] & 1}
