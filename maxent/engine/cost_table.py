"""An automaton whose arcs have costs of their own, and how to make those costs start at zero.

Adding a *price* to every symbol, or moving cost from one arc to the next, changes no word's
probability among the words of its length. `levelled` uses both freedoms. Afterwards an arc costs
what is lost by taking it rather than the best one, so no cost is negative and some word is free
(Mohri's weight pushing, in the tropical semiring).
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.automaton import DEFAULT_TIER
from maxent.engine.tiers import TierAutomaton

_SPAN = 60  # Symbols. Derived: a cycle of up to six arcs fits into it a whole number of times.
_MARGIN = 0.01  # Arbitrary: every cycle keeps this much for each arc, so none is free.


@dataclass(frozen=True, eq=False)
class CostTable(TierAutomaton):
    """A part of the default tier that has no constraints. ``table`` is shaped like ``next``.

    After the grammar's own ``constraints``, a vector of weights may go on with a number for each
    arc, which is added to its cost. Those weights' violations are the uses of the arcs.
    """

    table: Floats
    constraints: int

    @classmethod
    def of(cls, following: Ints, table: Floats, constraints: int) -> CostTable:
        states, symbols = table.shape
        no_outputs = np.zeros((states, 0), bool), np.zeros((0, symbols), bool)
        none = np.zeros(0, np.intp)
        return cls(DEFAULT_TIER, following, *no_outputs, none, none, table, constraints)

    def costs(self, weights: Floats) -> Floats:
        added = weights[self.constraints :]
        return self.table + added.reshape(self.table.shape) if len(added) else self.table

    def violations(self, uses: Floats, constraints: int) -> Floats:
        totals = np.zeros(constraints)
        if constraints > self.constraints:
            totals[self.constraints :] = uses.ravel()
        return totals


def highest_price(following: Ints, costs: Floats) -> float:
    """Give the most that can be taken off each symbol with no cycle of arcs becoming free.

    ``following`` is shaped (states, symbols), and ``costs`` has one more column, for the end.
    """
    least = [np.zeros(len(following))]
    for _ in range(2 * _SPAN):
        least.append((costs[:, :-1] + least[-1][following]).min(axis=1))
    return float((least[-1] - least[_SPAN]).min() / _SPAN - _MARGIN)


def levelled(following: Ints, costs: Floats, price: float) -> Floats:
    """Take ``price`` off each symbol, and a constant off each word. Words start in state 0.

    No arc may lead back to state 0, and the price must not be above `highest_price`.
    """
    arcs, ends = costs[:, :-1] - price, costs[:, -1].copy()
    ends[0] = np.inf  # No word is empty.
    least = ends
    while ((lower := np.minimum(least, (arcs + least[following]).min(axis=1))) < least).any():
        least = lower
    ends[0] = least[0]
    return np.column_stack([arcs + least[following], ends]) - least[:, None]
