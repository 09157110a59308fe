"""What the lexicon says of each weight: its standard error, its exceptions, and its worth."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from maxent import progress
from maxent.arrays import Bools, Floats
from maxent.errors import InputError
from maxent.files.columns import Column
from maxent.grammar.lengths import Length
from maxent.grammar.model import Grammar
from maxent.learning.cross_validation import DEFAULT_FOLDS
from maxent.learning.fitting import Sigma, fit_training
from maxent.learning.inference import standard_errors
from maxent.learning.information import information
from maxent.learning.optimise import Prior, minimise, one_thread
from maxent.learning.training import Training, default_prior, prepare, prior_of
from maxent.phonology.word_lists import COUNTS, DEFAULT_COUNTS, Counts, WordList
from maxent.seeds import DEFAULT_SEED

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

DEFAULT_EXAMPLES = 3
_RIDGE = 1e-9  # Of the diagonal. With no prior, it lets a duplicate take over at no cost.
_HEAVIEST = 100.0  # Arbitrary. Past it, too little curvature is left to estimate a loss from.


@dataclass(frozen=True, eq=False)
class Estimate:
    """A weighted grammar on a lexicon. ``at_optimum`` says that the weights were fitted to it."""

    training: Training
    lexicon: WordList
    sigma: float
    prior: Prior
    at_optimum: bool

    @property
    def grammar(self) -> Grammar:
        return self.training.grammar

    @cached_property
    def loss(self) -> tuple[float, Floats]:
        with one_thread():
            return self.training.likelihood.loss(self.grammar.weights)

    @cached_property
    def information(self) -> Floats:
        return information(self.training.likelihood, self.grammar.weights)

    @cached_property
    def uniform_information(self) -> Floats:
        """The information at zero weights, where only what no weights could tell apart is flat."""
        return information(self.training.likelihood, np.zeros_like(self.prior.mu))

    @property
    def free(self) -> Bools:
        """Mark the weights that are neither fixed nor held at zero by their sign."""
        return (self.grammar.weights > self.prior.lower) & (self.prior.lower < self.prior.upper)

    @cached_property
    def violations(self) -> Any:
        compiled = self.grammar.compiled
        return self.training.walk.sparse_violations(compiled.tiers, len(compiled.members))


def fitted_to(
    training: Training,
    lexicon: WordList,
    *,
    sigma: Sigma | None,
    mu: float | None,
    folds: int,
    seed: int,
) -> Estimate:
    """Fit from the written weights, which takes no time if they are already the best."""
    start = np.array([one.weight or 0.0 for one in training.grammar.constraints])
    result = fit_training(training, sigma=sigma, mu=mu, start=start, folds=folds, seed=seed)
    prior = prior_of(result.grammar, sigma=result.sigma, mu=mu)
    return Estimate(replace(training, grammar=result.grammar), lexicon, result.sigma, prior, True)


def estimate(
    grammar: Grammar,
    lexicon: WordList,
    *,
    refit: bool = True,
    sigma: Sigma | None = None,
    mu: float | None = None,
    length: Length | None = None,
    counts: Counts | None = None,
    skip_unknown: bool = False,
    folds: int = DEFAULT_FOLDS,
    seed: int = DEFAULT_SEED,
) -> Estimate:
    """Settings that are not given are the grammar's own, or else those of its last fit.

    Without a ``refit`` the weights are those of the last fit, so its prior comes first.
    """
    record, lengths = grammar.fitted.record, grammar.fitted.lengths
    if sigma is None and not (refit and grammar.sigma is not None):
        sigma = grammar.fitted.recorded("sigma")
    if mu is None and not (refit and grammar.mu is not None):
        mu = grammar.fitted.recorded("mu")
    counts = counts or next((one for one in COUNTS if one == record.get("counts")), DEFAULT_COUNTS)
    length = length or lengths.kind
    training = prepare(grammar, lexicon, length=length, counts=counts, skip_unknown=skip_unknown)
    model = training.grammar.fitted.lengths
    if model.max_length and (lengths.max_length or 0) > model.max_length:
        fitted = replace(
            training.grammar.fitted, lengths=replace(model, max_length=lengths.max_length)
        )
        widened = training.grammar.annotated(entries=grammar.entries, fitted=fitted)
        training = replace(training, grammar=widened)
    if refit:
        return fitted_to(training, lexicon, sigma=sigma, mu=mu, folds=folds, seed=seed)
    if isinstance(sigma, str):
        raise InputError("choosing sigma needs a refit; give a number, or allow the refit")
    sigma, mu = default_prior(grammar, sigma, mu)
    return Estimate(training, lexicon, sigma, prior_of(training.grammar, sigma=sigma, mu=mu), False)


def weight_table(
    grammar: Grammar,
    lexicon: WordList,
    *,
    examples: int = DEFAULT_EXAMPLES,
    skip_unknown: bool = False,
) -> pd.DataFrame:
    """Give the standard errors and exceptions of a fitted grammar's weights, fitting nothing."""
    import pandas as pd

    fitted = estimate(grammar, lexicon, refit=False, skip_unknown=skip_unknown)
    return pd.DataFrame(weight_columns(fitted, examples=examples))


def weight_columns(
    fitted: Estimate, *, examples: int, exact: Sequence[int] = ()
) -> dict[str, Column]:
    """Give a row to each constraint. Those indexed by ``exact`` are each dropped in a refit."""
    grammar, observed = fitted.grammar, fitted.training.likelihood.observed
    posterior = fitted.information + np.diag(fitted.prior.precision)
    columns: dict[str, Column] = {
        "constraint": [one.name for one in grammar.constraints],
        "weight": grammar.weights,
        "standard_error": standard_errors(posterior, free=fitted.free),
        "observed": observed,
        "expected": observed - fitted.loss[1],
    }
    if fitted.at_optimum:
        columns["approx_likelihood_lost"] = _approximate_losses(fitted, posterior)
    if exact:
        columns["likelihood_lost"] = _exact_losses(fitted, exact)
    columns["exceptions"] = np.diff(fitted.violations.indptr)
    columns["examples"] = _examples(fitted, examples)
    return columns


def _examples(fitted: Estimate, n: int) -> list[str]:
    """Name each constraint's most frequent exceptions; equals stand in the lexicon's order."""
    lexicon, rows, matrix = fitted.lexicon, fitted.training.corpus.rows, fitted.violations
    try:
        rarity = -lexicon.frequencies()[rows]
    except InputError:  # A column of frequencies that the fit does not use need not be numbers.
        rarity = np.zeros(len(rows))
    order = np.argsort(rarity, kind="stable")
    ranks, words, spellings = np.argsort(order), lexicon.words, lexicon.spellings
    listed = []
    for start, end in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        best = rows[order[np.sort(ranks[matrix.indices[start:end]])[:n]]].tolist()
        listed.append(", ".join((spellings and spellings[row]) or words[row] for row in best))
    return listed


def _approximate_losses(fitted: Estimate, posterior: Floats) -> Floats:
    """Estimate the fall in log likelihood when each weight goes to zero and the others adjust.

    The others move along the line that the information matrix predicts. The usual parabola along
    it, ``h·w²/2`` for a curvature *h*, can be fifty times too low for a strong constraint, whose
    violations grow as ``eʷ`` once it is gone. So the curve is that of a binomial count with
    variance *h*: exponential at first, and straight once most words violate the constraint.
    """
    weights, free = fitted.grammar.weights, fitted.free
    inner = posterior[np.ix_(free, free)]
    diagonal = np.diag(inner)
    covariance = np.linalg.inv(inner + np.diag(np.where(diagonal > 0, _RIDGE * diagonal, 1.0)))
    paths = np.eye(len(weights))  # Column i: how all the weights move with weight i.
    paths[np.ix_(free, free)] = covariance / np.diag(covariance)
    paths[np.ix_(free, ~free)] = -covariance @ posterior[np.ix_(free, ~free)]
    curvature = np.einsum("ji,ji->i", paths, fitted.information @ paths).clip(1e-300)
    # A chance for each word; the second term, which is arbitrary, keeps the rate below a quarter.
    rate = curvature / (fitted.training.corpus.counts.sum() + 4 * curvature)
    known = np.where(np.abs(weights) <= _HEAVIEST, weights, np.nan)
    growth = np.log1p(rate * np.expm1(known)) - rate * known
    lost: Floats = curvature / (rate * (1 - rate)) * growth - fitted.loss[1] @ paths * weights
    return lost.round(4)


def _exact_losses(fitted: Estimate, chosen: Sequence[int]) -> Floats:
    weights, prior, likelihood = fitted.grammar.weights, fitted.prior, fitted.training.likelihood
    lost = np.full(len(weights), np.nan)
    for done, index in enumerate(chosen):
        progress.report("refitting without constraint %d of %d", done + 1, len(chosen))
        lost[index] = 0.0
        if weights[index]:
            others = np.arange(len(weights)) != index
            lower, upper = (np.where(others, bound, 0.0) for bound in (prior.lower, prior.upper))
            without = replace(prior, lower=lower, upper=upper)
            best = minimise(
                likelihood.loss,
                without,
                start=weights,
                curvature=likelihood.curvature,
                preconditioner=fitted.information,
            )
            if not best.converged:
                name = fitted.grammar.constraints[index].name
                logger.warning("the fit without %s did not converge", name)
            lost[index] = best.objective - without.cost(best.weights) - fitted.loss[0]
    return lost.round(4)
