"""The model behind tableaux and variable rules: a choice among each input's candidates.

    P(candidate | input) = exp(−penalty) / Σ exp(−penalty of each candidate for that input)

Statisticians call it conditional logistic regression. Only differences within a tableau matter,
so two weights may be impossible to tell apart. And without a prior, a constraint that no
attested candidate violates has no best weight: higher is always better. Both are detected here.
"""

from __future__ import annotations

import logging
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from maxent.arrays import Bools, Floats, Ints
from maxent.errors import LimitError, Option
from maxent.learning.inference import flat_directions, standard_errors
from maxent.learning.optimise import Optimum, Prior, minimise

logger = logging.getLogger(__name__)

NO_PRIOR = float("inf")
MAX_WEIGHTS = 3000
MAX_VIOLATION_CELLS = 100_000_000
_TOLERANCE = 1e-8  # Tighter than the core's: evaluations are cheap, and users compare with R.
_PRESSING = 1e-4  # A slope, in standard errors, that holds a weight against its bound.
_RARE = 0.01  # Only narrows the search for vanishing candidates, which end far below it.


def check_size(candidates: int, weights: int) -> None:
    if weights > MAX_WEIGHTS or candidates * weights > MAX_VIOLATION_CELLS:
        raise LimitError(
            f"{candidates:,} candidates by {weights:,} weights is over the limit of "
            f"{MAX_WEIGHTS:,} weights or {MAX_VIOLATION_CELLS:,} cells; use fewer weights"
        )


@dataclass(frozen=True, eq=False)
class Choices:
    """Candidates in rows. ``tableau`` numbers each row's tableau: ascending from 0, no gaps."""

    violations: Floats  # (candidates, weights)
    frequencies: Floats
    tableau: Ints

    @cached_property
    def starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.tableau, prepend=-1))

    @cached_property
    def totals(self) -> Floats:
        """For each candidate, the frequency of its whole tableau."""
        return self._sums(self.frequencies)

    def _sums(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.starts)[self.tableau]

    def take(self, rows: Bools) -> Choices:
        tableau = np.unique(self.tableau[rows], return_inverse=True)[1]
        return Choices(self.violations[rows], self.frequencies[rows], tableau)

    def keeping(self, weights: Bools) -> Choices:
        return replace(self, violations=self.violations[:, weights])

    def log_probs(self, weights: Floats) -> Floats:
        penalties = self.violations @ weights
        margins = np.minimum.reduceat(penalties, self.starts)[self.tableau] - penalties
        log_probs: Floats = margins - np.log(self._sums(np.exp(margins)))
        return log_probs

    def log_likelihood(self, weights: Floats) -> float:
        return float(self.frequencies @ self.log_probs(weights))

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        log_probs = self.log_probs(weights)
        surplus = self.frequencies - self.totals * np.exp(log_probs)
        return -float(self.frequencies @ log_probs), surplus @ self.violations

    def _deviations(self, weights: Floats) -> Floats:
        probabilities = np.exp(self.log_probs(weights))
        # Subtracting a row first makes a constraint that decides nothing exactly zero.
        relative = self.violations - self.violations[self.starts][self.tableau]
        relative -= self._sums(probabilities[:, None] * relative)
        relative *= np.sqrt(self.totals * probabilities)[:, None]
        return relative

    def information(self, weights: Floats) -> Floats:
        deviations = self._deviations(weights)
        return deviations.T @ deviations

    def optimum(self, prior: Prior) -> Optimum:
        curvature = (self._deviations(np.zeros_like(prior.mu)) ** 2).sum(axis=0)
        found = minimise(
            self.loss,
            prior,
            start=prior.mu,
            curvature=np.where(curvature > 0, curvature, 1.0),
            tolerance=_TOLERANCE,
        )
        if not found.converged:
            logger.warning(
                "the fit stopped short of the optimum; try a prior (%s)", Option("sigma")
            )
        return found


@dataclass(frozen=True, eq=False)
class Estimate:
    """``free`` weights are neither fixed nor held at a bound. ``unbounded`` ones have no finite
    optimum. ``information`` includes the prior's precision."""

    weights: Floats
    log_likelihood: float
    converged: bool
    information: Floats
    free: Bools
    unbounded: Bools

    def errors(self, contrasts: Floats | None = None) -> Floats:
        return standard_errors(self.information, free=self.free, contrasts=contrasts)


def estimate(choices: Choices, prior: Prior) -> Estimate:
    found = choices.optimum(prior)
    weights = found.weights
    vanishing, unbounded = _separation(choices, prior, weights)
    information = choices.take(~vanishing).information(weights) + np.diag(prior.precision)
    slope = choices.loss(weights)[1] + prior.precision * (weights - prior.mu)
    pressing = slope > _PRESSING * np.sqrt(np.diag(information))
    held = (prior.lower == prior.upper) | ((weights <= prior.lower) & pressing)
    log_likelihood = choices.log_likelihood(weights)
    return Estimate(weights, log_likelihood, found.converged, information, ~held, unbounded)


def _separation(choices: Choices, prior: Prior, weights: Floats) -> tuple[Bools, Bools]:
    """Find the candidates whose probability tends to zero, and the weights that drive it there.

    A linear program seeks a direction that changes nothing among the other candidates of each
    tableau and raises the penalty of as many rare, unattested ones as it can.
    """
    vanishing, unbounded = np.zeros(len(choices.tableau), bool), np.zeros(len(weights), bool)
    loose = (prior.precision == 0) & (prior.lower < prior.upper)
    probabilities = np.exp(choices.log_probs(weights))
    best = np.maximum.reduceat(probabilities, choices.starts)[choices.tableau]
    rare = (choices.frequencies == 0) & (choices.totals > 0) & (probabilities < _RARE * best)
    if not (rare.any() and loose.any()):
        return vanishing, unbounded
    common = choices.take(~rare).keeping(loose)
    basis = flat_directions(common.information(np.zeros(loose.sum())))
    if not basis.size:
        return vanishing, unbounded

    from scipy import sparse
    from scipy.optimize import linprog

    basis /= np.abs(basis).max(axis=0)
    rivals = common.violations[common.starts][choices.tableau[rare]]
    gaps = np.round((choices.violations[rare][:, loose] - rivals) @ basis, 9)
    gaps, which = np.unique(gaps, axis=0, return_inverse=True)
    rising = basis[np.isfinite(prior.lower[loose])]
    count, size = gaps.shape
    rows = sparse.vstack([sparse.csr_array(-gaps), sparse.csr_array(-rising)])
    # SciPy takes a sparse matrix here, though its type stubs do not.
    inequalities: Any = sparse.hstack([rows, sparse.eye_array(count + len(rising), count)])
    solution = linprog(
        np.concatenate([np.zeros(size), -np.ones(count)]),
        A_ub=inequalities,
        b_ub=np.zeros(count + len(rising)),
        bounds=[(None, None)] * size + [(0, 1)] * count,
    ).x
    if solution is not None and (solution[size:] > 0.5).any():
        vanishing[rare] = solution[size:][which.ravel()] > 0.5
        unbounded[loose] = np.abs(basis @ solution[:size]) > 1e-6
    return vanishing, unbounded
