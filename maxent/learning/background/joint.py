"""Fit constraints and background together, by one exact likelihood.

A *point* has the constraints' weights and then the background's parameters. The parameters
overlap so much that plain L-BFGS would take thousands of steps. Nearly all the trouble comes from
the few that the lexicon uses most, so those are whitened by their covariance over its words.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.cost_table import highest_price, levelled
from maxent.engine.matching import Walk
from maxent.errors import InputError, LimitError, Option
from maxent.grammar.background import MAX_ARCS, MAX_COST, Background
from maxent.grammar.model import Grammar
from maxent.learning.background.contexts import Contexts
from maxent.learning.background.descent import descend
from maxent.learning.background.smoothing import RECIPES, Recipe, Smoothing
from maxent.learning.background.sounds import Sounds
from maxent.learning.likelihood import Likelihood
from maxent.learning.optimise import MAX_ITERATIONS, Optimum, Prior, one_thread
from maxent.phonology.corpus import Corpus

MAX_SEGMENTS = 400
_TOLERANCE = 1e-3  # Nats for each word, in ten steps.
_WHITENED = 1200
_LEAST_CURVATURE = 10.0
_SAMPLE = 5000
_UNSEEN = 0.003  # Measured: the share of a state's uses that an arc is guessed to have at least.
_DISCOUNT = 1.0  # Nats for each segment by which a penalty grows more slowly than −log_prob.


class Joint:
    """The likelihood of a prepared grammar's lexicon, with the background still to be learned."""

    def __init__(
        self, grammar: Grammar, corpus: Corpus, recipes: Sequence[Recipe] = RECIPES
    ) -> None:
        chart = grammar.chart
        if len(chart.segments) > MAX_SEGMENTS:
            raise _too_large(len(chart.segments))
        sounds = Sounds.of(chart)
        contexts = Contexts.of(sounds, corpus.segments, corpus.counts)
        if contexts.following.size > MAX_ARCS:
            raise _too_large(len(chart.segments))
        with one_thread():
            self.smoothing = Smoothing(sounds, contexts, recipes)
        self._blank = Background(chart.segments, contexts.following, self.smoothing.mean)
        self.grammar, self.corpus = _with(grammar, self._blank), corpus
        self.constraints = len(grammar.constraints)
        self.size = self.constraints + self.smoothing.size
        self._columns = np.append(grammar.compiled.alphabet.segment_of, len(chart.segments))

    def likelihood(self, counts: Floats | None = None) -> Likelihood:
        return Likelihood.of(self.grammar, self.corpus, counts, arcs=True)

    def weights(self, point: Floats) -> Floats:
        """Give the constraints' weights, and then what is added to each arc's cost."""
        costs = self.smoothing.costs(point[self.constraints :])
        if len(self._columns) > costs.shape[1]:
            costs = costs[:, self._columns]
        return np.concatenate([point[: self.constraints], np.zeros(costs.shape[1]), costs.ravel()])

    def _by_segment(self, totals: Floats) -> Floats:
        """Pick the arcs' totals out of a vector like `weights`, adding up a segment's forms."""
        table = totals[self.constraints :].reshape(-1, len(self._columns))[1:]
        width = self._blank.costs.shape[1]
        return table if table.shape[1] == width else table @ np.eye(width)[self._columns]

    def loss(self, likelihood: Likelihood, point: Floats) -> tuple[float, Floats]:
        """Give −log likelihood and its gradient, with no prior."""
        value, slope = likelihood.loss(self.weights(point))
        gathered = self.smoothing.gather(self._by_segment(slope))
        return value, np.concatenate([slope[: self.constraints], gathered])

    def fit(
        self,
        prior: Prior,
        *,
        counts: Floats | None = None,
        start: Floats | None = None,
        max_iterations: int = MAX_ITERATIONS,
        tolerance: float | None = None,
    ) -> Optimum:
        """Find the best point. ``start`` may be one, or only the constraints' weights."""
        likelihood, rest = self.likelihood(counts), np.zeros(self.smoothing.size)
        mu, precision = np.append(prior.mu, rest), np.append(prior.precision, rest + 1)

        def objective(point: Floats) -> tuple[float, Floats]:
            value, gradient = self.loss(likelihood, point)
            pull = precision * (point - mu)
            return value + float(pull @ (point - mu)) / 2, gradient + pull

        start = prior.mu if start is None else start
        with one_thread():
            return descend(
                objective,
                np.pad(start, (0, self.size - len(start))),
                (prior.lower, prior.upper),
                self.preconditioner(likelihood, prior, counts),
                tolerance=tolerance or _TOLERANCE * max(300, self.corpus.counts.sum()),
                max_iterations=max_iterations,
            )

    def preconditioner(
        self, likelihood: Likelihood, prior: Prior, counts: Floats | None = None
    ) -> Callable[[Floats], Floats]:
        """Give a function that multiplies by a guess at the inverse of the objective's Hessian."""
        from scipy.linalg.blas import ssymv
        from scipy.linalg.lapack import dpotrf, dpotri

        own, uses = self.constraints, self._by_segment(likelihood.observed)
        curvature = self.smoothing.gather(uses + _UNSEEN * uses.sum(axis=1, keepdims=True), 2)
        busiest = np.argsort(-curvature, kind="stable")[:_WHITENED]
        busiest = np.sort(busiest[curvature[busiest] > _LEAST_CURVATURE])
        movable = np.flatnonzero(prior.lower < prior.upper)
        movable = movable[np.argsort(-likelihood.observed[movable], kind="stable")[:_WHITENED]]
        whitened = np.append(movable, own + busiest)
        curvature = np.append(likelihood.curvature[:own], curvature)
        diagonal = ((1 + curvature / 10) ** -0.75 * 0.3).astype(np.float32)
        diagonal[:own] = 1 / (curvature[:own] + prior.precision)
        hessian = self._covariance(movable, busiest, counts)
        ridge = np.append(prior.precision[movable] + 0.5, np.ones(len(busiest)))
        hessian[np.diag_indices_from(hessian)] += ridge + 1e-4 * curvature[whitened]
        inverse = dpotri(dpotrf(hessian)[0])[0].astype(np.float32) if len(whitened) else hessian

        def solve(vector: Floats) -> Floats:
            solved = diagonal * vector
            if len(whitened):
                solved[whitened] = ssymv(1.0, inverse, vector[whitened])
            return solved

        return solve

    def _covariance(self, movable: Ints, busiest: Ints, counts: Floats | None) -> Floats:
        """Sum, over lengths, the covariance among a sample of the words."""
        from scipy.sparse import csr_array

        compiled, counts = self.grammar.compiled, self.corpus.counts if counts is None else counts
        # Words are drawn at even steps of their running count.
        edges = np.floor(np.cumsum(counts) / counts.sum() * _SAMPLE + 0.5)
        shares = np.diff(edges, prepend=0) * counts.sum() / _SAMPLE
        shares = counts if len(counts) <= _SAMPLE else shares
        rows = np.flatnonzero(shares)
        words, shares = self.corpus.words.take(rows), shares[rows]
        walk = Walk(words, compiled.alphabet.size)
        assert compiled.background
        owners, arcs = walk.arcs(compiled.background)
        states, symbols = np.divmod(arcs, len(self._columns))
        arcs = ((states - 1) * self._blank.costs.shape[1] + self._columns[symbols])[states > 0]
        distinct, arc_of = np.unique(arcs, return_inverse=True)
        taken: Any = csr_array((np.ones(len(arcs), np.float32), (owners[states > 0], arc_of)))
        stated = walk.sparse_violations(compiled.tiers, self.constraints)[:, movable].toarray()
        parts = np.hstack([stated, taken @ self.smoothing.parts(distinct, busiest)], dtype="f4")
        for length in np.unique(words.lengths):
            alike = words.lengths == length
            parts[alike] -= (shares[alike] / shares[alike].sum()).astype(np.float32) @ parts[alike]
        parts *= np.sqrt(shares, dtype=np.float32)[:, None]
        covariance: Floats = (parts.T @ parts).astype(np.float64)
        return covariance

    def fitted(self, point: Floats) -> Grammar:
        """Give the grammar with the background at this point, levelled and rounded."""
        following, likelihood = self._blank.following, self.likelihood()
        with one_thread():
            costs = self._blank.costs + self.smoothing.costs(point[self.constraints :])
            evaluation = likelihood.at(self.weights(point))
            uses = self._by_segment(evaluation.expected)
        price = highest_price(following, costs)
        if not likelihood.joint:
            price = min(price, self._fair_price(evaluation.strata[0][0].log_z))
        elif price >= 0:
            price = 0.0
        else:
            problem = "under the joint model this lexicon's background would reward length; use "
            raise InputError((problem, Option("length", "conditional")))
        costs = levelled(following, costs, price).clip(0, MAX_COST)
        # Rarely used arcs are rounded more, which halves the file and hardly moves the likelihood.
        steps = np.select([uses > 30, uses > 0.3], [1, 10], 100)
        rounded = np.rint(costs * 1000 / steps) * steps / 1000
        return _with(self.grammar, replace(self._blank, costs=rounded))

    def _fair_price(self, log_z: Floats) -> float:
        """Give the price at which penalty best follows ``−log_prob − length`` in the lexicon."""
        counts = self.corpus.length_counts[: len(log_z)]
        lengths = np.flatnonzero(counts)
        if len(lengths) < 2:
            return np.inf
        offsets = (log_z - self.grammar.fitted.lengths.log_probs(log_z))[lengths]
        slope = np.polyfit(lengths, offsets, 1, w=np.sqrt(counts[lengths]))[0]
        return _DISCOUNT - float(slope)


def _with(grammar: Grammar, background: Background) -> Grammar:
    return replace(grammar, fitted=replace(grammar.fitted, background=background))


def _too_large(segments: int) -> LimitError:
    return LimitError(
        f"a background over {segments:,} segments is past the limit of {MAX_SEGMENTS} segments and "
        f"{MAX_ARCS:,} arcs; remove the segments that the language does not use, or leave it out"
    )
