"""All the strings of an automaton as paths through layers, to draw from and to search.

A layer is the number of symbols still to come, so one backward pass serves every length. It
gives each state the total weight of its completions (`log_totals`) or the cost of its cheapest
(`least_costs`). With those, a walk from the start never has to turn back.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.partition import SAFE_RANGE, Partition, check_size


class Paths(Protocol):
    """Strings as paths from a start, in the layer of their length, down to layer 0."""

    @property
    def starts(self) -> Ints:
        """For each length, the state from which its strings set out."""

    @property
    def symbols(self) -> int:
        """How many symbols there are."""

    @property
    def end_costs(self) -> Floats:
        """For each state of layer 0, the cost of ending there."""

    def arcs(self, layer: int, states: Ints) -> tuple[Ints, Floats]:
        """Give targets in the layer below, and costs (``inf`` if barred), as (states, symbols)."""

    def log_totals(self, scale: float) -> list[Floats]:
        """By layer and state, give the log of ``Σ exp(−scale · cost)`` over the completions."""

    def least_costs(self) -> list[Floats]:
        """By layer and state, give the cost of the cheapest completion."""


def at_starts(paths: Paths, layers: Sequence[Floats]) -> Floats:
    """Pick out the value for whole strings of each length."""
    return np.array([layer[start] for layer, start in zip(layers, paths.starts, strict=False)])


def scaled(costs: Floats, scale: float) -> Floats:
    """Multiply costs, leaving barred arcs barred even if ``scale`` is zero or negative."""
    if scale > 0:
        return costs * scale
    return np.multiply(costs, scale, out=costs.copy(), where=np.isfinite(costs))


def _finite_range(values: Floats) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    return (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)


class Trellis:
    """The strings of up to ``longest`` symbols. A state is ``main · side states + side``."""

    def __init__(self, partition: Partition, weights: Floats, longest: int) -> None:
        automaton = partition.automaton
        check_size(automaton.size * longest, automaton)
        self._layout, self.longest = partition, longest
        self._main, self._side = automaton.main.costs(weights), automaton.side.costs(weights)
        self._width = width = len(automaton.side)
        main, side = automaton.main.acceptor, automaton.side.acceptor
        self._main_next = np.maximum(main.next, 0) * width
        self._side_next = side.next[:, automaton.kind_of]
        self._side_by_symbol = self._side[:, automaton.kind_of]
        self.starts: Ints = np.full(longest + 1, main.start * width + side.start)
        self.symbols = len(automaton.kind_of)
        self.end_costs: Floats = np.add.outer(self._main[:, -1], self._side[:, -1]).ravel()

    def arcs(self, layer: int, states: Ints) -> tuple[Ints, Floats]:
        main, side = np.divmod(states, self._width)
        costs = self._main[main, :-1] + self._side_by_symbol[side]
        return self._main_next[main] + self._side_next[side], costs

    def log_totals(self, scale: float) -> list[Floats]:
        main, side = scaled(self._main, scale), scaled(self._side, scale)
        lowest, highest = _finite_range(main[:, :-1])
        reverse = self._layout.whole.transfer(np.exp(lowest - main[:, :-1])).T
        side_arcs = side.T[self._layout.kinds]
        layers = [-np.add.outer(main[:, -1], side[:, -1]).ravel()]
        for _ in range(self.longest):
            ahead = layers[-1][self._layout.targets] - side_arcs
            bottom, top = _finite_range(ahead)
            with np.errstate(divide="ignore"):
                if top - bottom + highest - lowest < SAFE_RANGE:
                    totals = np.log(reverse @ np.exp(ahead - top)) + (top - lowest)
                else:  # Each state is rescaled by its own largest term.
                    peak = -self._cheapest(main, -ahead)
                    peak[np.isinf(peak)] = 0.0
                    totals = np.zeros(peak.shape)
                    for costs, channels in zip(main.T, self._layout.channel_of.T, strict=False):
                        totals += np.exp(ahead[channels] - costs[:, None] - peak)
                    totals = np.log(totals) + peak
            layers.append(totals.ravel())
        return layers

    def least_costs(self, sign: float = 1.0) -> list[Floats]:
        """With a ``sign`` of -1, give minus the cost of the dearest completion."""
        main, side = scaled(self._main, sign), scaled(self._side, sign)
        side_arcs = side.T[self._layout.kinds]
        layers = [np.add.outer(main[:, -1], side[:, -1]).ravel()]
        for _ in range(self.longest):
            ahead = layers[-1][self._layout.targets] + side_arcs
            layers.append(self._cheapest(main, ahead).ravel())
        return layers

    def _cheapest(self, main: Floats, ahead: Floats) -> Floats:
        least = np.full((len(main), self._width), np.inf)
        for costs, channels in zip(main.T, self._layout.channel_of.T, strict=False):
            onward = ahead[channels]
            onward += costs[:, None]
            np.minimum(least, onward, out=least)
        return least
