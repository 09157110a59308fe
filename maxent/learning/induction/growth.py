"""The loop that both methods share: what to search, what a larger automaton costs, and refits."""

from __future__ import annotations

from collections.abc import Sequence
from threading import Event

import numpy as np

from maxent import progress
from maxent.engine.automaton import DEFAULT_TIER, MAX_STATES
from maxent.errors import LimitError
from maxent.learning.induction.candidates import Candidate, Space
from maxent.learning.induction.discovery import Scout
from maxent.learning.induction.model import Problem
from maxent.learning.induction.ngrams import Ngrams, Stream
from maxent.learning.induction.selection import Choice

STATE_BUDGET = 60_000  # Beyond the starting grammar's. Measured: a fit then takes seconds.
_STATE_PRICE = 0.02  # Arbitrary, in nats for each state that a tier adds.
_PROMISING = 4  # Tiers that are searched on trial.
_SCOUT_SAMPLE = 2000, 20_000


class Growth:
    """A search in progress. ``model`` is always a fitted grammar, whenever it is stopped."""

    def __init__(
        self, problem: Problem, *, limit: int, discover: bool, seed: int, cancel: Event
    ) -> None:
        self.problem, self.limit, self.cancel = problem, limit, cancel
        self.rng = np.random.default_rng(seed)
        self.model = problem.model((), np.clip(0.0, problem.prior.lower, problem.prior.upper))
        self.gains: dict[Candidate, float] = {}
        self.barred: set[Candidate] = set()
        self._given = list(problem.spaces)
        self._scout = Scout(problem) if discover else None
        self._promising: list[Space] = []
        self._scouted_at = -1
        self._budget = min(MAX_STATES, 2 * self.model.automaton.size + STATE_BUDGET)

    @property
    def room(self) -> int:
        return 0 if self.cancel.is_set() else self.limit - len(self.model.induced)

    @property
    def spaces(self) -> list[Space]:
        used = (one.space for one in self.model.induced)
        return list(dict.fromkeys([*self._given, *used, *self._promising]))

    def scout(self, *, now: bool = False) -> bool:
        """Look for tiers, each time the grammar has doubled. Say whether any is new."""
        count = len(self.model.induced)
        due = count > self._scouted_at if now else len(self.model.weights) >= self._next_scout
        if self._scout is None or not due:
            return False
        progress.report("%d constraints; looking for tiers", count)
        known, self._scouted_at = self.spaces, count
        size = int(np.clip(100 * count, *_SCOUT_SAMPLE))
        self._promising = self._scout.best(self.model.sample(size, self.rng), _PROMISING)
        return any(space not in known for space in self._promising)

    @property
    def _next_scout(self) -> int:
        return 4 if self._scouted_at < 0 else len(self.problem.prior.mu) + 2 * self._scouted_at + 1

    def tables(self, sample: Stream, effort: float) -> dict[Space, Ngrams]:
        """Give each tier's expected n-grams: exact within ``effort``, else from the sample."""
        return {s: self.model.exact_ngrams(s, effort) or sample.ngrams(s) for s in self.spaces}

    def surcharge(self, chosen: Sequence[Choice], candidate: Candidate) -> float:
        """Give the cost in nats of the tier and the states that a candidate would add."""
        problem, automaton = self.problem, self.model.automaton
        if candidate in self.barred:
            return np.inf
        if problem.spaces[candidate.space] == DEFAULT_TIER:
            full = automaton.size > self._budget and len(candidate.slots) == 3
            return np.inf if full else 0.0
        induced = [*self.model.induced, *(choice.candidate for choice in chosen)]
        try:
            before, after = (problem.side_states(c) for c in (induced, [*induced, candidate]))
        except LimitError:
            return np.inf
        # The default tier has most of its growth still to come.
        main = max(len(automaton.main), problem.alphabet.size**2 // 8)
        if after > before and after * main > self._budget:
            return np.inf
        cost = _STATE_PRICE * (after - before) * main
        if self._scout and candidate.space not in [*self._given, *(c.space for c in induced)]:
            cost += self._scout.cost
        return cost

    def add(self, chosen: Sequence[Choice], tolerance: float) -> None:
        """Add constraints and refit. If the engine cannot hold them all, add fewer."""
        induced = [*self.model.induced, *(choice.candidate for choice in chosen)]
        weights = np.append(self.model.weights, [choice.weight for choice in chosen])
        try:
            self.model = self.problem.model(induced, weights).refit(tolerance)
        except LimitError:
            if not chosen:
                raise
            if chosen[1:]:
                self.add(chosen[: len(chosen) // 2], tolerance)
            else:
                self.barred.add(chosen[0].candidate)
            return
        self.gains.update((choice.candidate, choice.gain) for choice in chosen)

    def drop(self, useless: np.ndarray, tolerance: float) -> bool:
        """Take out the induced constraints marked ``useless``, for good. Say if there were any."""
        if not useless.any():
            return False
        pairs = list(zip(self.model.induced, useless, strict=True))
        self.barred.update(one for one, gone in pairs if gone)
        kept = np.append(np.ones(len(self.problem.prior.mu), dtype=bool), ~useless)
        induced = [one for one, gone in pairs if not gone]
        self.model = self.problem.model(induced, self.model.weights[kept]).refit(tolerance)
        return True
