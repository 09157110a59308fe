"""The null parse (Hayes 2012): a word competes with saying nothing.

If silence has the penalty ``midpoint``, and ``slope`` scales both, the word wins with probability

    1 / (1 + exp(slope · (penalty − midpoint))).

That is also the chance that the penalty is under a threshold with a logistic distribution. The
constants give the threshold the mean and the standard deviation of real words' penalties, so that
a word is accepted about as often as a real word picked at random is worse.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats
from maxent.grammar.model import Grammar
from maxent.models.protocol import Model
from maxent.reading.corpus import Corpus

_NO_SPREAD = 1e-9


@dataclass
class Acceptability(Model):
    grammar: Grammar
    midpoint: float
    slope: float

    def score(self, corpus: Corpus) -> Floats:
        return accepted(self.grammar.penalties(corpus), self.midpoint, self.slope)


def accepted(penalties: Floats, midpoint: float | Floats, slope: float) -> Floats:
    chances: Floats = np.exp(-np.logaddexp(0, slope * (penalties - midpoint)))
    return chances


def constants_of(penalties: Floats, counts: Floats) -> tuple[float, float]:
    """Give the midpoint and slope for a lexicon. If its words all score alike, the slope is 1."""
    mean = float(np.average(penalties, weights=counts))
    spread = math.sqrt(np.average((penalties - mean) ** 2, weights=counts))
    return mean, math.pi / math.sqrt(3) / spread if spread > _NO_SPREAD else 1.0
