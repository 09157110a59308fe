"""Cross-validated likelihood, and the choice of σ by it.

A lexicon's own counts are observations, as when 468 words begin with *pr*, so they are dealt out
among the folds one by one. Frequencies (``counts`` of ``token`` or ``log``, or fractions) only
weigh a word, which is then held out whole. Only weights and costs are fitted anew: the chart, the
onsets and a background's states are the whole lexicon's, so that all folds share one automaton.
"""

from __future__ import annotations

import logging
from contextlib import suppress
from functools import cache

import numpy as np

from maxent import progress
from maxent.arrays import Floats
from maxent.errors import LimitError
from maxent.grammar.model import Grammar
from maxent.learning.background.joint import Joint
from maxent.learning.folds import deal_folds
from maxent.learning.information import information
from maxent.learning.likelihood import Likelihood
from maxent.learning.optimise import (
    DEFAULT_SIGMA,
    MAX_ITERATIONS,
    MAX_PRECONDITIONED,
    Prior,
    minimise,
    one_thread,
)
from maxent.learning.preparation import prior_of
from maxent.phonology.corpus import Corpus

logger = logging.getLogger(__name__)

DEFAULT_FOLDS = 5
_MAX_DEALT = 10**9  # NumPy's limit. Counts so large are frequencies.
_DOUBLINGS = 6  # The search for σ runs from 1/64 to 64.
_NEGLIGIBLE = 0.1  # Arbitrary: a gain in held-out log likelihood that is no reason to go on.


def held_out_counts(grammar: Grammar, corpus: Corpus, folds: int, seed: int) -> Floats:
    """Give the counts that each fold holds out, shaped (folds, words).

    The order of the lexicon's rows plays no part, nor whether a word is repeated or has a count.
    """
    spelled = corpus.segments.spell(corpus.chart.segments)
    numbers = {word: number for number, word in enumerate(sorted(set(spelled)))}
    distinct = np.array([numbers[word] for word in spelled])
    totals = np.bincount(distinct, corpus.counts)
    dealt = (
        grammar.fitted.settings.counts in ("auto", "type")
        and (totals == totals.round()).all()
        and totals.sum() < _MAX_DEALT
    )
    units = totals.astype(np.int64) if dealt else np.ones(len(totals), np.int64)
    return (deal_folds(units, folds, seed) / units)[:, distinct] * corpus.counts


class CrossValidation:
    """Each fold's fit starts where its last one ended, which changes only the time it takes."""

    def __init__(
        self,
        grammar: Grammar,
        corpus: Corpus,
        held_out: Floats,
        start: Floats,
        max_iterations: int = MAX_ITERATIONS,
    ) -> None:
        self._joint = Joint(grammar, corpus) if grammar.background else None
        self._counts = [(corpus.counts - held, held) for held in held_out]
        self._splits = [
            [Likelihood.of(grammar, corpus, counts) for counts in split]
            for split in ([] if self._joint else self._counts)
        ]
        self._grammar, self._start, self._max_iterations = grammar, start, max_iterations
        self._reached: dict[int, Floats] = {}
        self._information: Floats | None = None

    def log_likelihood(self, sigma: float) -> float:
        """Total the log likelihood of each fold under weights fitted to the others."""
        total, prior = 0.0, prior_of(self._grammar, sigma)
        if self._joint:
            return self._with_background(self._joint, prior)
        for fold, (kept, held) in enumerate(progress.each("cross-validating", self._splits)):
            optimum = minimise(
                kept.loss,
                prior,
                start=self._reached.get(fold, self._start),
                curvature=kept.curvature,
                preconditioner=self._information,
                max_iterations=self._max_iterations,
            )
            if not self._reached and len(optimum.weights) <= MAX_PRECONDITIONED:
                with suppress(LimitError):  # The other fits are only slower without it.
                    self._information = information(kept, optimum.weights)
            self._start = self._reached[fold] = optimum.weights
            if not optimum.converged:
                logger.warning("the fit without fold %d did not converge", fold + 1)
            with one_thread():
                total -= held.at(optimum.weights).loss
        return total

    def _with_background(self, joint: Joint, prior: Prior) -> float:
        """Start no fold from another's background, which has seen the words that it holds out."""
        total = 0.0
        for fold, (kept, held) in enumerate(progress.each("cross-validating", self._counts)):
            start = self._reached.get(fold, self._start)
            optimum = joint.fit(
                prior,
                start,
                counts=kept,
                max_iterations=self._max_iterations,
                tolerance=_NEGLIGIBLE,
            )
            self._reached[fold] = optimum.weights
            if not optimum.converged:
                logger.warning("the fit without fold %d did not converge", fold + 1)
            with one_thread():
                total -= joint.likelihood(held).at(joint.weights(optimum.weights)).loss
        return total

    def best_sigma(self) -> tuple[float, dict[float, float]]:
        """Give the best σ, and the held-out log likelihood of each that was tried.

        From 1, σ is doubled, or else halved, for as long as that gains more than 0.1.
        """
        held_out, best = cache(self.log_likelihood), DEFAULT_SIGMA
        tried = {best}
        for factor in (2.0, 0.5):
            for _ in range(_DOUBLINGS):
                tried.add(best * factor)
                if held_out(best) + _NEGLIGIBLE >= held_out(best * factor):
                    break
                best *= factor
            if best != DEFAULT_SIGMA:
                break
        if best in (DEFAULT_SIGMA * 2.0**_DOUBLINGS, DEFAULT_SIGMA / 2.0**_DOUBLINGS):
            logger.warning("the search for sigma ended at its limit, %g", best)
        return best, {sigma: held_out(sigma) for sigma in sorted(tried)}
