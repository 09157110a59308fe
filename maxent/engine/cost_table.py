"""An automaton whose arcs have costs of their own, such as a grammar's background."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.automaton import DEFAULT_TIER
from maxent.engine.tiers import TierAutomaton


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
