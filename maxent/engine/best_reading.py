"""Choose, for words in which some symbols are open, the reading with the lowest penalty.

This is Viterbi's algorithm for all words at once. A hypothesis is a word, its state on each tier
and its cost; of those that agree in all but cost, only the best goes on. Ties go to the reading
that departs least from the word as given, and then to the one that departs later.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.charts.words import Words
from maxent.engine.tiers import TierAutomaton

_WORDS_AT_ONCE = 8000  # Measured.
_TIE = 1e-9  # The cost of a departure: far above rounding error, far below any weight.
_WORTH_MERGING = 50_000  # Measured: open positions enough to repay the joining of automata.
_MAX_PAIRS = 10_000  # Measured: a larger table of arcs falls out of the processor's cache.


class _Machine(NamedTuple):
    next: Ints
    costs: Floats
    start: int


def best_readings(
    tiers: Sequence[TierAutomaton], weights: Floats, words: Words, positions: Ints, options: Ints
) -> Words:
    """``options`` has the symbols that each of ``positions`` may be, padded with -1."""
    machines = [_Machine(tier.next, tier.costs(weights), tier.start) for tier in tiers]
    machines = _merged(machines) if len(positions) > _WORTH_MERGING else machines
    symbols, starts = words.symbols.copy(), words.starts
    rows = np.unique(np.searchsorted(starts, positions, "right") - 1)
    batches = np.split(rows, np.flatnonzero(np.diff(rows // _WORDS_AT_ONCE)) + 1)
    for batch in batches if tiers and len(rows) else ():
        start, end = starts[batch[0]], starts[batch[-1]] + words.lengths[batch[-1]]
        span = slice(*np.searchsorted(positions, [start, end]))
        given, places = symbols[start:end], positions[span] - start
        choices = np.full((len(given), 1 + options.shape[1]), -1)
        choices[:, 0] = given
        choices[places, 1:] = np.where(options[span] == given[places, None], -1, options[span])
        _decode(machines, given, choices, starts[batch] - start, words.lengths[batch])
    return Words(symbols, words.lengths)


def _merged(machines: list[_Machine]) -> list[_Machine]:
    """Join the smaller automata into one, of the pairs of states that can be reached."""
    machines = sorted(machines, key=lambda one: -len(one.next))
    while len(machines) > 1 and len(machines[-1].next) * len(machines[-2].next) <= _MAX_PAIRS:
        a, b = machines.pop(), machines.pop()
        width, start = len(b.next), a.start * len(b.next) + b.start
        reached, new = np.zeros(len(a.next) * width, dtype=bool), np.array([start])
        while len(new):
            reached[new] = True
            following = (a.next[new // width] * width + b.next[new % width]).ravel()
            new = np.unique(following[~reached[following]])
        left, right = np.divmod(np.flatnonzero(reached), width)
        numbers = np.cumsum(reached) - 1
        following = numbers[a.next[left] * width + b.next[right]]
        machines.append(_Machine(following, a.costs[left] + b.costs[right], int(numbers[start])))
        machines.sort(key=lambda one: -len(one.next))
    return machines


def tells_apart(tiers: Sequence[TierAutomaton], options: Ints) -> bool:
    """Say whether any constraint cares which of a row of ``options`` is taken."""
    options = np.unique(options, axis=0)
    others = np.where(options < 0, options.max(axis=1, keepdims=True), options)
    return any(
        (table[:, others] != table[:, others[:, :1]]).any()
        for tier in tiers
        for table in (tier.next, tier.accepts)
    )


def _decode(
    machines: list[_Machine], symbols: Ints, choices: Ints, starts: Ints, lengths: Ints
) -> None:
    """Write the best readings into ``symbols``. A position's given symbol is its first choice."""
    counts, flat = (choices >= 0).sum(axis=1), choices[choices >= 0]
    firsts = np.cumsum(counts) - counts
    word, cost = np.arange(len(starts)), np.zeros(len(starts))
    states = [np.full(len(word), one.start) for one in machines]
    trail: list[tuple[Ints, Ints, Ints, Ints]] = []
    for position in range(int(lengths.max())):
        going = np.flatnonzero(lengths[word] > position)
        place = starts[word[going]] + position
        many = counts[place]
        parent, place = np.repeat(going, many), np.repeat(place, many)
        choice = np.arange(len(parent)) - np.repeat(np.cumsum(many) - many, many)
        symbol = flat[firsts[place] + choice]
        word, cost = word[parent], cost[parent] + _TIE * (choice > 0)
        ending = lengths[word] == position + 1
        last = np.flatnonzero(ending)
        key, room = word, len(starts)
        for index, (following, table, _) in enumerate(machines):
            arcs = states[index][parent] * table.shape[1] + symbol
            states[index] = following.take(arcs)
            cost += table.take(arcs)
            cost[last] += table[states[index][last], -1]
            states[index][last] = 0
            if room * len(table) >= 2**62:
                key, room = np.unique(key, return_inverse=True)[1], len(key)
            key, room = key * len(table) + states[index], room * len(table)
        kept = _cheapest(key, cost)
        word, cost, states = word[kept], cost[kept], [state[kept] for state in states]
        trail.append((parent[kept], symbol[kept], place[kept], np.flatnonzero(ending[kept])))
    best = np.empty(0, dtype=np.intp)
    for parent, symbol, place, ended in reversed(trail):
        best = np.concatenate([best, ended])
        symbols[place[best]] = symbol[best]
        best = parent[best]


def _cheapest(key: Ints, cost: Floats) -> Ints:
    """Index, in their present order, the first of the cheapest hypotheses with each key."""
    order = np.argsort(key, kind="stable")
    opens = np.diff(key[order], prepend=-1) > 0
    group, ordered = np.cumsum(opens) - 1, cost[order]
    lowest = np.minimum.reduceat(ordered, np.flatnonzero(opens))
    best = np.flatnonzero(ordered <= lowest[group] + _TIE / 10)
    return np.sort(order[best[np.diff(group[best], prepend=-1) > 0]])
