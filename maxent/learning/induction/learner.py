"""Induce a grammar from a lexicon."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from threading import Event
from typing import Literal, get_args

import numpy as np

from maxent.errors import InputError, LimitError, unknown
from maxent.files.columns import Column
from maxent.files.text import StrPath
from maxent.grammar.lengths import DEFAULT_LENGTH, Length
from maxent.grammar.model import Grammar
from maxent.learning.fitting import FitResult, fit_training
from maxent.learning.induction.by_accuracy import grow_by_accuracy
from maxent.learning.induction.by_gain import grow_by_gain
from maxent.learning.induction.discovery import discover_tiers
from maxent.learning.induction.growth import Growth
from maxent.learning.induction.model import Problem
from maxent.learning.optimise import TOLERANCE, one_thread
from maxent.learning.training import Training, prepare, report_new_settings
from maxent.phonology.chart_files import load_features
from maxent.phonology.features import FeatureChart
from maxent.phonology.word_lists import DEFAULT_COUNTS, Counts, WordList
from maxent.seeds import DEFAULT_SEED, generator

Method = Literal["gain", "accuracy"]
METHODS: tuple[Method, ...] = get_args(Method)
DEFAULT_METHOD: Method = "gain"
Tiers = Literal["auto", "none"]
TIERS: tuple[Tiers, ...] = get_args(Tiers)
DEFAULT_TIERS: Tiers = "auto"
MAX_INDUCED = 2000
# Under σ = 1 a constraint of weight 6 goes on expecting 6 violations, however many words have shown
# none. So one with no exception and a large gain gets a wide prior. Both figures are arbitrary.
BAN_GAIN, BAN_SIGMA = 100.0, 10.0
MAX_SYMBOLS = 300  # Tables of trigrams grow with its cube.


@dataclass(frozen=True, eq=False, kw_only=True)
class InductionResult(FitResult):
    """The fit of a grammar whose last ``added`` constraints were induced.

    ``cancelled`` says that the search was stopped early. The weights are fitted all the same.
    """

    added: int
    cancelled: bool

    def columns(self) -> dict[str, Column]:
        gains = (one.entry.facts.get("gain") for one in self.grammar.constraints)
        numbers = [gain if isinstance(gain, float) else np.nan for gain in gains]
        return {**super().columns(), "gain": np.array(numbers)}


def induce(
    lexicon: WordList,
    *,
    features: FeatureChart | StrPath | None = None,
    grammar: Grammar | None = None,
    n: int | None = None,
    method: Method = DEFAULT_METHOD,
    tiers: Tiers = DEFAULT_TIERS,
    syllabify: bool = False,
    seed: int = DEFAULT_SEED,
    sigma: float | None = None,
    length: Length = DEFAULT_LENGTH,
    counts: Counts = DEFAULT_COUNTS,
    skip_unknown: bool = False,
    cancel: Event | None = None,
) -> InductionResult:
    """Find constraints over the chart ``features``, or add them to ``grammar``, and fit them all.

    ``n`` is the most constraints to add; without it the search stops by itself. The grammar's own
    tiers are always searched, and with ``tiers="auto"`` others are looked for. Setting ``cancel``,
    from any thread, ends the search after its present step and gives the grammar so far.
    """
    if method not in METHODS:
        raise InputError(unknown("method", method, METHODS))
    if tiers not in TIERS:
        raise InputError(unknown("choice of tiers", tiers, TIERS))
    if n is not None and not 0 <= n <= MAX_INDUCED:
        raise InputError(f"the number of constraints must be from 0 to {MAX_INDUCED:,}")
    rng = generator(seed)
    start = _start(features, grammar, syllabify)
    training = prepare(start, lexicon, length=length, counts=counts, skip_unknown=skip_unknown)
    if (size := training.grammar.compiled.alphabet.size) > MAX_SYMBOLS:
        raise LimitError(
            f"the chart's {size:,} segments (with any coda forms) are past induction's limit of "
            f"{MAX_SYMBOLS}; remove those that the language does not use"
        )
    cancel = cancel or Event()
    with one_thread():
        problem = Problem(training, sigma)
        reserved = discover_tiers(problem, rng, cancel) if tiers == "auto" and n != 0 else []
        limit = MAX_INDUCED if n is None else n
        growth = Growth(problem, limit=limit, rng=rng, cancel=cancel, reserved=reserved)
        if method == "gain":
            grow_by_gain(growth, fill=n is not None)
        else:
            grow_by_accuracy(growth)
    cancelled = cancel.is_set()
    record: dict[str, str | float] = {"method": method, "tiers": tiers, "seed": seed}
    if cancelled:
        record["search"] = "cancelled"
    result = _finish(
        growth, record, bans=method == "gain" and sigma is None and start.sigma is None
    )
    report_new_settings(start, result.grammar)
    return InductionResult(**vars(result), added=len(growth.model.induced), cancelled=cancelled)


def _start(
    features: FeatureChart | StrPath | None, grammar: Grammar | None, syllabify: bool
) -> Grammar:
    if grammar is not None and features is None:
        return replace(grammar, syllabify=True) if syllabify and not grammar.syllabify else grammar
    if grammar is not None or features is None:
        raise InputError("give a chart (--features) or a grammar to extend (-g), but not both")
    chart = features if isinstance(features, FeatureChart) else load_features(features)
    return Grammar(chart, syllabify=syllabify)


def _finish(growth: Growth, record: Mapping[str, str | float], *, bans: bool) -> FitResult:
    """Write the induced constraints into the grammar, and fit it to convergence."""
    problem, start = growth.problem, growth.problem.training.grammar
    own = len(problem.prior.mu)
    while True:
        model = growth.model
        gains = np.array([growth.gains[one] for one in model.induced])
        firm = bans & (model.likelihood.observed[own:] == 0) & (gains >= BAN_GAIN)
        model = model.refit(TOLERANCE, "fitting", np.where(firm, BAN_SIGMA, problem.sigma))
        entries = [
            replace(
                problem.entry(one, {"observed": 0, "expected": 0, "gain": gain}),
                sigma=BAN_SIGMA if is_ban else None,
            )
            for one, gain, is_ban in zip(model.induced, gains, firm, strict=True)
        ]
        found = (one.space for one in model.induced if one.space not in problem.given)
        grammar = replace(
            start,
            entries=(*start.entries, *entries),
            tiers={**start.tiers, **{problem.spaces[space]: space.tier for space in found}},
            fitted=replace(start.fitted, record={**start.fitted.record, **record}),
        )
        training = Training(grammar, problem.training.corpus)
        result = fit_training(training, sigma=problem.sigma, start=model.weights)
        growth.model = replace(model, weights=result.grammar.weights)
        if not growth.drop(result.grammar.weights[own:] == 0, np.inf):
            return result
