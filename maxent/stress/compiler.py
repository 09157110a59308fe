"""Turn a stress system's definition into an acceptor for all its words.

The machine reads from the left. It counts syllables from the left edge, and guesses the count
from the right edge; a wrong guess never reaches a final state. Knowing both, it can rank each
syllable by the first slot of the code that the syllable fills. A syllable may bear the primary
stress if it beats all before it, and the word fails if a later one beats it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from maxent.stress.acceptor import Acceptor, Machine
from maxent.stress.codes import Code
from maxent.stress.systems import Secondary, System


class _Counter(NamedTuple):
    """Counts exactly up to ``exact``, and after that only modulo ``period``."""

    exact: int
    period: int

    def after(self, count: int) -> int:
        return count + 1 if count < self.exact + self.period else self.exact + 1

    def before(self, count: int) -> list[int]:
        return [count - 1, self.exact + self.period] if count == self.exact + 1 else [count - 1]


class _State(NamedTuple):
    code: int  # Which of the system's codes the word follows; -1 if its stress is free.
    left: int  # The next syllable's position from the left,
    right: int  # and from the right: 0 at the end of the word.
    best: int  # The best rank so far; lower is better.
    bare: bool  # Guessed at the start: no syllable fills a slot, so the word has no stress at all.
    stressed: bool = False
    heavy: bool = False  # Each field from here on is kept only if the system asks about it.
    previous: str = ""
    promised: int | None = None  # The next syllable's weight, guessed ahead.


def _counter(system: System, codes: list[Code], from_right: bool) -> _Counter:
    rules = [rule for rule in system.secondary if rule.from_right == from_right]
    positions = [
        position if code.from_right == from_right else -position
        for code in codes
        for slot in code.slots
        for position in (slot.first, slot.last)
    ]
    exact = max([1, *positions, *(rule.position for rule in rules)])
    return _Counter(exact, math.lcm(*(rule.every or 1 for rule in rules)))


def _applies(rule: Secondary, state: _State, weight: str) -> bool:
    beyond = (state.right if rule.from_right else state.left) - rule.position
    placed = beyond >= 0 and beyond % rule.every == 0 if rule.every else beyond == 0
    return (
        (placed or not rule.position)
        and rule.weight in ("", weight)
        and rule.after in ("", state.previous)
    )


def compile_system(system: System) -> Acceptor:
    """Make a nondeterministic acceptor for exactly the system's words."""
    codes = [system.code, *filter(None, [system.optional])]
    lefts, rights = _counter(system, codes, False), _counter(system, codes, True)
    unranked = max(len(code.slots) for code in codes)
    contexts = {rule.after for rule in system.secondary}
    weights = system.weights

    @cache
    def rank(index: int, left: int, right: int, weight: int, secondary: bool) -> tuple[int, bool]:
        """Find the syllable's slot, and whether it wins against an earlier one in that slot."""
        code = codes[index]
        near, far = (right, left) if code.from_right else (left, right)
        for number, slot in enumerate(code.slots):
            if weight >= slot.weight and secondary >= slot.secondary and slot.covers(near, far):
                return number, code.from_right == (slot.first > 0)
        return unranked, False

    def syllables(state: _State) -> Iterator[tuple[int, int, int | None]]:
        """List the next syllable's weight, with guesses at the position and weight after it."""
        for weight in range(len(weights)) if state.promised is None else [state.promised]:
            if weight and (state.code < 0 or (state.heavy and system.heavies == "at most one")):
                continue
            for right in rights.before(state.right) if state.right else ():
                ahead = system.heavy_before_heavy and right
                for promised in range(len(weights)) if ahead else [None]:
                    yield weight, right, promised

    def leaving(state: _State) -> Iterator[tuple[str, _State]]:
        left = lefts.after(state.left)
        for weight, right, promised in syllables(state):
            secondary = any(_applies(rule, state, weights[weight]) for rule in system.secondary)
            if state.code < 0:
                best, wins = state.best, not state.stressed
            else:
                counted = max(weight, min(promised or 0, 1))
                number, later = rank(state.code, state.left, state.right, counted, secondary)
                best = min(number, state.best)
                wins = number < state.best or (number == state.best and later)
            if wins and (state.stressed or state.bare):
                continue
            heavy = state.heavy or (weight > 0 and system.heavies != "any")
            for primary in (False, True) if wins else (False,):
                symbol = weights[weight] + ("1" if primary else "2" if secondary else "0")
                stressed, previous = state.stressed or primary, symbol * (symbol in contexts)
                target = _State(
                    state.code, left, right, best, state.bare, stressed, heavy, previous, promised
                )
                yield weights[weight] + "0" if state.bare else symbol, target

    def is_final(state: _State) -> bool:
        return (
            state.right == 0
            and (state.stressed or state.bare)
            and (state.heavy or system.heavies != "at least one")
        )

    starts = [
        _State(index, 1, right, unranked, bare)
        for index in range(-system.free_without_heavy, len(codes))
        for right in range(1, rights.exact + rights.period + 1)
        for bare in (False, True)
        if not bare or (index >= 0 and not any(slot.default for slot in codes[index].slots))
    ]
    machine = Machine.grow(starts, leaving, is_final)
    live = machine.distances()
    arcs = frozenset(arc for arc in machine.arcs if arc[2] in live)
    return Acceptor((Machine(machine.starts.intersection(live), machine.finals, arcs),))
