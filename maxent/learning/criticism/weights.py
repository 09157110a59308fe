"""What the lexicon says of each weight: its standard error, its exceptions, and its worth."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np
import pandas as pd

from maxent import progress
from maxent.arrays import Floats
from maxent.files.table_options import TableOptions
from maxent.grammar.model import Grammar
from maxent.grammar.settings import FitSettings
from maxent.inputs import GrammarLike, LexiconLike, as_grammar, as_lexicon
from maxent.learning.background.joint import PRECISE, Joint
from maxent.learning.exceptions import commonest_exceptions
from maxent.learning.fitting import FitResult
from maxent.learning.inference import standard_errors
from maxent.learning.optimise import Prior, minimise
from maxent.learning.preparation import prepare
from maxent.phonology.corpus import Corpus
from maxent.phonology.word_lists import WordList

logger = logging.getLogger(__name__)

DEFAULT_EXAMPLES = 3
_RIDGE = 1e-9  # Of the diagonal. With no prior, it lets a duplicate take over at no cost.
_HEAVIEST = 100.0  # Arbitrary. Past it, too little curvature is left to estimate a loss from.


def as_last_fitted(
    grammar: Grammar, lexicon: WordList, asked: FitSettings, *, skip_unknown: bool = False
) -> tuple[Grammar, Corpus]:
    """Prepare a grammar with the settings of its last fit, but for those that are ``asked``."""
    last = grammar.fitted.settings
    settings = asked.over(replace(last, max_length=None))
    grammar, corpus = prepare(grammar, lexicon, settings, skip_unknown=skip_unknown)
    longest = grammar.fitted.lengths.max_length
    if longest and not asked.max_length and longest < (last.max_length or 0):
        return prepare(grammar, lexicon, settings.over(last), skip_unknown=skip_unknown)
    return grammar, corpus


def weight_table(
    grammar: GrammarLike,
    lexicon: LexiconLike,
    *,
    examples: int = DEFAULT_EXAMPLES,
    skip_unknown: bool = False,
    **options: Unpack[TableOptions],
) -> pd.DataFrame:
    """Give the standard errors and exceptions of a fitted grammar's weights, fitting nothing."""
    prepared = as_last_fitted(
        as_grammar(grammar),
        as_lexicon(lexicon, **options),
        FitSettings(),
        skip_unknown=skip_unknown,
    )
    return weights_of(FitResult.of(*prepared), examples=examples)


def weights_of(fitted: FitResult, *, examples: int, exact: Sequence[int] = ()) -> pd.DataFrame:
    """Give a row to each constraint. Those indexed by ``exact`` are each dropped in a refit."""
    posterior = fitted.net_information + np.diag(fitted.prior.precision)
    table = fitted.table[["constraint", "weight", "observed", "expected"]].copy()
    table.insert(2, "standard_error", standard_errors(posterior, free=fitted.free))
    if fitted.at_optimum and not fitted.grammar.background:
        table["approx_likelihood_lost"] = _approximate_losses(fitted, posterior)
    if exact:
        losses = _losses_beside_background if fitted.grammar.background else _exact_losses
        table["likelihood_lost"] = losses(fitted, exact)
    return table.assign(
        exceptions=np.diff(fitted.violations.indptr),
        examples=commonest_exceptions(fitted.corpus, fitted.violations, examples),
    )


def _approximate_losses(fitted: FitResult, posterior: Floats) -> Floats:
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
    rate = curvature / (fitted.corpus.counts.sum() + 4 * curvature)
    known = np.where(np.abs(weights) <= _HEAVIEST, weights, np.nan)
    growth = np.log1p(rate * np.expm1(known)) - rate * known
    gradient = fitted.observed - fitted.expected
    lost: Floats = curvature / (rate * (1 - rate)) * growth - gradient @ paths * weights
    return lost.round(4)


def _exact_losses(fitted: FitResult, chosen: Sequence[int]) -> Floats:
    weights, prior, likelihood = fitted.grammar.weights, fitted.prior, fitted.likelihood
    lost = np.full(len(weights), np.nan)
    for index in progress.each("refitting without each constraint", chosen):
        lost[index] = 0.0
        if weights[index]:
            without = _without(prior, index)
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
            lost[index] = best.objective - without.cost(best.weights) + fitted.log_likelihood
    return lost.round(4)


def _losses_beside_background(fitted: FitResult, chosen: Sequence[int]) -> Floats:
    """Refit the background too, and count the cost of its prior as likelihood lost."""
    joint, size = Joint(fitted.grammar, fitted.corpus), len(fitted.observed)

    def refitted(prior: Prior, start: Floats) -> tuple[float, Floats]:
        best = joint.fit(prior, start, tolerance=PRECISE)
        return best.objective - prior.cost(best.weights[:size]), best.weights

    least, point = refitted(fitted.prior, fitted.grammar.weights)
    lost = np.full(size, np.nan)
    for index in progress.each("refitting without each constraint", chosen):
        without = _without(fitted.prior, index)
        lost[index] = refitted(without, point)[0] - least if point[index] else 0.0
    return lost.round(1) + 0.0


def _without(prior: Prior, index: int) -> Prior:
    others = np.arange(len(prior.mu)) != index
    lower, upper = (np.where(others, bound, 0.0) for bound in (prior.lower, prior.upper))
    return replace(prior, lower=lower, upper=upper)
