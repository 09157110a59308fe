"""Minimise an objective that is not convex, from several starts.

A sum over hidden structure can have several optima: stress on the middle of three syllables is
an iamb at the left or a trochee at the right, and weights between the two fit worse than either.
L-BFGS finds the one nearest its start. So it is run again from seeded random weights, and the
lowest objective is kept. That is the best found, which need not be the best there is.

Two ends are one optimum if they have the same objective, and so has the point halfway between
them. Ends along a flat valley are then one, and two analyses that tie are two.
"""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats
from maxent.errors import InputError, Option
from maxent.learning.optimise import MAX_ITERATIONS, TOLERANCE, Loss, Optimum, Prior, minimise
from maxent.seeds import DEFAULT_SEED, generator

logger = logging.getLogger(__name__)

DEFAULT_RESTARTS = 10
_SPREAD = 10.0  # Arbitrary: weights so far apart are as good as ranked.
# Arbitrary. Objectives tie within a likelihood ratio of 1.001, and a share for rounding.
_TIE, _RELATIVE_TIE = 1e-3, 1e-8


@dataclass(frozen=True)
class Optima:
    """Where each start ended, in order. ``distinct`` has one end for each optimum, best first.

    Of ends that tie, the earliest is taken. An end that did not converge is no optimum, and is in
    ``distinct`` only if it is the best. ``perfect`` says that no weights can do better.
    """

    ends: tuple[Optimum, ...]
    distinct: tuple[Optimum, ...]
    perfect: bool

    @property
    def best(self) -> Optimum:
        return self.distinct[0]

    @property
    def reached(self) -> int:
        """Count the starts that did as well as the best."""
        return sum(_tied(end.objective, self.best.objective) for end in self.ends)

    def warn(self, label: str = "") -> None:
        """Say so if the starts ended at different optima. ``label`` begins the message."""
        if len(self.distinct) == 1:
            return
        best, second = (end.objective for end in self.distinct[:2])
        gap = "fits as well" if _tied(best, second) else f"is worse by {second - best:.3f}"
        found = (
            f"{len(self.ends)} starts ended at {len(self.distinct)} different optima. The best is "
            f"kept, which {self.reached} reached; the next {gap}"
        )
        if self.perfect:
            logger.warning("%s%s", label, found)
        else:
            logger.warning(
                "%s%s. Raising %s may find a better one", label, found, Option("restarts")
            )


def check_restarts(restarts: int) -> int:
    if restarts < 0:
        raise InputError((Option("restarts"), f" must be 0 or more, not {restarts}"))
    return restarts


def minimise_with_restarts(
    loss: Loss,
    prior: Prior,
    *,
    start: Floats,
    curvature: Floats,
    restarts: int = DEFAULT_RESTARTS,
    seed: int = DEFAULT_SEED,
    floor: float = -math.inf,
    rescue: Callable[[Floats], Floats | None] | None = None,
    tolerance: float = TOLERANCE,
    max_iterations: int = MAX_ITERATIONS,
) -> Optima:
    """Run `minimise` from ``start``, and then from ``restarts`` random weights around it.

    ``floor`` is a value that the objective cannot go below. A start that reaches it is the last.
    If none does, ``rescue`` is given the best weights so far, and may offer one more start.
    More restarts with the same seed only add to the earlier starts.
    """
    rng, ends = generator(seed), list[Optimum]()
    lower = np.maximum(prior.lower, np.minimum(start, prior.upper) - _SPREAD)
    upper = np.minimum(prior.upper, np.maximum(start, prior.lower) + _SPREAD)

    def starts() -> Iterator[Floats]:
        yield start
        yield from (rng.uniform(lower, upper) for _ in range(restarts))
        best = min(ends, key=lambda end: end.objective)
        if rescue is not None and (offered := rescue(best.weights)) is not None:
            yield offered

    check_restarts(restarts)
    for number, weights in enumerate(starts(), 1):
        end = minimise(
            loss,
            prior,
            start=weights,
            curvature=curvature,
            max_iterations=max_iterations,
            tolerance=tolerance,
            task=f"fitting from start {number}",
        )
        ends.append(end)
        if perfect := _tied(end.objective, floor):
            break
    distinct = _distinct(ends, lambda weights: loss(weights)[0] + prior.cost(weights))
    return Optima(tuple(ends), distinct, perfect)


def _tied(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=_RELATIVE_TIE, abs_tol=_TIE)


def _distinct(ends: list[Optimum], objective: Callable[[Floats], float]) -> tuple[Optimum, ...]:
    def same(one: Optimum, other: Optimum) -> bool:
        return _tied(one.objective, other.objective) and _tied(
            one.objective, objective((one.weights + other.weights) / 2)
        )

    lowest = min(end.objective for end in ends)
    best = [end for end in ends if _tied(end.objective, lowest)]
    kept = [next((end for end in best if end.converged), best[0])]
    for end in sorted(ends, key=lambda end: end.objective):
        if end.converged and not any(end is other or same(end, other) for other in kept):
            kept.append(end)
    return tuple(kept)
