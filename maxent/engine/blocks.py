"""Cover the pairs of states that strings can reach with a few rectangles.

Most pairs of a main and a side state cannot occur: a main state that follows a vowel already tells
the vowel tier's last symbol. So the main states are dealt into *blocks*, each with only the side
states that go with them and only the channels that they use. A block's matrix is then small and
nearly full, which is where matrix products are quickest.

A *channel* is a kind of symbol together with the main state that it leads to. ``channel_of`` is
shaped (main states, symbols), with -1 where there is no arc.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from maxent.arrays import Bools, Floats, Ints
from maxent.engine.acceptors import row_kinds

_CELLS_AT_ONCE = 1 << 21
_MAX_GROUPS = 2000  # Arbitrary: with more, dealing them takes longer than it saves.
# Measured, in nanoseconds for one step there and back. They decide the speed and nothing else.
_PER_BLOCK, _PER_MOVE, _PER_CELL, _PER_SPARSE_BLOCK, _PER_ARC = 2500, 3, 0.08, 200_000, 0.5


def _dense_time(states: Any, channels: Any, sides: Any) -> Any:
    return _PER_BLOCK + channels * (_PER_MOVE * sides + _PER_CELL * states * (sides + 8))


def _sparse_time(arcs: int, channels: int, sides: int) -> float:
    return _PER_SPARSE_BLOCK + _PER_MOVE * channels * sides + _PER_ARC * arcs * (sides + 3)


class Block:
    """Some main ``states`` by some ``sides``. ``rows`` has each arc's place in ``channels``."""

    def __init__(self, channel_of: Ints, states: Ints, sides: Ints) -> None:
        self.states, self.sides = states, sides
        own = channel_of[states]
        exists = own >= 0
        used = np.bincount(own[exists], minlength=1) > 0
        used[0] |= not used.any()
        self.channels = np.flatnonzero(used)
        self.rows = np.where(exists, np.cumsum(used)[own] - 1, 0)
        self.shape = len(self.channels), len(states)
        self._exists, self._cells = exists, self.rows * len(states) + np.arange(len(own))[:, None]
        dense = _dense_time(len(states), len(self.channels), len(sides))
        sparse = _sparse_time(int(exists.sum()), len(self.channels), len(sides))
        self.dense, self.time = dense <= sparse, min(dense, sparse)

    def transfer(self, arcs: Floats) -> Any:
        """Sum the main factor's arc values into a matrix shaped (channels, states)."""
        own, (channels, states) = arcs[self.states], self.shape
        if self.dense:
            cells = np.bincount(self._cells.ravel(), own.ravel(), channels * states)
            return cells.reshape(self.shape)
        from scipy.sparse import csr_array

        cell_of, columns, starts = self._sparse
        return csr_array((np.bincount(cell_of, own[self._exists]), columns, starts), self.shape)

    @cached_property
    def _sparse(self) -> tuple[Ints, Ints, Ints]:
        cells, cell_of = np.unique(self._cells[self._exists], return_inverse=True)
        rows, columns = np.divmod(cells, len(self.states))
        return cell_of, columns, np.searchsorted(rows, np.arange(len(self.channels) + 1))

    @cached_property
    def groups(self) -> list[tuple[Ints, Ints]]:
        """The places of states that share all their `rows`, with those rows."""
        kinds, firsts = row_kinds(self.rows)
        members = np.split(np.argsort(kinds, kind="stable"), np.cumsum(np.bincount(kinds))[:-1])
        return list(zip(members, self.rows[firsts], strict=True))

    def joined(self, before: Floats, after: Floats) -> Floats:
        """For each arc, multiply its state's row of ``before`` by its channel's of ``after``."""
        if self.dense:
            products: Floats = (after @ before.T).take(self._cells)
            return products
        products = np.empty(self.rows.shape)
        for members, rows in self.groups:
            products[members] = before[members] @ after[rows].T
        return products


def cover(channel_of: Ints, ends: Ints, side_next: Ints, start: tuple[int, int]) -> list[Block]:
    """Give blocks that share no main state, and that hold every pair reached from ``start``.

    A channel leads to its main state in ``ends``, and moves side states by ``side_next``.
    """
    group_of, firsts = row_kinds(channel_of)  # The states of a group have the same future.
    channels = channel_of[firsts]
    reached = _reached(channels, group_of[ends], side_next, (int(group_of[start[0]]), start[1]))
    live = reached.sum(axis=1) > 0
    whole = Block(channel_of, np.flatnonzero(live[group_of]), np.flatnonzero(reached.any(axis=0)))
    if live.sum() > _MAX_GROUPS or whole.time < 8 * _PER_BLOCK:
        return [whole]
    block_of = _deal(channels, reached, np.bincount(group_of))
    blocks = [
        Block(channel_of, np.flatnonzero(own[group_of]), np.flatnonzero(reached[own].any(axis=0)))
        for own in np.arange(block_of.max() + 1)[:, None] == block_of
    ]
    return blocks if sum(block.time for block in blocks) < whole.time else [whole]


def _reached(channels: Ints, ends: Ints, side_next: Ints, start: tuple[int, int]) -> Bools:
    """Mark the side states that occur with each group."""
    width, step = side_next.shape[1], max(1, _CELLS_AT_ONCE // channels.shape[1])
    targets = ends[:, None] * width + side_next
    seen = np.zeros((len(channels), width), dtype=bool)
    seen[start] = True
    fresh = seen
    while fresh.any():
        groups, sides = np.nonzero(fresh)
        taken = np.zeros((len(ends) + 1, width), dtype=bool)  # The last row is for no arc.
        for first in range(0, len(groups), step):
            taken[channels[groups[first : first + step]], sides[first : first + step, None]] = True
        fresh = np.zeros_like(seen)
        fresh.ravel()[targets[taken[:-1]]] = True
        fresh &= ~seen
        seen |= fresh
    return seen


def _deal(channels: Ints, reached: Bools, sizes: Ints) -> Ints:
    """Put each group, widest first, in the block that it slows least; -1 if it is never reached."""
    order = np.lexsort((row_kinds(reached)[0], -reached.sum(axis=1)))
    order = order[reached[order].any(axis=1)]
    lacks_channel = np.ones((channels.max() + 1, len(order) + 1), dtype=bool)
    lacks_side = np.ones((reached.shape[1], len(order) + 1), dtype=bool)
    shapes, times = np.zeros((3, len(order) + 1), np.intp), np.zeros(len(order) + 1)
    block_of, choices = np.full(len(reached), -1), 1  # The last choice is a new block.
    for group in order.tolist():
        own, sides = list(set(channels[group].tolist()) - {-1}), reached[group]
        grown = shapes[:, :choices].copy()
        grown[0] += sizes[group]
        grown[1] += lacks_channel[own, :choices].sum(axis=0)
        grown[2] += lacks_side[sides, :choices].sum(axis=0)
        after = _dense_time(*grown)
        block_of[group] = best = int((after - times[:choices]).argmin())
        shapes[:, best], times[best] = grown[:, best], after[best]
        lacks_channel[own, best] = lacks_side[sides, best] = False
        choices = max(choices, best + 2)
    return block_of
