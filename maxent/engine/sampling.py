"""Draw strings exactly, each with probability ``exp(−penalty) / Z(length)``.

A symbol is drawn in proportion to its arc's weight times the total weight of all that can follow
it, so nothing is rejected. All strings advance together, and those in one state share one table.
"""

from __future__ import annotations

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.charts.words import Words
from maxent.engine.partition import Partition
from maxent.engine.trellis import Paths, Trellis, at_starts, scaled
from maxent.errors import InputError

_STRINGS_AT_ONCE = 1 << 16  # Arbitrary: bounds the working memory.


def sample(partition: Partition, weights: Floats, lengths: Ints, rng: np.random.Generator) -> Words:
    """Draw one string of symbols for each of ``lengths``, independently and in that order."""
    trellis = Trellis(partition, weights, int(lengths.max(initial=0)))
    return Sampler(trellis).draw(lengths, rng)[0]


class Sampler:
    """Draws paths in proportion to ``exp(−scale · cost)``. ``log_z`` is by length, from 0."""

    def __init__(self, paths: Paths, scale: float = 1.0) -> None:
        self.paths, self.scale = paths, scale
        self.totals = paths.log_totals(scale)
        self.log_z = at_starts(paths, self.totals)

    def draw(self, lengths: Ints, rng: np.random.Generator) -> tuple[Words, Floats]:
        """Give a string of each length, and its cost before scaling."""
        for length in lengths[np.isinf(self.log_z[lengths])][:1].tolist():
            raise InputError(f"no string of {length} segments exists")
        words = Words(np.empty(lengths.sum(), dtype=np.int32), lengths)
        costs = np.empty(len(lengths))
        for first in range(0, len(lengths), _STRINGS_AT_ONCE):
            rows = first + np.argsort(-lengths[first : first + _STRINGS_AT_ONCE], kind="stable")
            costs[rows] = self._walk(words, rows, rng)
        return words, costs

    def _walk(self, words: Words, rows: Ints, rng: np.random.Generator) -> Floats:
        """Fill in ``rows``, which come longest first, so that those under way are a prefix."""
        lengths = words.lengths[rows]
        ends, states, costs = words.starts[rows] + lengths, self.paths.starts[lengths], 0.0 * rows
        for layer in range(int(lengths[0]), 0, -1):
            going = np.count_nonzero(lengths >= layer)
            present = np.zeros(len(self.totals[layer]), dtype=bool)
            present[states[:going]] = True
            distinct = np.flatnonzero(present)
            row_of = np.empty(len(present), dtype=np.intp)
            row_of[distinct] = np.arange(len(distinct))
            targets, arc_costs = self.paths.arcs(layer, distinct)
            log_shares = self.totals[layer - 1][targets] - scaled(arc_costs, self.scale)
            log_shares -= self.totals[layer][distinct, None]
            row = row_of[states[:going]]
            symbols = choose(np.exp(log_shares), row, rng)
            words.symbols[ends[:going] - layer] = symbols
            arcs = row * self.paths.symbols + symbols
            states[:going] = targets.ravel()[arcs]
            costs[:going] += arc_costs.ravel()[arcs]
        return costs + self.paths.end_costs[states]


def choose(shares: Floats, rows: Ints, rng: np.random.Generator) -> Ints:
    """Draw a column from each of ``rows``, by one binary search for all. A zero is never drawn."""
    step = 1 << (shares.shape[1] - 1).bit_length()
    running = np.cumsum(shares, axis=1)
    table = np.ones((len(shares), step))
    np.divide(running, running[:, -1:], out=table[:, : shares.shape[1]])
    flat, points = table.ravel(), rng.random(len(rows))
    first = rows * step
    places = first.copy()
    while step := step // 2:
        places += (flat[step - 1 :].take(places) <= points) * step
    columns: Ints = places - first
    return columns
