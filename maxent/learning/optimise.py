"""The one optimiser: L-BFGS-B on a convex loss plus a Gaussian prior.

It minimises ``loss(w) + Σ (wᵢ − μᵢ)² / 2σᵢ²`` between bounds on each weight.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from maxent import progress
from maxent.arrays import Floats
from maxent.errors import InputError
from maxent.grammar.limits import MIN_SIGMA

DEFAULT_SIGMA = 1.0
MAX_ITERATIONS = 5000
TOLERANCE = 1e-5  # On the scaled gradient. Measured: weights then lie within 0.001 of the optimum.
_MEMORY = 30
_RESTARTS = 3

Loss = Callable[[Floats], tuple[float, Floats]]


@dataclass(frozen=True)
class Prior:
    """Per weight: mean, standard deviation (``inf`` for none) and bounds (equal, to fix it)."""

    mu: Floats
    sigma: Floats
    lower: Floats
    upper: Floats

    @property
    def precision(self) -> Floats:
        return self.sigma**-2.0

    def cost(self, weights: Floats) -> float:
        return float(self.precision @ (weights - self.mu) ** 2) / 2


@dataclass(frozen=True)
class Optimum:
    """``objective`` includes the prior's cost. ``converged`` is judged from the gradient alone."""

    weights: Floats
    objective: float
    converged: bool
    iterations: int


def check_sigma(sigma: float) -> float:
    if not sigma >= MIN_SIGMA:
        raise InputError(f"sigma is {sigma:g}; it must be positive, {MIN_SIGMA:f} at least")
    return sigma


@cache
def _thread_pools() -> Any:
    import scipy.optimize  # noqa: F401  # SciPy brings a BLAS of its own, which must be seen.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Hold BLAS to one thread: quicker on small matrices, and sums keep their order."""
    limiter: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limiter


def minimise(
    loss: Loss,
    prior: Prior,
    *,
    start: Floats,
    curvature: Floats,
    tolerance: float = TOLERANCE,
    max_iterations: int = MAX_ITERATIONS,
    task: str = "fitting",
) -> Optimum:
    """Find the best weights. ``loss`` returns its value and gradient, without the prior.

    ``curvature`` is a positive guess at the diagonal of the loss's Hessian. It sets the scale
    of each weight, which changes the number of steps but not the optimum. ``task`` names the
    work in reports of progress.
    """
    from scipy.optimize import Bounds, minimize

    precision = prior.precision
    scale = np.sqrt(curvature + precision)
    lower, upper = prior.lower * scale, prior.upper * scale
    evaluations = iterations = 0

    def objective(scaled: Floats) -> tuple[float, Floats]:
        nonlocal evaluations
        weights = scaled / scale
        value, gradient = loss(weights)
        value += prior.cost(weights)
        evaluations += 1
        progress.report("%s: evaluation %d, objective %.4f", task, evaluations, value)
        return value, (gradient + precision * (weights - prior.mu)) / scale

    point = np.clip(start * scale, lower, upper)
    with one_thread():
        if not (lower < upper).any():
            return Optimum(prior.lower.copy(), objective(point)[0], True, 0)
        # A line search can stall far from the optimum; forgetting the history frees it.
        for _ in range(_RESTARTS):
            found = minimize(
                objective,
                point,
                jac=True,
                method="L-BFGS-B",
                bounds=Bounds(lower, upper),
                options={
                    "maxcor": _MEMORY,
                    "ftol": 0.0,
                    "gtol": tolerance,
                    "maxiter": max_iterations - iterations,
                    "maxfun": 20 * max_iterations,
                },
            )
            point, iterations = found.x, iterations + found.nit
            slope = np.abs(np.clip(point - found.jac, lower, upper) - point).max()
            # Below about √(ε·objective), rounding hides any further descent.
            floor = 100 * math.sqrt(np.finfo(float).eps * abs(found.fun))
            converged = bool(slope <= max(10 * tolerance, floor))
            if converged or iterations >= max_iterations:
                break
    weights = np.clip(point / scale, prior.lower, prior.upper)
    return Optimum(weights, float(found.fun), converged, iterations)
