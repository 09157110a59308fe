"""Fit a grammar's weights to a lexicon."""

from __future__ import annotations

import logging
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from maxent.arrays import Floats
from maxent.errors import InputError
from maxent.files.columns import Column
from maxent.grammar.lengths import DEFAULT_LENGTH, Length
from maxent.grammar.model import Grammar
from maxent.learning.cross_validation import (
    DEFAULT_FOLDS,
    CrossValidation,
    choose_sigma,
    deal_folds,
)
from maxent.learning.optimise import MAX_ITERATIONS, minimise, one_thread
from maxent.learning.training import Training, default_prior, prepare, prior_of, report_new_settings
from maxent.phonology.word_lists import DEFAULT_COUNTS, Counts, WordList
from maxent.seeds import DEFAULT_SEED
from maxent.version import __version__

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

_DECIMALS = 6  # Of a fitted weight; the optimum is not known more closely.

Sigma = float | Literal["auto"]


@dataclass(frozen=True, eq=False)
class FitResult:
    """The fitted grammar, with each constraint's observed and expected violations.

    ``log_likelihood`` is of the words given their lengths, or under the joint model of the words
    outright. ``objective``, which the fit minimises, is the prior's cost less that. If ``sigma``
    was chosen by cross-validation, ``sigmas_tried`` has each candidate's held-out log likelihood.
    """

    grammar: Grammar
    observed: Floats
    expected: Floats
    log_likelihood: float
    objective: float
    converged: bool
    iterations: int
    sigma: float
    sigmas_tried: Mapping[float, float] = field(default_factory=dict)

    def columns(self) -> dict[str, Column]:
        constraints = self.grammar.constraints
        return {
            "constraint": [one.name for one in constraints],
            "tier": [one.tier for one in constraints],
            "weight": self.grammar.weights,
            "observed": self.observed,
            "expected": self.expected,
        }

    @property
    def table(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.columns())


def fit(
    grammar: Grammar,
    lexicon: WordList,
    *,
    sigma: Sigma | None = None,
    mu: float | None = None,
    length: Length = DEFAULT_LENGTH,
    max_length: int | None = None,
    counts: Counts = DEFAULT_COUNTS,
    skip_unknown: bool = False,
    max_iterations: int = MAX_ITERATIONS,
    folds: int = DEFAULT_FOLDS,
    seed: int = DEFAULT_SEED,
) -> FitResult:
    """Minimise ``Σ count·(−log P(word | length)) + Σ (w − μ)² / 2σ²``, with exact sums.

    ``sigma`` and ``mu`` serve the constraints that set none. They default to the grammar's, or
    else to 1 and 0. The search ignores the grammar's present weights, so a refit repeats exactly.
    ``sigma="auto"`` takes the power of two that predicts best over ``folds`` drawn from ``seed``.
    """
    training = prepare(
        grammar,
        lexicon,
        length=length,
        max_length=max_length,
        counts=counts,
        skip_unknown=skip_unknown,
    )
    result = fit_training(
        training, sigma=sigma, mu=mu, max_iterations=max_iterations, folds=folds, seed=seed
    )
    report_new_settings(grammar, result.grammar)
    return result


def fit_training(
    training: Training,
    *,
    sigma: Sigma | None = None,
    mu: float | None = None,
    start: Floats | None = None,
    max_iterations: int = MAX_ITERATIONS,
    folds: int = DEFAULT_FOLDS,
    seed: int = DEFAULT_SEED,
) -> FitResult:
    """Do what `fit` does after `prepare`, from the weights ``start`` if they are given."""
    grammar, likelihood = training.grammar, training.likelihood
    tried: dict[float, float] = {}
    if sigma == "auto":
        held_out = deal_folds(training, folds, seed)
        validation = CrossValidation(training, held_out, start=start, max_iterations=max_iterations)
        sigma, tried = choose_sigma(training, validation, mu=mu)
    elif isinstance(sigma, str):
        raise InputError(f"sigma is {sigma!r}; it must be a positive number or 'auto'")
    sigma, mu = default_prior(grammar, sigma, mu)
    prior = prior_of(grammar, sigma=sigma, mu=mu)
    optimum = minimise(
        likelihood.loss,
        prior,
        start=np.zeros_like(prior.mu) if start is None else start,
        curvature=likelihood.curvature,
        max_iterations=max_iterations,
    )
    if not optimum.converged:
        logger.warning(
            "the fit did not converge in %d iterations; use a smaller sigma or smaller counts, or "
            "refit with 'maxent fit --max-iterations'",
            optimum.iterations,
        )
    weights = np.where(prior.lower < prior.upper, optimum.weights.round(_DECIMALS), prior.lower)
    with one_thread():
        loss, sums, lengths = likelihood.forward(weights)
        expected = sums.expected(lengths)
    objective = loss + prior.cost(weights)
    record = {
        **grammar.fitted.record,
        "sigma": sigma if math.isfinite(sigma) else "none",
        **({"sigma_from": f"{folds}-fold cross-validation, seed {seed}"} if tried else {}),
        "mu": mu,
        "log_likelihood": round(-loss, 3),
        "objective": round(objective, 3),
        "converged": str(optimum.converged).lower(),
        "version": __version__,
    }
    grammar = grammar.with_weights(weights)
    entries = list(grammar.entries)
    for member, *totals in zip(
        grammar.compiled.members, likelihood.observed, expected, strict=True
    ):
        if facts := entries[member.entry].facts:
            fresh = zip(("observed", "expected"), np.round(totals, 3).tolist(), strict=True)
            facts = {**facts, **{key: value for key, value in fresh if key in facts}}
            entries[member.entry] = replace(entries[member.entry], facts=facts)
    grammar = grammar.annotated(
        entries=tuple(entries), fitted=replace(grammar.fitted, record=record)
    )
    return FitResult(
        grammar,
        likelihood.observed,
        expected,
        -loss,
        objective,
        optimum.converged,
        optimum.iterations,
        sigma,
        tried,
    )
