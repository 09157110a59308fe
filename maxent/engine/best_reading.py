"""Choose, for words in which some symbols are open, the reading with the lowest penalty.

This is Viterbi's algorithm for all words at once. A hypothesis is a word, its state on each tier
and its cost; of those that agree in all but cost, only the best goes on. Ties go to the reading
that departs least from the word as given, and then to the one that departs later.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.tiers import TierAutomaton
from maxent.phonology.words import Words

_WORDS_AT_ONCE = 2000
_TIE = 1e-9  # The cost of a departure: far above rounding error, far below any weight.


def best_readings(
    tiers: Sequence[TierAutomaton], weights: Floats, words: Words, positions: Ints, options: Ints
) -> Words:
    """``options`` has the symbols that each of ``positions`` may be, padded with -1."""
    costs = [tier.costs(weights) for tier in tiers]
    symbols = words.symbols.copy()
    others = np.full((len(symbols), options.shape[1]), -1, dtype=np.int32)
    others[positions] = np.where(options == symbols[positions, None], -1, options)
    rows = np.flatnonzero(np.bincount(words.owners[positions]))
    for start in range(0, len(rows) if tiers else 0, _WORDS_AT_ONCE):
        batch = rows[start : start + _WORDS_AT_ONCE]
        _decode(tiers, costs, symbols, others, words.starts[batch], words.lengths[batch])
    return Words(symbols, words.lengths)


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
    tiers: Sequence[TierAutomaton],
    costs: list[Floats],
    symbols: Ints,
    others: Ints,
    starts: Ints,
    lengths: Ints,
) -> None:
    """Write the best readings into ``symbols``."""
    word = np.arange(len(starts))
    cost = np.zeros(len(word))
    states = [np.full(len(word), tier.start) for tier in tiers]
    trail: list[tuple[Ints, Ints, Ints, Ints]] = []
    for position in range(int(lengths.max())):
        going = np.flatnonzero(lengths[word] > position)
        place = starts[word[going]] + position
        choices = np.column_stack([symbols[place], others[place]])
        row, choice = np.nonzero(choices >= 0)
        parent, symbol, place = going[row], choices[row, choice], place[row]
        word, cost = word[parent], cost[parent] + _TIE * (choice > 0)
        ending = lengths[word] == position + 1
        key, room = word, len(starts)
        for index, (tier, table) in enumerate(zip(tiers, costs, strict=True)):
            before = states[index][parent]
            states[index] = tier.next[before, symbol]
            cost += table[before, symbol] + ending * table[states[index], -1]
            if room * len(table) >= 2**62:
                key, room = np.unique(key, return_inverse=True)[1], len(key)
            key, room = key * len(table) + states[index] * ~ending, room * len(table)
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
