"""Turn a variable rule's factors into violations.

A factor with k values gets k − 1 weights, through a matrix whose columns are orthonormal and sum
to zero. So the values' effects sum to zero, as Varbrul's do, and a prior treats all values alike
whatever their order. An interaction's matrix is the Kronecker product of its factors' matrices.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.files.tables import Table
from maxent.variation.tokens import encode


@dataclass(frozen=True)
class Factor:
    """A column of categories, or of numbers if it has no ``values``: these count from ``mean``."""

    name: str
    values: tuple[str, ...] = ()
    mean: float = 0.0

    def contrasts(self) -> Floats:
        from scipy.linalg import helmert

        return np.asarray(helmert(len(self.values)).T) if self.values else np.ones((1, 1))


def measure(table: Table, factors: Sequence[Factor]) -> dict[Factor, Floats]:
    """Give each token's index in each factor's values, or its number less the mean."""
    categories = [factor for factor in factors if factor.values]
    codes = encode(table, {factor.name: factor.values for factor in categories})
    columns = dict(zip(categories, codes.T.astype(float), strict=True))
    for factor in factors:
        if not factor.values:
            columns[factor] = table.numbers(table.require(factor.name), factor.name) - factor.mean
    return columns


@dataclass(frozen=True)
class Term:
    """One factor, an interaction of several, or with none the rule's input probability."""

    factors: tuple[Factor, ...]

    @property
    def name(self) -> str:
        return ":".join(factor.name for factor in self.factors) or "(input)"

    @property
    def size(self) -> int:
        return math.prod(len(factor.values) - 1 for factor in self.factors if factor.values)

    @property
    def is_slope(self) -> bool:
        return not all(factor.values for factor in self.factors)

    def labels(self) -> list[str]:
        values = [factor.values or ("(per unit)",) for factor in self.factors]
        return [":".join(cell) for cell in product(*values)]

    def contrasts(self) -> Floats:
        """Map the term's weights to the effect of each label: (labels, weights)."""
        matrix: Floats = np.ones((1, 1))
        for factor in self.factors:
            matrix = np.asarray(np.kron(matrix, factor.contrasts()), float)
        return matrix

    def cells(self, columns: dict[Factor, Floats], length: int) -> tuple[Ints, Floats]:
        """Give each token's label, as an index, and the number that multiplies its effect."""
        index, amount = np.zeros(length, np.int64), np.ones(length)
        for factor in self.factors:
            if factor.values:
                index = index * len(factor.values) + columns[factor].astype(np.int64)
            else:
                amount = amount * columns[factor]
        return index, amount
