"""All the strings of an automaton as paths through layers, to draw from and to search.

A layer is the number of symbols still to come, so one backward pass serves every length. It
gives each state the total weight of its completions (`log_totals`) or the cost of its cheapest
(`least_costs`). With those, a walk from the start never has to turn back.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.partition import SAFE_RANGE, Partition, check_size

_CELLS_AT_ONCE = 1 << 16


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
    """The strings of up to ``longest`` symbols. A state is one of the partition's pairs."""

    def __init__(self, partition: Partition, weights: Floats, longest: int) -> None:
        automaton, pairs = partition.automaton, partition.pairs
        check_size(len(pairs) * longest, automaton)
        self._pairs, self.longest = pairs, longest
        self._main, self._side = automaton.main.costs(weights), automaton.side.costs(weights)
        self._main_next = automaton.main.acceptor.next
        self._side_next = automaton.side.acceptor.next[:, automaton.kind_of]
        self._side_by_symbol = self._side[:, automaton.kind_of]
        self.starts: Ints = np.full(longest + 1, pairs.start)
        self.symbols = len(automaton.kind_of)
        self.end_costs: Floats = self._main[pairs.mains, -1] + self._side[pairs.sides, -1]

    def arcs(self, layer: int, states: Ints) -> tuple[Ints, Floats]:
        main, side = self._pairs.mains[states], self._pairs.sides[states]
        targets = self._pairs.number[self._main_next[main], self._side_next[side]]
        costs = self._main[main, :-1] + self._side_by_symbol[side]
        costs[targets < 0] = np.inf
        return np.maximum(targets, 0), costs

    def log_totals(self, scale: float) -> list[Floats]:
        pairs, main = self._pairs, scaled(self._main[:, :-1], scale)
        lowest, highest = _finite_range(main)
        arcs, side_arcs = np.exp(lowest - main), pairs.of_moves(scaled(self._side, scale), np.inf)
        reverse = pairs.reverse([block.transfer(arcs) for block in pairs.blocks])
        layers = [-scaled(self.end_costs, scale)]
        for _ in range(self.longest):
            ahead = layers[-1][pairs.targets] - side_arcs
            bottom, top = _finite_range(ahead)
            with np.errstate(divide="ignore"):
                if top - bottom + highest - lowest < SAFE_RANGE:
                    totals = np.log(reverse(np.exp(ahead - top))) + (top - lowest)
                else:  # Each state is rescaled by its own largest term.
                    peak = -self._cheapest(main, -ahead)
                    peak[np.isinf(peak)] = 0.0
                    totals = np.zeros(peak.shape)
                    for own, onward in self._onward(main, -ahead):
                        totals[own] += np.exp(-onward - peak[own]).sum(axis=0)
                    totals = np.log(totals) + peak
            layers.append(totals)
        return layers

    def least_costs(self, sign: float = 1.0) -> list[Floats]:
        """With a ``sign`` of -1, give minus the cost of the dearest completion."""
        main, layers = scaled(self._main[:, :-1], sign), [scaled(self.end_costs, sign)]
        side_arcs = self._pairs.of_moves(scaled(self._side, sign), np.inf)
        for _ in range(self.longest):
            layers.append(self._cheapest(main, layers[-1][self._pairs.targets] + side_arcs))
        return layers

    def _onward(self, main: Floats, ahead: Floats) -> Iterator[tuple[slice, Floats]]:
        """Give a block's pairs, and some symbols' costs plus those ``ahead`` of their moves."""
        pairs = self._pairs
        for block, own, moves in zip(pairs.blocks, pairs.pairs_in, pairs.moves_in, strict=True):
            costs, by_channel = main[block.states].T, ahead[moves].reshape(-1, len(block.sides))
            step = max(1, _CELLS_AT_ONCE // (own.stop - own.start))
            for first in range(0, len(costs), step):
                onward = by_channel.take(block.rows.T[first : first + step], axis=0)
                onward += costs[first : first + step, :, None]
                yield own, onward.reshape(len(onward), -1)

    def _cheapest(self, main: Floats, ahead: Floats) -> Floats:
        least = np.full(len(self._pairs), np.inf)
        for own, onward in self._onward(main, ahead):
            np.minimum(least[own], onward.min(axis=0), out=least[own])
        return least
