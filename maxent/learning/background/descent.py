"""L-BFGS for tens of thousands of parameters, of which only a few have bounds.

SciPy's takes longer over such a step than the exact sums do, and has no place for a
preconditioner. Bounds are kept by projection (Bertsekas 1982).
"""

from __future__ import annotations

from collections import deque
from typing import Any

import numpy as np

from maxent import progress
from maxent.arrays import Floats
from maxent.learning.background.curvature import Curvature
from maxent.learning.optimise import Loss, Optimum

_MEMORY = 12
_RESCALE = 3  # Measured: steps between measurements of the preconditioner's scale.
_WINDOW = 6  # The descent ends when so many steps together gain less than the tolerance.
_SUFFICIENT = 1e-4  # Armijo's constant.
_SHORTEST = 1e-9
_FIRST_GAIN = 0.05  # Of the objective. A first step that promises more than this is shortened.


def descend(
    objective: Loss,
    start: Floats,
    bounds: tuple[Floats, Floats],
    guess: Curvature,
    tolerance: float,
    max_iterations: int,
) -> Optimum:
    """Minimise. ``bounds`` are those of the first parameters."""
    from scipy.linalg.blas import saxpy

    lower, upper = bounds
    head, point = slice(len(lower)), start.copy()
    point[head] = point[head].clip(lower, upper)
    value, gradient = objective(point)
    values = [value]
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=_MEMORY)
    stretch = None
    for iteration in range(1, max_iterations + 1):
        lowest, highest = point[head] <= lower, point[head] >= upper
        held = np.flatnonzero(lowest & (gradient[head] >= 0) | highest & (gradient[head] <= 0))
        direction: Any = gradient.astype(np.float32)
        shares = []
        direction[held] = 0.0
        for moved, turned, curvature in reversed(history):
            shares.append(moved @ direction / curvature)
            direction = saxpy(turned, direction, a=-shares[-1])
        direction = guess.solve(direction, held.tolist())
        if stretch is None:
            stretch = min(1.0, _FIRST_GAIN * (1 + abs(value)) / (float(gradient @ direction) or 1))
        direction *= stretch
        for (moved, turned, curvature), share in zip(history, reversed(shares), strict=True):
            direction = saxpy(moved, direction, a=share - turned @ direction / curvature)
        length = 1.0
        while length > _SHORTEST:
            trial = point - length * direction
            allowed = trial[head].clip(lower, upper)
            allowed[held] = point[held]
            if (allowed != trial[head]).any():
                # The rest of the step was to offset moves that the bounds forbid.
                trial += guess.following(allowed - trial[head])
                trial[head] = allowed
            step = trial - point
            promised = gradient @ step
            if promised < 0:
                reached, slope = objective(trial)
                if reached <= value + _SUFFICIENT * promised:
                    break
            length *= 0.3
        else:
            if not history:
                return Optimum(point, value, True, iteration)
            history.clear()
            continue
        moved, turned = step.astype(np.float32), (slope - gradient).astype(np.float32)
        turned[held] = 0.0
        if (curvature := float(moved @ turned)) > 0:
            history.append((moved, turned, curvature))
            if iteration % _RESCALE == 1:
                stretch = curvature / float(turned @ guess.solve(turned, held.tolist()))
        point, value, gradient = trial, reached, slope
        values.append(value)
        progress.report("fitting the background: step %d, objective %.1f", iteration, value)
        if len(values) > _WINDOW and values[-_WINDOW - 1] - value < tolerance:
            return Optimum(point, value, True, iteration)
    return Optimum(point, value, False, max_iterations)
