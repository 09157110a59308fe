"""Fit weights to tableaux, and predict each candidate's probability."""

from __future__ import annotations

import logging
import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Unpack

import numpy as np
import pandas as pd

from maxent.errors import InputError, Location, Option
from maxent.files.table_options import TableOptions
from maxent.files.text import StrPath
from maxent.learning.inference import aic, bic, wald_p_values
from maxent.learning.optimise import Prior, check_sigma
from maxent.variation.choice import estimate
from maxent.variation.constraint_files import load_weights
from maxent.variation.tableau_files import load_tableaux
from maxent.variation.tableaux import Tableaux

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class TableauFit:
    """``table`` has a row for each constraint. ``log_likelihood`` leaves out the prior.

    A standard error is NaN for a weight that is fixed, held at zero, or not determined by the
    data. ``unbounded`` names constraints whose weights would rise without end.
    """

    table: pd.DataFrame
    log_likelihood: float
    parameters: int
    observations: float
    aic: float
    bic: float
    converged: bool
    unbounded: tuple[str, ...]

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(self.table["constraint"], self.table["weight"], strict=True))


def tableau_prior(
    tableaux: Tableaux, sigma: float | None, mu: float | None, free_sign: bool
) -> Prior:
    """Make the prior for a fit, having checked that there is something to fit."""
    sigma = check_sigma(tableaux.sigma if sigma is None else sigma)
    mu = tableaux.mu if mu is None else mu
    if not math.isfinite(mu):
        raise InputError(f"mu is {mu}; it must be a finite number")
    if not tableaux.choices.frequencies.any():
        raise InputError(
            "every frequency is 0, so there is nothing to fit; fill in the third column",
            Location(tableaux.name),
        )
    if unset := [c.name for c in tableaux.constraints if c.fixed and c.weight is None]:
        raise InputError(f"{unset[0]!r} is fixed but has no weight; give it one")
    rows = [
        (
            mu if c.mu is None else c.mu,
            sigma if c.sigma is None else c.sigma,
            c.weight if c.fixed else -math.inf if free_sign or c.free_sign else 0.0,
            c.weight if c.fixed else math.inf,
        )
        for c in tableaux.constraints
    ]
    return Prior(*np.array(rows, float).reshape(-1, 4).T)


def fit_tableaux(
    tableaux: Tableaux | StrPath,
    *,
    sigma: float | None = None,
    mu: float | None = None,
    free_sign: bool = False,
    **options: Unpack[TableOptions],
) -> TableauFit:
    """Minimise ``−Σ frequency · log P(candidate | input) + Σ (w − μ)² / 2σ²``.

    Weights are non-negative unless ``free_sign``. A constraint's own prior overrides the arguments,
    and these a grammar's. By default there is no prior.
    """
    tableaux = load_tableaux(tableaux, **options)
    if not tableaux.constraints:
        raise InputError(
            ("there are no constraints; add columns of violations, or ", Option("grammar")),
            Location(tableaux.name),
        )
    choices, names = tableaux.choices, tableaux.names
    prior = tableau_prior(tableaux, sigma, mu, free_sign)
    found = estimate(choices, prior)
    errors = found.errors()
    unbounded = tuple(compress(names, found.unbounded))
    if unbounded:
        logger.warning(
            "no finite weight is best for %s: the fit gains for ever by ruling out unattested "
            "candidates. These weights are merely large enough; %s gives them a value",
            ", ".join(unbounded),
            Option("sigma"),
        )
    if tied := list(compress(names, np.isnan(errors) & found.free & ~found.unbounded)):
        logger.warning(
            "the data do not determine the weights of %s: other values fit as well, so they have "
            "no standard errors. Remove a constraint, add tableaux, or set %s",
            ", ".join(tied),
            Option("sigma"),
        )
    expected = choices.totals * np.exp(choices.log_probs(found.weights))
    table = {
        "constraint": names,
        "weight": found.weights,
        "standard_error": errors,
        "p_value": wald_p_values(found.weights, errors),
        "observed": choices.frequencies @ choices.violations,
        "expected": expected @ choices.violations,
    }
    parameters = int((prior.lower < prior.upper).sum())
    observations = float(choices.frequencies.sum())
    return TableauFit(
        table=pd.DataFrame(table),
        log_likelihood=found.log_likelihood,
        parameters=parameters,
        observations=observations,
        aic=aic(found.log_likelihood, parameters),
        bic=bic(found.log_likelihood, parameters, observations),
        converged=found.converged,
        unbounded=unbounded,
    )


def predict_tableaux(
    tableaux: Tableaux | StrPath,
    weights: Mapping[str, float] | TableauFit | StrPath | None = None,
    **options: Unpack[TableOptions],
) -> pd.DataFrame:
    """Give each candidate's penalty and probability, beside its observed share of the tableau.

    ``weights`` is a fit, its weights or a file of them. A grammar's constraints have their own.
    """
    tableaux = load_tableaux(tableaux, **options)
    if isinstance(weights, TableauFit):
        weights = weights.weights
    elif weights is not None and not isinstance(weights, Mapping):
        weights = load_weights(tableaux, weights)
    values = [constraint.weight for constraint in tableaux.constraints]
    for name, weight in (weights or {}).items():
        values[tableaux.index(name)] = weight
    vector = np.array(values, float)
    if missing := list(compress(tableaux.names, ~np.isfinite(vector))):
        raise InputError(
            f"there is no weight for {', '.join(missing)}; give a fit's table, "
            "with a row for each constraint"
        )
    choices = tableaux.choices
    log_probs = choices.log_probs(vector)
    return pd.DataFrame(
        {
            "tableau": choices.tableau + 1,
            "input": tableaux.inputs,
            "candidate": tableaux.candidates,
            "frequency": choices.frequencies,
            "share": choices.frequencies / np.where(choices.totals > 0, choices.totals, np.nan),
            "probability": np.exp(log_probs),
            "penalty": choices.violations @ vector,
            "log_prob": log_probs,
        }
    )
