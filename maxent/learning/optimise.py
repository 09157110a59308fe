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
from maxent.arrays import Bools, Floats
from maxent.errors import InputError
from maxent.grammar.limits import MIN_SIGMA

DEFAULT_SIGMA = 1.0
MAX_ITERATIONS = 5000
TOLERANCE = 1e-5  # On the scaled gradient. Measured: weights then lie within 0.001 of the optimum.
_MEMORY = 30
_RESTARTS = 3
MAX_PRECONDITIONED = 1500  # Arbitrary: past so many weights, the matrix costs more than it saves.
_RIDGE = 1e-8  # Of the curvature. With no prior, the Hessian may be singular.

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
    import scipy.linalg  # noqa: F401  # SciPy brings a BLAS of its own, which must be seen.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Hold BLAS to one thread: quicker on small matrices, and sums keep their order."""
    limiter: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limiter


class _Axes:
    """The coordinates in which L-BFGS-B works, where the objective is about as steep every way.

    Scaling each weight keeps its bounds a box. A Hessian also undoes the correlations of the
    ``mixed`` weights, which then have no bounds; they follow the others as the Hessian predicts.
    """

    def __init__(self, prior: Prior, scale: Floats, hessian: Floats | None, mixed: Bools) -> None:
        from scipy.linalg import solve_triangular

        self._scale, self._mixed = scale.copy(), np.flatnonzero(mixed)
        self._rows = self._inverse = np.zeros((0, len(scale)))
        if hessian is not None and mixed.any():
            root = np.linalg.cholesky(hessian[np.ix_(mixed, mixed)])
            self._rows = solve_triangular(root, hessian[mixed], lower=True)
            left = np.diag(hessian) - (self._rows**2).sum(axis=0)
            self._scale = np.where(mixed, 1.0, np.sqrt(np.maximum(left, _RIDGE * scale**2)))
            own = -self._rows / self._scale
            own[:, mixed] = np.eye(len(root))
            self._inverse = solve_triangular(root.T, own)
        self.lower = np.where(mixed, -np.inf, prior.lower * self._scale)
        self.upper = np.where(mixed, np.inf, prior.upper * self._scale)

    def point(self, weights: Floats) -> Floats:
        point = weights * self._scale
        point[self._mixed] = self._rows @ weights
        return np.clip(point, self.lower, self.upper)

    def weights(self, point: Floats) -> Floats:
        weights = point / self._scale
        weights[self._mixed] = self._inverse @ point
        return weights

    def slope(self, gradient: Floats) -> Floats:
        slope = gradient / self._scale
        slope[self._mixed] = 0.0
        return slope + gradient[self._mixed] @ self._inverse


def minimise(
    loss: Loss,
    prior: Prior,
    *,
    start: Floats,
    curvature: Floats,
    preconditioner: Floats | None = None,
    tolerance: float = TOLERANCE,
    max_iterations: int = MAX_ITERATIONS,
    task: str = "fitting",
) -> Optimum:
    """Find the best weights. ``loss`` returns its value and gradient, without the prior.

    ``curvature`` is a positive guess at the diagonal of the loss's Hessian, and ``preconditioner``
    a positive semidefinite guess at all of it, such as the information matrix of a similar fit.
    They change the number of steps but not the optimum. ``task`` names the work in progress.
    """
    from scipy.optimize import Bounds, minimize

    precision, lower, upper = prior.precision, prior.lower, prior.upper
    scale = np.sqrt(curvature + precision)
    hessian, mixed = None, np.zeros(len(start), dtype=bool)
    weights, value, gradient = np.clip(start, lower, upper), 0.0, np.zeros(len(start))
    if preconditioner is not None and len(start) <= MAX_PRECONDITIONED:
        hessian = preconditioner + np.diag(precision + _RIDGE * scale**2)
        mixed = (lower < weights) & (weights < upper)
    evaluations = iterations = stalls = 0

    def objective(point: Floats) -> tuple[float, Floats]:
        nonlocal evaluations, weights, value, gradient
        weights = axes.weights(point)
        value, gradient = loss(weights)
        value += prior.cost(weights)
        gradient = gradient + precision * (weights - prior.mu)
        evaluations += 1
        progress.report("%s: evaluation %d, objective %.4f", task, evaluations, value)
        return value, axes.slope(gradient)

    def steepest() -> float:
        room = (lower - weights) * scale, (upper - weights) * scale
        return float(np.abs(np.clip(-gradient / scale, *room)).max())

    def escaped() -> Bools:
        return mixed & ((weights < lower) | (weights > upper))

    def watch(intermediate_result: object) -> None:  # SciPy knows a callback by this name.
        if mixed.any() and (escaped().any() or steepest() <= tolerance):
            raise StopIteration

    with one_thread():
        if not (lower < upper).any():
            return Optimum(lower.copy(), loss(lower)[0] + prior.cost(lower), True, 0)
        while True:
            axes = _Axes(prior, scale, hessian, mixed)
            found = minimize(
                objective,
                axes.point(weights),
                jac=True,
                method="L-BFGS-B",
                bounds=Bounds(axes.lower, axes.upper),
                callback=watch,
                options={
                    "maxcor": _MEMORY,
                    "ftol": 0.0,
                    "gtol": tolerance,
                    "maxiter": max(1, max_iterations - iterations),
                    "maxfun": 20 * max_iterations,
                },
            )
            iterations += found.nit
            if not np.array_equal(weights, axes.weights(found.x)):  # A failed trial came last.
                objective(found.x)
            # Below about √(ε·objective), rounding hides any further descent.
            floor = 100 * math.sqrt(np.finfo(float).eps * abs(value))
            converged, strays = steepest() <= max(10 * tolerance, floor), escaped()
            weights = np.clip(weights, lower, upper)
            if strays.any():
                mixed &= ~strays
                continue
            # A line search can stall far from the optimum; forgetting the history frees it.
            stalls, mixed = stalls + 1, np.zeros_like(mixed)
            if converged or stalls == _RESTARTS or iterations >= max_iterations:
                return Optimum(weights, value, converged, iterations)
