"""Decide whether any weights at all make the attested outputs win.

An output wins if one of its parses has a lower penalty than every parse of every unattested
output. Only then can the unattested ones be made as rare as one likes. Once a winning parse is
chosen for each input, that is a set of linear inequalities, and since weights can be scaled up, a
margin of 1 is as good as any (Potts, Pater, Jesney, Bhatt and Becker 2010).

The search tries the choices of parse, depth first. It solves for the parses chosen so far, finds
an input that those weights get wrong, and tries each of its parses in turn. A branch ends when its
inequalities have no solution. If every branch does, there are no such weights, of any size.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent import progress
from maxent.arrays import Floats, Ints
from maxent.learning.optimise import Prior
from maxent.variation.parses import Parses

MAX_PROGRAMS = 3000  # Arbitrary: some ten seconds. A count, so that all machines agree.
_ROWS_AT_ONCE = 30  # Measured: inequalities added to a program in a round.
_TIE = 1e-6  # Of penalties. Above the solver's tolerance.
_SOLVED, _INFEASIBLE = 0, 2


@dataclass(frozen=True)
class Verdict:
    """Either ``weights`` that do it, or a ``conflict`` of tableaux that none can get right at once.

    With neither, the search gave up. No tableau can be spared from the conflict, unless the search
    gave up while narrowing it.
    """

    weights: Floats | None = None
    conflict: tuple[int, ...] = ()


class _UndecidedError(Exception):
    """The search has used up its linear programs, or the solver could not settle one."""


def losing(parses: Parses, weights: Floats) -> Ints:
    """List the attested tableaux in which an unattested output wins or ties."""
    return _losing(parses, parses.choices.penalties(weights))


def _losing(parses: Parses, penalties: Floats) -> Ints:
    heard, starts = parses.frequencies > 0, parses.choices.starts
    best = np.minimum.reduceat(np.where(heard, penalties, np.inf), starts)
    rival = np.minimum.reduceat(np.where(heard, np.inf, penalties), starts)
    return np.flatnonzero(np.isfinite(best) & (rival < best + _TIE))


def seek_winners(parses: Parses, prior: Prior) -> Verdict:
    """Search all weights that the prior's bounds allow: fixed, non-negative, or of either sign."""
    search = _Search(parses, prior)
    try:
        weights, conflict = search.among(np.arange(len(parses.choices.starts)))
    except _UndecidedError:
        return Verdict()
    if weights is not None:
        return Verdict(weights)
    try:
        for tableau in sorted(conflict, reverse=True):
            if tableau in conflict:
                weights, fewer = search.among(np.array(sorted(conflict - {tableau})))
                conflict = fewer if weights is None else conflict
    except _UndecidedError:
        pass  # The larger conflict is proved all the same.
    return Verdict(conflict=tuple(sorted(conflict)))


class _Search:
    """The unknowns are the movable weights, and a scale of at least 1 for all the fixed ones."""

    def __init__(self, parses: Parses, prior: Prior) -> None:
        self._parses, self._programs = parses, 0
        self._movable = prior.lower < prior.upper
        self._fixed = np.where(self._movable, 0.0, prior.lower)
        choices = parses.choices
        violations = choices.violations[:, self._movable]
        self._violations = np.column_stack([violations, choices.penalties(self._fixed)])
        self._lower = np.append(prior.lower[self._movable], 1.0)
        self._options = np.bincount(choices.tableau[parses.attested], None, len(choices.starts))

    def among(self, tableaux: Ints) -> tuple[Floats | None, set[int]]:
        """Give weights for these tableaux, or None and those of them that the proof used."""
        used: set[int] = set()
        none = np.empty((0, len(self._lower)))
        pending: list[tuple[list[int], Floats, Floats]] = [([], none, self._lower.clip(0))]
        while pending:
            chosen, needed, point = pending.pop()
            if (solved := self._solve(chosen, needed, point)) is None:
                continue
            needed, point = solved
            penalties = self._violations @ point
            wrong = np.intersect1d(_losing(self._parses, penalties), tableaux)
            if not len(wrong):
                weights = self._fixed.copy()
                weights[self._movable] = point[:-1] / point[-1]
                return weights, used
            tableau = int(wrong[self._options[wrong].argmin()])
            used.add(tableau)
            rows = self._parses.attested
            rows = rows[self._parses.choices.tableau[rows] == tableau]
            # The last is tried first, and is the nearest to winning.
            pending += [([*chosen, r], needed, point) for r in rows[np.argsort(-penalties[rows])]]
        return None, used

    def _solve(
        self, chosen: list[int], needed: Floats, point: Floats
    ) -> tuple[Floats, Floats] | None:
        """Make the chosen rows win. Few inequalities matter, so they are added as they fail.

        ``needed`` has those added so far, which ``point`` meets. Both are given back, updated.
        """
        from scipy.optimize import linprog

        tableau = self._parses.choices.tableau
        winner = np.full(len(self._options), -1)
        winner[tableau[chosen]] = chosen
        rivals = np.flatnonzero((winner[tableau] >= 0) & (self._parses.frequencies == 0))
        gaps = self._violations[rivals] - self._violations[winner[tableau[rivals]]]
        while ((margins := gaps @ point) < 0.5).any():
            self._programs += 1
            progress.report("seeking weights for the attested outputs: step %d", self._programs)
            if self._programs > MAX_PROGRAMS:
                raise _UndecidedError
            needed = np.vstack([needed, gaps[np.argsort(margins)[:_ROWS_AT_ONCE]]])
            result = linprog(
                np.isfinite(self._lower).astype(float),
                A_ub=-needed,
                b_ub=-np.ones(len(needed)),
                bounds=[(lower, None) for lower in self._lower],
            )
            if result.status == _INFEASIBLE:
                return None
            if result.status != _SOLVED or result.x is None:
                raise _UndecidedError
            point = result.x
        return needed, point
