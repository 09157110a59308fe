"""The cheapest *n* pairs between two large sets of points, a pair costing its squared distance.

The assignment problem is solved on a shortlist, which is then renewed. Any improvement to a set of
pairs is a chain of exchanges that brings in at most one new point from each side: the nearest free
point to a paired one, or else the closest two free points. If the shortlist has all of those and
yields no improvement, the pairs are optimal over the whole sets.
"""

from __future__ import annotations

import numpy as np

from maxent.arrays import Bools, Floats, Ints

_ROWS_AT_ONCE = 64


def cheapest_pairs(
    left: Floats, right: Floats, count: int, start: tuple[Ints, Ints] | None = None
) -> tuple[Ints, Ints]:
    """Index ``count`` points of each side, in step. Earlier pairs make a quicker ``start``."""
    from scipy.spatial import KDTree

    rows, columns = start or (np.empty(0, dtype=np.intp),) * 2
    total = np.inf
    while True:
        listed_left, listed_right = np.zeros(len(left), bool), np.zeros(len(right), bool)
        listed_left[rows] = listed_right[columns] = True
        free, fresh = np.flatnonzero(~listed_left), rows[:0]
        if len(free) and not listed_right.all():
            nearest = KDTree(right[~listed_right]).query(left[free])[0]
            fresh = free[np.argsort(nearest, kind="stable")[: count - len(rows) // 2]]
        listed_left[fresh] = True
        _add_nearest(left[np.append(fresh, rows)], right, listed_right)
        _add_nearest(right[columns], left, listed_left)
        some_left, some_right = np.flatnonzero(listed_left), np.flatnonzero(listed_right)
        found_left, found_right, cost = _solve(left[some_left], right[some_right], count)
        if cost >= total * (1 - 1e-12):
            return rows, columns
        rows, columns, total = some_left[found_left], some_right[found_right], cost


def _add_nearest(points: Floats, others: Floats, listed: Bools) -> None:
    """List, for each point in turn, the nearest of the others that is not listed yet."""
    from scipy.spatial.distance import cdist

    barred = np.where(listed, np.inf, 0.0)
    for first in range(0, len(points), _ROWS_AT_ONCE):
        for distances in cdist(points[first : first + _ROWS_AT_ONCE], others, "sqeuclidean"):
            barred[(distances + barred).argmin()] = np.inf
    listed |= np.isinf(barred)


def _solve(left: Floats, right: Floats, count: int) -> tuple[Ints, Ints, float]:
    """Rows that stay unpaired take spare columns, which are cheaper than any true one."""
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    costs = cdist(left, right, "sqeuclidean")
    spare = np.full((len(left), len(left) - count), -1.0)
    rows, columns = linear_sum_assignment(np.hstack([costs, spare]))
    rows, columns = rows[columns < len(right)], columns[columns < len(right)]
    return rows, columns, float(costs[rows, columns].sum())
