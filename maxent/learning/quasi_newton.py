"""The quadratic model behind L-BFGS, and its best step within bounds.

The inverse Hessian is modelled as ``K = γ·K₀ + U·M·Uᵀ``: a guess ``K₀``, corrected by the last few
steps and the changes of gradient that they made (the compact form of Byrd, Nocedal and Schnabel
1994). Unlike in L-BFGS-B, the guess may be a whole matrix.

If the weights in a set *A* are to move to their bounds, by ``b``, the best step is
``d = K·(λ − g)``, where the forces ``λ`` are zero outside *A* and make ``d[A] = b``. The set is
found by trying: a weight that passes a bound joins it, and one that its bound must pull leaves.
"""

from __future__ import annotations

import numpy as np

from maxent.arrays import Floats, Ints

_MEMORY = 30
# Arbitrary. After some rounds no weight may leave the set, so that it cannot go in circles.
_ROUNDS, _OPEN_ROUNDS = 8, 3
_FLAT = 1e-10  # A change of gradient at so nearly a right angle to its step is rounding error.


class QuasiNewton:
    """``guess`` is at the Hessian, or at its diagonal. ``stretch`` is γ."""

    def __init__(self, guess: Floats) -> None:
        self._guess, self.stretch = guess, 1.0
        self._inverse = np.linalg.inv(guess) if guess.ndim == 2 else 1 / guess
        self.forget()

    def forget(self) -> None:
        # Rows of steps, of changes of gradient, and of K₀ times those.
        self._history = np.empty((3, 0, len(self._guess)))

    def guessed(self, gradient: Floats) -> Floats:
        """Multiply by K₀."""
        return self._inverse @ gradient if self._inverse.ndim == 2 else self._inverse * gradient

    def learn(self, step: Floats, change: Floats) -> None:
        """Take in a step, and how it changed the gradient."""
        curvature, guessed = float(step @ change), self.guessed(change)
        if curvature > _FLAT * float(np.abs(step) @ np.abs(change)) and change @ guessed > 0:
            row = np.array([step, change, guessed])[:, None]
            self._history = np.concatenate([self._history[:, 1 - _MEMORY :], row], axis=1)
            self.stretch = curvature / float(change @ guessed)
        else:  # The objective is as good as straight here.
            self.stretch *= 4

    def step(self, gradient: Floats, lower: Floats, upper: Floats) -> Floats:
        """Give a step between ``lower`` and ``upper`` that about minimises the model."""
        basis, middle = self._correction()
        free = -self.stretch * self.guessed(gradient) - middle @ (basis @ gradient) @ basis
        low, high = (lower == 0) & (gradient >= 0), (upper == 0) & (gradient <= 0)
        for round_ in range(_ROUNDS):
            held, step = np.flatnonzero(low | high), free
            forces, bound = np.zeros(len(free)), np.where(low, lower, upper)[held]
            if len(held):
                forces[held] = self._forces(held, bound - free[held], basis[:, held], middle)
                step = (
                    free + self.stretch * self.guessed(forces) + middle @ (basis @ forces) @ basis
                )
                step[held] = bound
            below, above = step < lower, step > upper
            leaving = np.where(low, forces < 0, forces > 0) & (lower < upper)
            leaving &= round_ < _OPEN_ROUNDS
            if not (below | above | leaving).any():
                break
            low, high = low & ~leaving | below, high & ~leaving | above
        return np.clip(step, lower, upper)

    def _correction(self) -> tuple[Floats, Floats]:
        """Give Uᵀ and M."""
        steps, changes, guessed = self._history
        lengths = np.sqrt(np.einsum("ij,ij->i", steps, changes))[:, None]
        steps, changes, guessed = steps / lengths, changes / lengths, guessed / lengths
        inverse, size = np.linalg.inv(np.triu(steps @ changes.T)), len(steps)
        middle = np.zeros((2 * size, 2 * size))
        inner = np.eye(size) + self.stretch * guessed @ changes.T
        middle[:size, :size] = inverse.T @ inner @ inverse
        middle[:size, size:], middle[size:, :size] = -inverse.T, -inverse
        return np.vstack([steps, self.stretch * guessed]), middle

    def _forces(self, held: Ints, moves: Floats, basis: Floats, middle: Floats) -> Floats:
        """Solve ``K[A, A]·λ = moves``; by Woodbury's identity where K₀ is diagonal."""
        if self._inverse.ndim == 2:
            matrix = self.stretch * self._inverse[np.ix_(held, held)] + basis.T @ middle @ basis
            return np.linalg.solve(matrix, moves)
        stiffness = self._guess[held] / self.stretch
        weighed = middle @ (basis * stiffness)
        shares = np.linalg.solve(np.eye(len(middle)) + weighed @ basis.T, weighed @ moves)
        forces: Floats = stiffness * (moves - shares @ basis)
        return forces
