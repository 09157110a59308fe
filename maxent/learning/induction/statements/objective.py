"""What a statement is worth, in nats. The search has no other objective.

    saving = E − O − O·log(E / O)  −  charge·O
    worth  = (saving − cost) · 0.8 ^ terms

O counts its violations in independent words, and E those that chance gives once the statements
before it are allowed for. So the saving is what it adds to the log likelihood, less a charge for
each exception. The charge is one nat, so O / E must be under about a third; what is weaker is left
to the background. A ban whose classes the search has cut to fit pays two (O / E under 0.22). A
familiar tendency pays a quarter (0.53), since compounds and loans blur any harmony.

The cost is the log of the number of statements that are as short, so the luckiest of many accidents
does not pass. The last factor prefers the general statement: each further term in the description
of a class must add a quarter to the worth. A familiar statement has no terms to pay for.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from maxent.arrays import Floats

ODDS = math.log(20)  # Chance alone gives a statement in at most one lexicon of twenty.
# A longer dictionary should not give a longer sketch, so past so many words the price rises.
_ENOUGH_WORDS = 2000
_MOST_EXCEPTIONS = 0.05  # Of words. What more of them have is not rare, whatever chance gives.


_CHARGES = (1.0, 0.25), (2.0, 1.0)  # For a tendency and for a ban: cut to fit, and familiar.
_PER_TERM = np.float32(0.8)


@dataclass(frozen=True)
class Objective:
    """The objective among so many independent ``words``. What is no ban is a tendency to agree."""

    words: float
    is_ban: bool
    is_familiar: bool = False

    @property
    def price(self) -> float:
        """What a nat of a class's description costs."""
        return max(1.0, self.words / _ENOUGH_WORDS)

    def saving(self, observed: Any, expected: Any, among: Any = None) -> Any:
        """If the violations are counted ``among`` so many pairs, the rest are evidence too."""
        charge = _CHARGES[self.is_ban][self.is_familiar]
        expected = np.maximum(expected, observed) + 1e-6
        saving = expected - observed
        if among is not None:
            rest = np.maximum(among - observed, 0)
            saving = rest * np.log((rest + 0.5) / (np.maximum(among - expected, 0) + 0.5))
        saving = saving - observed * (np.log(expected / (observed + 1e-6)) + charge)
        most = _MOST_EXCEPTIONS * self.words if self.is_ban else np.inf
        return np.where(observed <= most, saving, -np.inf)

    def worth(self, savings: Any, costs: Any, terms: Any, skips: bool) -> Any:
        """A tier that ``skips`` some segments counts as one more term."""
        return (savings - costs) * _PER_TERM ** (skips + (0 if self.is_familiar else terms))


def description_costs(terms: Floats) -> Floats:
    """Give a code in which shorter descriptions cost less, and whose chances add up to 1."""
    shares = 1 / np.searchsorted(np.sort(terms), terms, side="right")
    costs: Floats = -np.log(shares / shares.sum())
    return costs
