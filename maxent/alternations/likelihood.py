"""The likelihood of outputs given their inputs.

P(output | input) is the sum of ``exp(−penalty)`` over the candidates that sound like the output,
divided by the sum over all the input's candidates.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from maxent.alternations.candidates import Candidates
from maxent.alternations.pairs import Pairs
from maxent.arrays import Bools, Floats, Ints, totals
from maxent.grammar.model import Grammar

_STEP = 1e-4  # Of a weight. A central difference is then good to about eight digits.


@dataclass(frozen=True, eq=False)
class PairLikelihood:
    """``every`` has the candidates of each input, and ``heard`` those of each pair.

    ``ways`` is the log of how many each pair has. If none has several, the ``observed`` violations
    do not depend on the weights, and the loss is convex.
    """

    every: Candidates
    heard: Candidates
    input_of: Ints
    counts: Floats
    ways: Floats
    observed: Floats

    @classmethod
    def of(cls, grammar: Grammar, pairs: Pairs) -> PairLikelihood:
        assert pairs.outputs is not None
        every = Candidates.of(grammar, pairs)
        heard = every.sounding(pairs.input_of, pairs.outputs)
        flat = heard.paths.under(np.zeros(len(grammar.constraints)))
        counts = pairs.counts * np.isfinite(flat.log_sums)
        return cls(every, heard, pairs.input_of, counts, flat.log_sums, flat.expected(counts))

    @property
    def possible(self) -> Bools:
        """Mark the pairs that the grammar can produce. The others count for nothing."""
        return np.isfinite(self.ways)

    @property
    def is_convex(self) -> bool:
        return not (self.ways > 0).any()

    def counting(self, counts: Floats) -> PairLikelihood:
        """Give the pairs other counts, as for a fold."""
        counts = counts * self.possible
        observed = self.heard.paths.under(0 * self.observed).expected(counts)
        return replace(self, counts=counts, observed=observed)

    def log_probs(self, weights: Floats) -> Floats:
        every, heard = (one.paths.under(weights).log_sums for one in (self.every, self.heard))
        found: Floats = heard - np.where(self.possible, every[self.input_of], 0.0)
        return found

    def at(self, weights: Floats) -> tuple[float, Floats, Floats]:
        """Give −log likelihood, and the observed and the expected violations."""
        every = self.every.paths.under(weights)
        counts = totals(self.input_of, self.counts, len(every.paths.starts))
        loss, observed = counts[counts > 0] @ every.log_sums[counts > 0], self.observed
        if self.is_convex:
            loss += weights @ observed
        else:
            heard, used = self.heard.paths.under(weights), self.counts > 0
            loss -= self.counts[used] @ heard.log_sums[used]
            observed = heard.expected(self.counts)
        return float(loss), observed, every.expected(counts)

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        loss, observed, expected = self.at(weights)
        return loss, observed - expected

    def information(self, weights: Floats) -> Floats:
        """Give the loss's Hessian, by differences of its exact gradient."""
        steps = _STEP * np.eye(len(weights))
        rows = [self.loss(weights + step)[1] - self.loss(weights - step)[1] for step in steps]
        matrix = np.reshape(rows, steps.shape) / (2 * _STEP)
        symmetric: Floats = (matrix + matrix.T) / 2
        return symmetric
