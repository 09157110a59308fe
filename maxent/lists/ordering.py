"""Random orders of trials with a limit on runs of one condition.

Shuffling until an order passes takes for ever on a long list, and drawing trial by trial piles
the commonest condition up at the end. So a valid order is built, and random stretches of it are
then reversed wherever that keeps it valid. A reversal undoes itself, so no order is favoured.
"""

from __future__ import annotations

import numpy as np

from maxent.arrays import Ints

_REVERSALS = 20  # For each trial. Measured: the places of conditions settle after 3.


def shortest_runs(conditions: Ints) -> int:
    """Give the lowest limit on runs that some order meets."""
    commonest = int(np.bincount(conditions).max())
    return -(-commonest // (len(conditions) - commonest + 1))


def ordered(conditions: Ints, items: Ints, max_run: int, rng: np.random.Generator) -> Ints:
    """Order the rows. Those of one item are kept from following each other, if they can be."""
    kind, item, order = conditions.tolist(), items.tolist(), _valid(conditions, max_run, rng)
    size = len(order)

    def run_fits(cut: int) -> bool:
        """Check the run that spans the gap before this place."""
        if not 0 < cut < size:
            return True
        first, last, own = cut, cut, kind[order[cut]]
        while first and kind[order[first - 1]] == own:
            first -= 1
        while last + 1 < size and kind[order[last + 1]] == own:
            last += 1
        return last - first < max_run

    def partners(cut: int) -> bool:
        return 0 < cut < size and item[order[cut - 1]] == item[order[cut]]

    for start, end in np.sort(rng.integers(size + 1, size=(_REVERSALS * size, 2))).tolist():
        before, stretch = partners(start) + partners(end), order[start:end]
        order[start:end] = stretch[::-1]
        if partners(start) + partners(end) > before or not (
            max_run >= size or (run_fits(start) and run_fits(end))
        ):
            order[start:end] = stretch
    return np.array(order, dtype=np.intp)


def _valid(conditions: Ints, max_run: int, rng: np.random.Generator) -> list[int]:
    """Always take the condition with most rows left, of those that may come next."""
    waiting: dict[int, list[int]] = {}
    for row in rng.permutation(len(conditions)).tolist():
        waiting.setdefault(int(conditions[row]), []).append(row)
    order, last, run = list[int](), -1, 0
    while len(order) < len(conditions):
        allowed = (one for one in waiting if one != last or run < max_run)
        chosen = max(allowed, key=lambda one: len(waiting[one]))
        order.append(waiting[chosen].pop())
        last, run = chosen, run + 1 if chosen == last else 1
    return order
