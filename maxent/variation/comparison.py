"""Compare sets of constraints on the same candidates and frequencies."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Unpack

import numpy as np
import pandas as pd

from maxent.errors import InputError
from maxent.files.table_options import TableOptions
from maxent.files.text import StrPath
from maxent.learning.inference import aic, bic, likelihood_ratio_test
from maxent.learning.optimise import Prior
from maxent.seeds import DEFAULT_SEED, generator
from maxent.variation.tableau_files import load_tableaux
from maxent.variation.tableau_fit import tableau_prior
from maxent.variation.tableaux import Tableaux


def compare_tableaux(
    models: Tableaux | StrPath | Mapping[str, Tableaux | StrPath],
    *,
    without: Sequence[Sequence[str]] = (),
    sigma: float | None = None,
    mu: float | None = None,
    free_sign: bool = False,
    folds: int | None = None,
    seed: int = DEFAULT_SEED,
    **options: Unpack[TableOptions],
) -> pd.DataFrame:
    """Fit each model, and test it against the first if one has all the other's constraints.

    Each set of names in ``without`` adds the first model less those constraints. Given one model
    and no sets, each constraint is left out in turn. ``folds`` adds the log-likelihood under
    cross-validation, in which all tableaux of an input are held out together.
    """
    given = models if isinstance(models, Mapping) else {"all": models}
    named = [(name, load_tableaux(model, **options)) for name, model in given.items()]
    if not named:
        raise InputError("there are no models to compare; give at least one")
    first_name, first = named[0]
    for name, model in named[1:]:
        if _data(model) != _data(first):
            raise InputError(
                f"{name} and {first_name} differ in their candidates or frequencies; likelihoods "
                "compare only on the same rows, in the same order"
            )
    if len(named) == 1 and not without:
        without = [[name] for name in first.names]
    named += [(f"without {' + '.join(names)}", first.without(names)) for names in without]

    rows = []
    fits: list[tuple[int, float]] = []
    for name, model in named:
        prior = tableau_prior(model, sigma, mu, free_sign)
        log_likelihood = model.choices.log_likelihood(model.choices.optimum(prior).weights)
        parameters = int((prior.lower < prior.upper).sum())
        fits.append((parameters, log_likelihood))
        df, chi_square, p_value = math.nan, math.nan, math.nan
        (fewer, smaller), (more, larger) = sorted([fits[0], fits[-1]])
        if fewer < more and (_within(model, first) or _within(first, model)):
            df = more - fewer
            chi_square, p_value = likelihood_ratio_test(smaller, larger, more - fewer)
        row = {
            "model": name,
            "parameters": parameters,
            "log_likelihood": log_likelihood,
            "aic": aic(log_likelihood, parameters),
            "bic": bic(log_likelihood, parameters, model.choices.frequencies.sum()),
            "chi_square": chi_square,
            "df": df,
            "p_value": p_value,
        }
        if folds is not None:
            row["held_out_log_likelihood"] = _cross_validate(model, prior, folds, seed)
        rows.append(row)
    return pd.DataFrame(rows)


def _data(model: Tableaux) -> list[tuple[str, int, float]]:
    choices = model.choices
    return list(zip(model.candidates, choices.tableau, choices.frequencies, strict=True))


def _within(smaller: Tableaux, larger: Tableaux) -> bool:
    """Judge nesting by violations and settings, since names may differ between files."""

    def columns(model: Tableaux) -> set[tuple[object, ...]]:
        pairs = zip(model.choices.violations.T, model.constraints, strict=True)
        return {
            (column.tobytes(), c.free_sign, c.weight if c.fixed else None) for column, c in pairs
        }

    return columns(smaller) <= columns(larger)


def _cross_validate(model: Tableaux, prior: Prior, folds: int, seed: int) -> float:
    distinct, which = np.unique(model.inputs, return_inverse=True)
    if not 2 <= folds <= len(distinct):
        raise InputError(
            f"{folds} folds are impossible; use from 2 to the number of inputs, {len(distinct)}"
        )
    fold = generator(seed).permutation(len(distinct))[which] % folds
    total = 0.0
    for held in range(folds):
        weights = model.choices.take(fold != held).optimum(prior).weights
        total += model.choices.take(fold == held).log_likelihood(weights)
    return total
