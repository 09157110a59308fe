"""Constraints that do no work: never violated, duplicates, or weighted zero."""

from __future__ import annotations

import numpy as np
import pandas as pd

from maxent.arrays import Floats
from maxent.grammar.model import Grammar
from maxent.learning.criticism.identities import duplicates, violable
from maxent.learning.fitting import FitResult

ZERO = 0.005  # A weight that rounds to 0.00.
_OVERLAP = 0.1  # Arbitrary: the least that is named, in violations per violation of the idle one.
_NAMED = 3


def idle_constraints(grammar: Grammar, fitted: FitResult | None) -> pd.DataFrame:
    """List each idle constraint once, in the grammar's order, under the first reason that holds."""
    constraints = grammar.constraints
    possible = violable(grammar.compiled)
    firsts = duplicates(grammar.compiled, possible)
    rows: list[tuple[str, str, str]] = []
    for index, one in enumerate(constraints):
        if not possible[index]:
            rows.append((one.name, "never violated", ""))
        elif index in firsts:
            rows.append((one.name, "duplicate", constraints[firsts[index]].name))
        elif fitted and _fixed_by_length(fitted, index):
            rows.append((one.name, "decided by length", ""))
        elif one.weight is not None and abs(one.weight) < ZERO:
            others = _covering(fitted.information[index], grammar.weights, index) if fitted else []
            rows.append((one.name, "zero weight", ", ".join(constraints[i].name for i in others)))
    return pd.DataFrame(rows, columns=["constraint", "problem", "work_done_by"])


def _fixed_by_length(fitted: FitResult, index: int) -> bool:
    """Tell a count that cannot vary from one that the weights have all but frozen."""
    return not (fitted.information[index, index] or fitted.uniform_information[index, index])


def _covering(covariances: Floats, weights: Floats, index: int) -> list[int]:
    """Find the constraints that add most penalty to the words that violate this one.

    ``Cov(Cᵢ, Cⱼ) / Var(Cⱼ)`` is how many more violations of *i* come with each one of *j*.
    """
    if not covariances[index]:
        return []
    overlaps = covariances / covariances[index]
    overlaps[(np.abs(overlaps) < _OVERLAP) | (np.abs(weights) < ZERO)] = 0.0
    added = (overlaps * weights).round(9)
    return [one for one in np.argsort(-added, kind="stable")[:_NAMED].tolist() if added[one] > 0]
