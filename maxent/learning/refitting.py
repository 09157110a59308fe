"""Refit quickly after a small change, such as a fold held out or a constraint dropped.

The information matrix of the first fit is nearly the Hessian of the second, so BFGS steps that
start from it come close in a few evaluations. They only choose where `minimise` starts: it still
finds the optimum and judges convergence.
"""

from __future__ import annotations

import numpy as np

from maxent.arrays import Bools, Floats
from maxent.learning.likelihood import Likelihood
from maxent.learning.optimise import MAX_ITERATIONS, TOLERANCE, Optimum, Prior, minimise, one_thread

MAX_GUIDED = 1500  # Arbitrary: past so many weights, a step costs more than it saves.
_STEPS = 60
_HALVINGS = 8
_RIDGE = 1e-8  # Of the curvature. With no prior, the Hessian may be singular.


def refit(
    likelihood: Likelihood,
    prior: Prior,
    *,
    start: Floats,
    information: Floats | None,
    max_iterations: int = MAX_ITERATIONS,
) -> Optimum:
    """Find the best weights, given if possible a guess at the ``information`` matrix there."""
    if information is not None and len(start) <= MAX_GUIDED:
        with one_thread():
            start = _approach(likelihood, prior, start, information)
    curvature = likelihood.curvature
    return minimise(
        likelihood.loss, prior, start=start, curvature=curvature, max_iterations=max_iterations
    )


def _approach(likelihood: Likelihood, prior: Prior, start: Floats, information: Floats) -> Floats:
    def objective(weights: Floats) -> tuple[float, Floats]:
        value, gradient = likelihood.loss(weights)
        return value + prior.cost(weights), gradient + prior.precision * (weights - prior.mu)

    scale = np.sqrt(likelihood.curvature + prior.precision)
    hessian = information + np.diag(prior.precision + _RIDGE * scale**2)
    weights = np.clip(start, prior.lower, prior.upper)
    value, gradient = objective(weights)
    for _ in range(_STEPS):
        free = (prior.lower < prior.upper) & ((weights > prior.lower) | (gradient < 0))
        if np.abs(gradient / scale)[free].max(initial=0.0) <= TOLERANCE:
            break
        step = _bounded_step(hessian, gradient, prior.lower - weights, free)
        for _ in range(_HALVINGS):
            lower, slope = objective(weights + step)
            if lower < value:
                break
            step /= 2
        else:
            break
        change, guess = slope - gradient, hessian @ step
        if min(change @ step, guess @ step) > 0:
            hessian += np.outer(change, change / (change @ step))
            hessian -= np.outer(guess, guess / (guess @ step))
        weights, value, gradient = np.maximum(weights + step, prior.lower), lower, slope
    return weights


def _bounded_step(hessian: Floats, gradient: Floats, floor: Floats, free: Bools) -> Floats:
    """Take Newton's step, stopping at its ``floor`` each weight that would pass it."""
    step = np.zeros_like(gradient)
    while True:
        step[free] = 0.0
        step[free] = -np.linalg.solve(
            hessian[np.ix_(free, free)], (gradient + hessian @ step)[free]
        )
        if not (past := free & (step < floor)).any():
            return step
        step[past], free = floor[past], free & ~past
