"""Acceptors that limit which strings exist, so that a sampler meets a request without rejection."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.charts.features import as_sets, membership
from maxent.charts.words import Words
from maxent.engine.acceptors import Acceptor, State, explore, minimal, product
from maxent.engine.positions import Positions
from maxent.engine.tiers import TierAutomaton
from maxent.errors import LimitError
from maxent.notation.expressions import Expression

MAX_CONDITION_STATES = 20_000


def _too_large() -> LimitError:
    return LimitError(
        f"the conditions are past the limit of {MAX_CONDITION_STATES:,} states; "
        "simplify the template, or name fewer constraints"
    )


def _explore(
    start: State, following: Callable[[State], Sequence[State]], final: Callable[[State], bool]
) -> Acceptor:
    def check(states: int) -> None:
        if states > MAX_CONDITION_STATES:
            raise _too_large()

    states, table = explore(start, following, check)
    return minimal(Acceptor(table, np.array([final(state) for state in states])))


def fitting(template: Expression, symbols: int) -> Acceptor:
    """Accept strings that the pattern matches whole, whether or not it writes their boundaries."""
    positions = Positions()
    last = sum(1 << position for position in positions.add(template))
    *by_symbol, boundary = as_sets(membership(positions.symbols, symbols + 1).T)

    def after(matched: int) -> tuple[int, bool]:
        expected = positions.follow(matched)
        return expected, bool((matched | expected & boundary) & last)

    start = positions.first | positions.follow(positions.first & boundary), False
    return _explore(start, lambda state: [after(state[0] & one) for one in by_symbol], _is_final)


def _is_final(state: tuple[int, bool]) -> bool:
    return state[1]


def counting(counted: Bools, least: int, most: int | None) -> Acceptor:
    """Accept strings with so many of the ``counted`` symbols; ``most`` is None for any number."""
    top = least if most is None else most
    table = np.arange(top + 1)[:, None] + counted
    table[table > top] = top if most is None else -1
    return Acceptor(table, np.arange(top + 1) >= least)


def _violated(tier: TierAutomaton) -> Bools:
    """Mark the arcs with a violation. The last column has those of both boundaries."""
    marked: Bools = tier.costs(np.ones(tier.constraint_of.max(initial=0) + 1)) > 0
    marked[:, -1] |= marked[0, -1]
    return marked


def obeying(tier: TierAutomaton) -> Acceptor:
    """Accept strings that violate no constraint of the tier."""
    marked = _violated(tier)
    return minimal(Acceptor(np.where(marked, -1, tier.next)[:, :-1], ~marked[:, -1], tier.start))


def complement(acceptor: Acceptor) -> Acceptor:
    sink = len(acceptor.next)
    table = np.vstack([acceptor.next, np.full_like(acceptor.next[0], sink)])
    table[table < 0] = sink
    return minimal(Acceptor(table, np.append(~acceptor.final, True), acceptor.start))


def intersection(acceptors: Sequence[Acceptor], symbols: int) -> Acceptor:
    whole = Acceptor.of_anything(symbols)
    for part in acceptors:
        joined = product(whole, part, MAX_CONDITION_STATES)
        if joined is None:
            raise _too_large()
        whole = minimal(joined[0])
    return whole


def relabelled(acceptor: Acceptor, readings: Bools) -> Acceptor:
    """Accept a string of new symbols if any reading of it is; ``readings`` is (new, old)."""
    table = acceptor.next.tolist()
    options = [np.flatnonzero(row).tolist() for row in readings]

    def following(states: frozenset[int]) -> list[frozenset[int]]:
        return [frozenset(table[s][old] for s in states for old in olds) - {-1} for olds in options]

    return _explore(
        frozenset([acceptor.start]), following, lambda states: any(acceptor.final[list(states)])
    )


def lengths_accepted(acceptor: Acceptor, longest: int) -> Ints:
    """List the lengths from 1 to ``longest`` at which some string is accepted."""
    reached, found = np.array([acceptor.start]), []
    for length in range(1, longest + 1):
        reached = np.flatnonzero(np.bincount(acceptor.next[reached].ravel() + 1)[1:])
        if acceptor.final[reached].any():
            found.append(length)
    return np.array(found, dtype=np.intp)


def accepts(acceptor: Acceptor, words: Words) -> Bools:
    states = np.full(len(words), acceptor.start)
    for position in range(int(words.lengths.max(initial=0))):
        going = np.flatnonzero((words.lengths > position) & (states >= 0))
        states[going] = acceptor.next[states[going], words.symbols[words.starts[going] + position]]
    accepted: Bools = (states >= 0) & acceptor.final[states]
    return accepted
