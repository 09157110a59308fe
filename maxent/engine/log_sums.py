"""The forward and backward passes in logarithms, for weights too far apart to rescale."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.automaton import Automaton


class LogSums:
    """``main`` and ``side`` are the two factors' arc costs."""

    def __init__(
        self, automaton: Automaton, main: Floats, side: Floats, longest: int, keep: bool
    ) -> None:
        self._automaton, self._main, self._side = automaton, main, side
        self._final = -np.add.outer(main[:, -1], side[:, -1])
        alpha = np.full(self._final.shape, -np.inf)
        alpha[automaton.main.acceptor.start, automaton.side.acceptor.start] = 0.0
        self._alphas = [alpha]
        self.log_z = np.empty(longest + 1)
        self.log_z[0] = np.logaddexp.reduce(alpha + self._final, axis=None)
        for length in range(1, longest + 1):
            highest, total = np.full(alpha.size, -np.finfo(float).max), np.zeros(alpha.size)
            for _, sources, targets, values in self._arcs():
                np.maximum.at(highest, targets.ravel(), (alpha[sources] + values).ravel())
            for _, sources, targets, values in self._arcs():
                terms = np.exp(alpha[sources] + values - highest[targets])
                total += np.bincount(targets.ravel(), terms.ravel(), alpha.size)
            with np.errstate(divide="ignore"):
                alpha = (np.log(total) + highest).reshape(alpha.shape)
            self.log_z[length] = np.logaddexp.reduce(alpha + self._final, axis=None)
            if keep:
                self._alphas.append(alpha)

    def _arcs(self) -> Iterator[tuple[int, Ints, Ints, Floats]]:
        """For each symbol: the main states it leaves, and by side state its targets and values."""
        main, side = self._automaton.main.acceptor.next, self._automaton.side.acceptor.next
        for symbol, kind in enumerate(self._automaton.kind_of.tolist()):
            sources = np.flatnonzero(main[:, symbol] >= 0)
            targets = np.add.outer(main[sources, symbol] * len(side), side[:, kind])
            values = -np.add.outer(self._main[sources, symbol], self._side[:, kind])
            yield symbol, sources, targets, values

    def arc_uses(self, length_counts: Floats) -> tuple[Floats, Floats]:
        """Give how often each arc of the two factors is expected to be taken."""
        main, side = np.zeros(self._main.shape), np.zeros(self._side.shape)
        later = np.full(self._final.size, -np.inf)
        for length, alpha in reversed(list(enumerate(self._alphas))):
            beta = np.full(self._final.shape, -np.inf)
            if length_counts[length] > 0:
                beta = self._final - self.log_z[length] + np.log(length_counts[length])
            uses = np.exp(alpha + beta)
            main[:, -1] += uses.sum(axis=1)
            side[:, -1] += uses.sum(axis=0)
            for symbol, sources, targets, values in self._arcs():
                onward = values + later[targets]
                beta[sources] = np.logaddexp(beta[sources], onward)
                uses = np.exp(alpha[sources] + onward)
                main[sources, symbol] += uses.sum(axis=1)
                side[:, self._automaton.kind_of[symbol]] += uses.sum(axis=0)
            later = beta.ravel()
        return main, side
