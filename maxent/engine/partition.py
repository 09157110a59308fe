"""Exact sums over all strings: the partition function of each length, and expected violations.

``α[n]`` is a matrix over (main state, side state): the total ``exp(−penalty)`` of the strings of
*n* symbols that end there. One step has two stages. A *channel* is a kind of symbol together with
the main state it leads to. First, one matrix product moves the main factor::

    y[channel, side] = Σ transfer[channel, main] · α[main, side]

Then the side factor moves by the channel's kind, which is a scatter. The backward pass runs the
same stages in reverse, for all lengths at once: this is the forward-backward algorithm.

Each step is rescaled. If that could still lose a term that matters, as with weights in the
hundreds, the sums are done again in logarithms, which is slower.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.acceptors import row_kinds
from maxent.engine.automaton import Automaton
from maxent.engine.log_sums import LogSums
from maxent.errors import LimitError

MAX_TRELLIS_CELLS = 100_000_000  # States times the longest word, held for the backward pass.
SAFE_RANGE = 600.0  # Derived: doubles reach e^±709, less room for sums of up to e^100 terms.
# Measured: a dense transfer matrix is quicker below this many cells, or with an arc in so many.
_ALWAYS_DENSE = 100_000
_DENSITY = 7


class Partition:
    """The layout of an automaton's sums, which serves for any weights."""

    def __init__(self, automaton: Automaton) -> None:
        self.automaton = automaton
        table, states = automaton.main.acceptor.next, len(automaton.main)
        self.exists = table >= 0
        codes = automaton.kind_of * states + table
        used = np.zeros((automaton.kind_of.max() + 1) * states, dtype=bool)
        used[codes[self.exists]] = True
        used[0] |= not used.any()
        self.channel_of = np.where(self.exists, np.cumsum(used)[codes] - 1, 0)
        self.kinds, ends = np.divmod(np.flatnonzero(used), states)
        check_size(len(ends) * len(automaton.side), automaton)
        side = automaton.side.acceptor.next
        self.targets = ends[:, None] * len(side) + side.T[self.kinds]
        self.cells = self.channel_of * states + np.arange(states)[:, None]
        self.dense = len(ends) * states <= max(_ALWAYS_DENSE, _DENSITY * self.exists.sum())

    def transfer(self, arcs: Floats) -> Any:
        """Sum the main factor's arc values into a matrix shaped (channels, states)."""
        shape = len(self.kinds), len(arcs)
        if self.dense:
            return np.bincount(self.cells.ravel(), arcs.ravel(), shape[0] * shape[1]).reshape(shape)
        from scipy.sparse import csr_array

        cell_of, columns, row_starts = self._sparse
        return csr_array((np.bincount(cell_of, arcs[self.exists]), columns, row_starts), shape)

    @cached_property
    def _sparse(self) -> tuple[Ints, Ints, Ints]:
        cells, cell_of = np.unique(self.cells[self.exists], return_inverse=True)
        rows, columns = np.divmod(cells, len(self.cells))
        return cell_of, columns, np.searchsorted(rows, np.arange(len(self.kinds) + 1))

    @cached_property
    def groups(self) -> list[tuple[Ints, Ints]]:
        """Main states that share all their channels, with those channels."""
        kinds, firsts = row_kinds(self.channel_of)
        members = np.split(np.argsort(kinds, kind="stable"), np.cumsum(np.bincount(kinds))[:-1])
        return list(zip(members, self.channel_of[firsts], strict=True))

    def sums(self, weights: Floats, longest: int, *, keep: bool = True) -> Sums:
        """Sum over strings of up to ``longest`` symbols. `Sums.expected` needs ``keep``."""
        if keep:
            check_size(max(self.targets.size, self.automaton.size) * longest, self.automaton)
        costs = self.automaton.main.costs(weights), self.automaton.side.costs(weights)
        scaled = ScaledSums(self, *costs, longest, keep)
        doubtful = scaled.doubtful()
        if doubtful.any() and np.isinf(scaled.log_z[doubtful]).all():
            # Acceptors may leave a length with no strings at all, which is no underflow.
            free = (np.where(np.isinf(table), np.inf, 0.0) for table in costs)
            doubtful &= np.isfinite(ScaledSums(self, next(free), next(free), longest, False).log_z)
        passes = LogSums(self.automaton, *costs, longest, keep) if doubtful.any() else scaled
        return Sums(self.automaton, passes, len(weights))

    def log_z(self, weights: Floats, longest: int) -> Floats:
        return self.sums(weights, longest, keep=False).log_z


def check_size(cells: int, automaton: Automaton) -> None:
    if cells > MAX_TRELLIS_CELLS:
        tiers = (*automaton.main.tiers, *automaton.side.tiers)
        raise LimitError(
            f"{automaton.size:,} states times the longest word's length is past the limit of "
            f"{MAX_TRELLIS_CELLS:,}; remove the longest words, or simplify the tiers "
            + ", ".join(tier.name for tier in tiers)
        )


@dataclass(frozen=True, eq=False)
class Sums:
    automaton: Automaton
    passes: ScaledSums | LogSums
    constraints: int

    @property
    def log_z(self) -> Floats:
        """The natural log of Z for each length from 0; ``-inf`` for a length with no strings."""
        return self.passes.log_z

    def expected(self, length_counts: Floats) -> Floats:
        """Give the violations expected in so many words of each length, for each constraint."""
        main, side = self.passes.arc_uses(length_counts)
        totals = self.automaton.main.violations(main, self.constraints)
        return totals + self.automaton.side.violations(side, self.constraints)


def _exponentiate(costs: Floats) -> tuple[Floats, float]:
    """Give values of at most 1, and the cost that was taken out of them."""
    lowest = float(costs.min())
    lowest = lowest if np.isfinite(lowest) else 0.0
    return np.exp(lowest - costs), lowest


@dataclass(frozen=True, eq=False)
class Backward:
    """What follows each arc, in so many words of each length.

    ``shares`` weighs ending after each number of steps. ``ahead``, shaped (channels, steps, side
    states), weighs all that follows a main arc, its side arc included. ``uses`` is how often each
    channel is taken from each side state.
    """

    shares: Floats
    ahead: Floats
    uses: Floats


class ScaledSums:
    """The forward pass. Each ``alphas[n]`` sums to 1, having been divided by ``scales[n]``."""

    def __init__(
        self, layout: Partition, main: Floats, side: Floats, longest: int, keep: bool
    ) -> None:
        self.layout = layout
        self.arcs, main_step = _exponentiate(main[:, :-1])
        side_arcs, side_step = _exponentiate(side[:, :-1])
        main_final, main_end = _exponentiate(main[:, -1])
        side_final, side_end = _exponentiate(side[:, -1])
        self.final = np.outer(main_final, side_final)
        self.side_arcs = side_arcs.T[layout.kinds]
        self.transfer = layout.transfer(self.arcs)
        alpha: Any = np.zeros(self.final.shape)
        alpha[layout.automaton.main.acceptor.start, layout.automaton.side.acceptor.start] = 1.0
        self.alphas, self.moved = [alpha], []
        self.scales, self.ends = np.ones(longest + 1), np.zeros(longest + 1)
        self.ends[0] = np.vdot(alpha, self.final)
        targets = layout.targets.ravel()
        for length in range(1, longest + 1):
            moved = self.transfer @ alpha
            moved *= self.side_arcs
            total = moved.sum()
            if not total > 1e-290:
                break
            moved *= 1 / total
            alpha = np.bincount(targets, moved.ravel(), alpha.size).reshape(self.final.shape)
            self.scales[length], self.ends[length] = total, np.vdot(alpha, self.final)
            if keep:
                self.alphas.append(alpha)
                self.moved.append(moved)
        self._log_scales = np.cumsum(np.log(self.scales))
        with np.errstate(divide="ignore"):
            self._log_sums = self._log_scales + np.log(self.ends)
        taken_out = np.arange(longest + 1) * (main_step + side_step) + main_end + side_end
        self.log_z: Floats = self._log_sums - taken_out

    def doubtful(self) -> Any:
        """Mark the lengths at which a term too small to hold could have grown to matter."""
        rough = np.arange(len(self.scales)) * np.log(max(1.0, self.arcs.sum(axis=1).max()))
        ceiling = np.maximum.accumulate(self._log_scales - rough) + rough
        if (self._log_sums < ceiling - SAFE_RANGE)[1:].any():
            growth = self._growth()
            ceiling = np.array(
                [(self._log_scales[: n + 1] + growth[n::-1]).max() for n in range(len(rough))]
            )
        doubtful = self._log_sums < ceiling - SAFE_RANGE
        doubtful[0] = False  # No word is empty.
        return doubtful

    def _growth(self) -> Floats:
        """Bound, for each number of steps, the log of the most that any state's mass can grow."""
        onward, growth = np.ones(self.final.size), np.zeros(len(self.scales))
        for step in range(1, len(growth)):
            onward = (self.transfer.T @ (onward[self.layout.targets] * self.side_arcs)).ravel()
            onward += 1e-250  # More than underflow can have lost, so this stays a bound.
            growth[step] = growth[step - 1] + np.log(onward.max())
            onward /= onward.max()
        return growth

    def backward(self, length_counts: Floats) -> Backward:
        """Run the backward pass, for all lengths at once."""
        layout, steps = self.layout, len(self.moved)
        shares = np.divide(length_counts, self.ends, where=length_counts > 0, out=0 * self.ends)
        back = np.empty((len(layout.kinds), steps, self.final.shape[1]))
        uses = np.zeros(layout.targets.shape)
        beta = shares[steps] * self.final
        reverse = self.transfer.T
        for length in reversed(range(steps)):
            ahead = beta.ravel()[layout.targets]
            uses += ahead * self.moved[length]
            ahead *= self.side_arcs
            ahead *= 1 / self.scales[length + 1]
            back[:, length] = ahead
            beta = reverse @ ahead
            beta += shares[length] * self.final
        return Backward(shares[: steps + 1], back, uses)

    def arc_uses(self, length_counts: Floats) -> tuple[Floats, Floats]:
        """Give how often each arc of the two factors is expected to be taken."""
        layout, back = self.layout, self.backward(length_counts)
        # Shaped (states or channels, steps, side states): the last two are summed as one.
        alphas = np.stack(self.alphas, axis=1)
        endings = (back.shares @ alphas) * self.final
        before = alphas[:, :-1].reshape(len(alphas), -1)
        after = back.ahead.reshape(len(back.ahead), -1)
        if layout.dense:
            main = (after @ before.T).ravel()[layout.cells]
        else:
            main = np.empty(self.arcs.shape)
            for states, channels in layout.groups:
                main[states] = before[states] @ after[channels].T
        side = np.zeros((len(layout.automaton.side.columns), self.final.shape[1]))
        firsts = np.flatnonzero(np.diff(layout.kinds, prepend=-1))
        side[layout.kinds[firsts]] = np.add.reduceat(back.uses, firsts)
        side[-1] = endings.sum(axis=0)
        return np.column_stack([main * self.arcs, endings.sum(axis=1)]), side.T
