"""Cross-validated likelihood, and the choice of σ by it.

A lexicon's own counts are observations, as when 468 words begin with *pr*, so they are dealt out
among the folds one by one. Frequencies (``counts`` of ``token`` or ``log``, or fractions) only
weigh a word, which is then held out whole. Only the weights are fitted anew: the chart and the
onsets are the whole lexicon's, so that all folds share one automaton.
"""

from __future__ import annotations

import logging
from contextlib import suppress
from dataclasses import replace

import numpy as np

from maxent import progress
from maxent.arrays import Floats
from maxent.errors import InputError, LimitError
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
from maxent.learning.training import Training, prior_of
from maxent.seeds import DEFAULT_SEED, generator

logger = logging.getLogger(__name__)

DEFAULT_FOLDS = 5
MAX_FOLDS = 1000
MAX_FOLD_CELLS = 100_000_000
_MAX_DEALT = 10**9  # NumPy's limit. Counts so large are frequencies.
_DOUBLINGS = 6  # The search for σ runs from 1/64 to 64.
_NEGLIGIBLE = 0.1  # Arbitrary: a gain in held-out log likelihood that is no reason to go on.


def deal_folds(training: Training, folds: int = DEFAULT_FOLDS, seed: int = DEFAULT_SEED) -> Floats:
    """Give the counts that each fold holds out, shaped (folds, words).

    The order of the lexicon's rows plays no part, nor whether a word is repeated or has a count.
    """
    corpus, grammar = training.corpus, training.grammar
    spelled = grammar.compiled.alphabet.unsyllabify(corpus.words).spell(grammar.chart.segments)
    numbers = {word: number for number, word in enumerate(sorted(set(spelled)))}
    distinct = np.array([numbers[word] for word in spelled])
    totals = np.bincount(distinct, corpus.counts)
    dealt = (
        grammar.fitted.record.get("counts") in ("auto", "type")
        and (totals == totals.round()).all()
        and totals.sum() < _MAX_DEALT
    )
    units = totals.astype(np.int64) if dealt else np.ones(len(totals), np.int64)
    if not 2 <= folds <= units.sum():
        raise InputError(
            f"{folds} folds are impossible; use from 2 to the number of words, {units.sum():,}"
        )
    if folds > MAX_FOLDS or folds * len(distinct) > MAX_FOLD_CELLS:
        raise LimitError(
            f"the folds are past the limit of {MAX_FOLDS:,}, or of {MAX_FOLD_CELLS:,} for folds "
            "times words; use fewer"
        )
    rng, left, held = generator(seed), units.copy(), np.empty((folds, len(distinct)))
    for fold in range(folds):
        drawn = rng.multivariate_hypergeometric(left, left.sum() // (folds - fold))
        held[fold] = (drawn / units)[distinct] * corpus.counts
        left -= drawn
    return held


class CrossValidation:
    """Each fold's fit starts where its last one ended, which changes only the time it takes."""

    def __init__(
        self,
        training: Training,
        held_out: Floats,
        *,
        start: Floats | None = None,
        max_iterations: int = MAX_ITERATIONS,
    ) -> None:
        self._splits = [
            (_part(training, training.corpus.counts - held), _part(training, held))
            for held in held_out
        ]
        self._start = np.zeros(len(training.likelihood.observed)) if start is None else start
        self._reached: dict[int, Floats] = {}
        self._information: Floats | None = None
        self._max_iterations = max_iterations

    def log_likelihood(self, prior: Prior) -> float:
        """Total the log likelihood of each fold under weights fitted to the others."""
        total = 0.0
        for fold, (kept, held) in enumerate(self._splits):
            progress.report("cross-validation: fold %d of %d", fold + 1, len(self._splits))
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
                total -= held.forward(optimum.weights)[0]
        return total


def _part(training: Training, counts: Floats) -> Likelihood:
    whole, corpus = training.likelihood, training.corpus
    observed = training.walk.observed(training.grammar.compiled.tiers, counts, len(whole.observed))
    lengths = np.bincount(corpus.words.lengths, counts, len(whole.length_counts))
    return replace(whole, observed=observed, length_counts=lengths.astype(np.float64))


def choose_sigma(
    training: Training, validation: CrossValidation, *, mu: float | None = None
) -> tuple[float, dict[float, float]]:
    """Give the best σ, and the held-out log likelihood of each that was tried.

    From 1, σ is doubled, or else halved, for as long as that gains more than 0.1.
    """
    tried: dict[float, float] = {}

    def held_out(sigma: float) -> float:
        if sigma not in tried:
            prior = prior_of(training.grammar, sigma=sigma, mu=mu)
            tried[sigma] = validation.log_likelihood(prior)
        return tried[sigma]

    best = DEFAULT_SIGMA
    for factor in (2.0, 0.5):
        for _ in range(_DOUBLINGS):
            if held_out(best) + _NEGLIGIBLE >= held_out(best * factor):
                break
            best *= factor
        if best != DEFAULT_SIGMA:
            break
    if best in (DEFAULT_SIGMA * 2.0**_DOUBLINGS, DEFAULT_SIGMA / 2.0**_DOUBLINGS):
        logger.warning("the search for sigma ended at its limit, %g", best)
    return best, dict(sorted(tried.items()))
