"""Choose, for words in which some symbols are open, the reading with the lowest penalty.

Ties go to the reading that departs least from the word as given, and then to the one that departs
later.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.charts.words import Words
from maxent.engine.choices import TIE, Choices, Paths
from maxent.engine.cost_table import CostTable
from maxent.engine.tiers import TierAutomaton

_WORDS_AT_ONCE = 4000  # Measured.
_WORTH_MERGING = 50_000  # Measured: open positions enough to repay the joining of automata.
_MAX_PAIRS = 10_000  # Measured: a larger table of arcs falls out of the processor's cache.


def best_readings(
    tiers: Sequence[TierAutomaton], weights: Floats, words: Words, positions: Ints, options: Ints
) -> Words:
    """``options`` has the symbols that each of ``positions`` may be, padded with -1."""
    tables = [CostTable.of(tier.next, tier.costs(weights), len(weights)) for tier in tiers]
    tables = _merged(tables) if len(positions) > _WORTH_MERGING else tables
    symbols, departures = words.symbols.copy(), np.append(0.0, np.full(options.shape[1], TIE))
    firsts = np.searchsorted(positions, words.starts)
    rows = np.flatnonzero(np.diff(firsts, append=len(positions)))
    for first in range(0, len(rows) if tiers else 0, _WORDS_AT_ONCE):
        batch = rows[first : first + _WORDS_AT_ONCE]
        places = words.positions(batch)
        span = slice(*np.searchsorted(positions, [places[0], places[-1] + 1]))
        table = np.full((len(places), len(departures)), -1)
        table[:, 0] = symbols[places]
        others = np.where(options[span] == symbols[positions[span], None], -1, options[span])
        is_open = np.isin(places, positions[span], kind="table")
        table[is_open, 1:] = others
        boundary = tiers[0].next.shape[1] - 1
        choices = Choices.by_position(table, words.lengths[batch], boundary, departures)
        symbols[places] = Paths(choices, tables).under(weights).best().symbols
    return Words(symbols, words.lengths)


def _merged(tables: list[CostTable]) -> list[CostTable]:
    """Join the smaller automata into one, of the pairs of states that can be reached."""
    tables = sorted(tables, key=lambda one: -len(one.next))
    while len(tables) > 1 and len(tables[-1].next) * len(tables[-2].next) <= _MAX_PAIRS:
        a, b = tables.pop(), tables.pop()
        width = len(b.next)
        reached, new = np.zeros(len(a.next) * width, dtype=bool), np.array([0])
        while len(new):
            reached[new] = True
            following = (a.next[new // width] * width + b.next[new % width]).ravel()
            new = np.unique(following[~reached[following]])
        left, right = np.divmod(np.flatnonzero(reached), width)
        following = (np.cumsum(reached) - 1)[a.next[left] * width + b.next[right]]
        tables.append(CostTable.of(following, a.table[left] + b.table[right], a.constraints))
        tables.sort(key=lambda one: -len(one.next))
    return tables


def tells_apart(tiers: Sequence[TierAutomaton], options: Ints) -> bool:
    """Say whether any constraint cares which of a row of ``options`` is taken."""
    options = np.unique(options, axis=0)
    others = np.where(options < 0, options.max(axis=1, keepdims=True), options)
    return any(
        (table[:, others] != table[:, others[:, :1]]).any()
        for tier in tiers
        for table in (tier.next, tier.accepts)
    )
