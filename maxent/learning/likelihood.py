"""The likelihood of a lexicon, which enters only as violation totals and a length histogram."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats
from maxent.engine.partition import Partition, Sums

_SMOOTHING = 4.0  # Measured: the curvature of a constraint that the lexicon never violates.


@dataclass(frozen=True, eq=False)
class Likelihood:
    """``length_counts`` runs from length 0. With ``joint``, all its lengths share one Z."""

    partition: Partition
    observed: Floats
    length_counts: Floats
    joint: bool = False

    @property
    def curvature(self) -> Floats:
        """A guess at the Hessian's diagonal: near the optimum, a count's variance is its mean."""
        return self.observed + _SMOOTHING

    def forward(self, weights: Floats) -> tuple[float, Sums, Floats]:
        """Give −log likelihood, the sums, and how many words of each length the model expects."""
        counts = self.length_counts
        sums = self.partition.sums(weights, len(counts) - 1)
        if self.joint:
            log_total = np.logaddexp.reduce(sums.log_z[1:])
            normaliser = counts.sum() * log_total
            counts = np.append(0.0, counts.sum() * np.exp(sums.log_z[1:] - log_total))
        else:
            normaliser = counts[counts > 0] @ sums.log_z[counts > 0]
        return float(weights @ self.observed + normaliser), sums, counts

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Give −log likelihood and its gradient, which is observed minus expected violations."""
        value, sums, counts = self.forward(weights)
        return value, self.observed - sums.expected(counts)
