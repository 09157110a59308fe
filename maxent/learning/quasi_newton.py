"""The quadratic model behind L-BFGS, and its best step within bounds.

The inverse Hessian is modelled as ``K = γ·K₀ + U·M·Uᵀ``: a guess ``K₀``, corrected by the last few
steps and the changes of gradient that they made (the compact form of Byrd, Nocedal and Schnabel
1994). Unlike in L-BFGS-B, the guess may be a whole matrix, or one too large to write down.

If the weights in a set *A* are to move to their bounds, by ``b``, the best step is
``d = K·(λ − g)``, where the forces ``λ`` are zero outside *A* and make ``d[A] = b``. The set is
found by trying: a weight that passes a bound joins it, and one that its bound must pull leaves.
"""

from __future__ import annotations

from typing import Any, Protocol

import numpy as np

from maxent.arrays import Floats, Ints

_MEMORY = 30
# Measured: past so many weights, reading the history is most of a step, so it is kept short and
# in single precision.
_MANY, _SHORT_MEMORY = 20_000, 12
# Arbitrary. After some rounds no weight may leave the set, so that it cannot go in circles.
_ROUNDS, _OPEN_ROUNDS = 8, 3
_FLAT = 1e-10  # A change of gradient at so nearly a right angle to its step is rounding error.


class Guess(Protocol):
    """K₀. Only the first weights may have bounds: ``corner`` is their part, or its diagonal."""

    corner: Floats

    def solve(self, gradient: Floats) -> Floats:
        """Multiply by K₀."""

    def following(self, change: Floats) -> Floats:
        """Give the step in which the first weights change so, and the rest make up for it."""


class Inverted:
    """The guess that comes of a Hessian, or of its diagonal. Any weight may have bounds."""

    def __init__(self, hessian: Floats) -> None:
        inverse = np.linalg.inv(hessian) if hessian.ndim == 2 else 1 / hessian
        self.corner: Floats = np.asarray(inverse, np.float64)

    def solve(self, gradient: Floats) -> Floats:
        return _times(self.corner, gradient)

    def following(self, change: Floats) -> Floats:
        return change


def _times(matrix: Floats, vector: Floats) -> Floats:
    return matrix @ vector if matrix.ndim == 2 else matrix * vector


class QuasiNewton:
    """The model about a point with this ``gradient``. ``stretch`` is γ."""

    def __init__(self, guess: Guess, gradient: Floats) -> None:
        self._guess, self.stretch = guess, 1.0
        self._gradient, self._guessed = gradient, guess.solve(gradient)
        many = len(gradient) > _MANY
        memory = _SHORT_MEMORY if many else _MEMORY
        self._type: Any = np.float32 if many else np.float64
        # A ring of pairs of rows: a step s, and K₀ times its change of gradient y, with s·y = 1.
        self._ring = np.empty((memory, 2, len(gradient)), self._type)
        # Of pair i with the y of pair j, which is no older.
        self._products = np.zeros((2, memory, memory))
        self._learned = 0

    def forget(self) -> None:
        self._learned = 0

    @property
    def _rows(self) -> Floats:
        return self._ring[: self._learned].reshape(-1, len(self._gradient))

    def learn(self, step: Floats, gradient: Floats) -> None:
        """Move by a step, to a point with this gradient."""
        solved = self._guess.solve(gradient)
        change, guessed = gradient - self._gradient, solved - self._guessed
        self._gradient, self._guessed = gradient, solved
        curvature, square = float(step @ change), float(change @ guessed)
        if curvature > _FLAT * float(np.abs(step) @ np.abs(change)) and square > 0:
            slot, scale = self._learned % len(self._ring), curvature**-0.5
            self._ring[slot, 0], self._ring[slot, 1] = step * scale, guessed * scale
            self._learned += 1
            products = (self._rows @ change.astype(self._type) * scale).reshape(-1, 2).T
            self._products[:, : products.shape[1], slot] = products
            self.stretch = curvature / square
        else:  # The objective is as good as straight here.
            self.stretch *= 4

    def step(self, lower: Floats, upper: Floats) -> Floats:
        """Give a step that about minimises the model, with its first weights between bounds."""
        rows, middle, corner = self._rows, self._middle(), self._guess.corner
        head = slice(len(corner))
        basis, gradient = rows[:, head].astype(np.float64), self._gradient[head]
        shares = middle @ (rows @ self._gradient.astype(self._type))
        free = -self.stretch * self._guessed[head] - shares @ basis
        low, high = (lower == 0) & (gradient >= 0), (upper == 0) & (gradient <= 0)
        for round_ in range(_ROUNDS):
            held = np.flatnonzero(low | high)
            forces, bound = np.zeros(len(free)), np.where(low, lower, upper)[held]
            if len(held):
                forces[held] = self._forces(held, bound - free[held], basis[:, held], middle)
            pushed, turned = _times(corner, forces), middle @ (basis @ forces)
            step = free + self.stretch * pushed + turned @ basis
            step[held] = bound
            below, above = step < lower, step > upper
            leaving = np.where(low, forces < 0, forces > 0) & (lower < upper)
            leaving &= round_ < _OPEN_ROUNDS
            if not (below | above | leaving).any():
                break
            low, high = low & ~leaving | below, high & ~leaving | above
        whole = self._guess.following(pushed) - self._guessed if len(held) else -self._guessed
        whole *= self.stretch
        whole += (turned - shares).astype(self._type) @ rows
        whole[head] = np.clip(step, lower, upper)
        return whole

    def _middle(self) -> Floats:
        """Give M, for the rows as they lie in the ring."""
        size = min(self._learned, len(self._ring))
        order = np.arange(self._learned - size, self._learned) % len(self._ring)
        crossed, squares = np.triu(self._products[:, order[:, None], order])
        inverse = np.linalg.inv(crossed)
        inner = np.eye(size) + self.stretch * (squares + np.triu(squares, 1).T)
        middle, steps, guessed = np.zeros((2 * size, 2 * size)), 2 * order, 2 * order + 1
        middle[steps[:, None], steps] = inverse.T @ inner @ inverse
        middle[steps[:, None], guessed] = -self.stretch * inverse.T
        middle[guessed[:, None], steps] = -self.stretch * inverse
        return middle

    def _forces(self, held: Ints, moves: Floats, basis: Floats, middle: Floats) -> Floats:
        """Solve ``K[A, A]·λ = moves``; by Woodbury's identity where K₀ is diagonal."""
        corner = self._guess.corner
        if corner.ndim == 2:
            matrix = self.stretch * corner[np.ix_(held, held)] + basis.T @ middle @ basis
            return np.linalg.solve(matrix, moves)
        stiffness = 1 / (corner[held] * self.stretch)
        weighed = middle @ (basis * stiffness)
        shares = np.linalg.solve(np.eye(len(middle)) + weighed @ basis.T, weighed @ moves)
        forces: Floats = stiffness * (moves - shares @ basis)
        return forces
