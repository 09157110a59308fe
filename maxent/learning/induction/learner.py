"""Induce a grammar from a lexicon."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from threading import Event
from typing import Literal, Unpack, get_args

import numpy as np
import pandas as pd

from maxent.errors import InputError, LimitError, Option, unknown
from maxent.files.table_options import TableOptions
from maxent.grammar.lengths import Length
from maxent.grammar.model import Grammar
from maxent.grammar.settings import FitSettings, Sigma
from maxent.inputs import (
    ChartLike,
    GrammarLike,
    LexiconLike,
    as_chart,
    as_grammar,
    as_lexicon,
    chart_for,
)
from maxent.learning.cross_validation import DEFAULT_FOLDS
from maxent.learning.fitting import FitResult, fit_prepared
from maxent.learning.induction.by_accuracy import grow_by_accuracy
from maxent.learning.induction.by_gain import grow_by_gain
from maxent.learning.induction.discovery import discover_tiers
from maxent.learning.induction.growth import Growth
from maxent.learning.induction.model import Problem
from maxent.learning.optimise import TOLERANCE, one_thread
from maxent.learning.preparation import prepare, report_new_settings
from maxent.learning.statements.induction import (
    DEFAULT_STATEMENTS,
    STATEMENT_SIGMA,
    add_statements,
    with_evidence,
)
from maxent.phonology.corpus import Corpus
from maxent.phonology.word_lists import Counts
from maxent.seeds import DEFAULT_SEED, generator

Method = Literal["statements", "gain", "accuracy"]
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


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class InductionResult(FitResult):
    """The fit of a grammar whose last ``added`` constraints were induced.

    ``cancelled`` says that the search was stopped early. The weights are fitted all the same.
    """

    added: int
    cancelled: bool

    @property
    def table(self) -> pd.DataFrame:
        """The fit's table, with what induction wrote of each constraint."""
        table, entries = super().table, [one.entry for one in self.grammar.constraints]
        facts = pd.DataFrame([entry.facts for entry in entries], index=table.index)
        table["gain"] = pd.to_numeric(facts["gain"], errors="coerce") if "gain" in facts else np.nan
        if "o_over_e" in facts:
            table["o_over_e"], table["statement"] = facts["o_over_e"], [one.note for one in entries]
            table["examples"] = facts.get("examples", "")
        return table


def induce(
    lexicon: LexiconLike,
    *,
    features: ChartLike | None = None,
    grammar: GrammarLike | None = None,
    n: int | None = None,
    method: Method = DEFAULT_METHOD,
    tiers: Tiers = DEFAULT_TIERS,
    syllabify: bool = False,
    seed: int = DEFAULT_SEED,
    sigma: Sigma | None = None,
    mu: float | None = None,
    length: Length | None = None,
    max_length: int | None = None,
    counts: Counts | None = None,
    folds: int = DEFAULT_FOLDS,
    skip_unknown: bool = False,
    cancel: Event | None = None,
    **options: Unpack[TableOptions],
) -> InductionResult:
    """Find constraints over the chart ``features``, or add them to ``grammar``, and fit them all.

    With neither, the chart is ``english`` for ARPABET, and ``ipa`` for anything else.

    ``n`` is the most constraints to add; without it the search stops by itself. The grammar's own
    tiers are always searched, and with ``tiers="auto"`` others are looked for. Setting ``cancel``,
    from any thread, ends the search after its present step and gives the grammar so far. The
    other options are as for `fit`; with ``sigma="auto"`` the search itself has σ = 1.
    """
    if method not in METHODS:
        raise InputError(unknown("method", method, METHODS))
    if tiers not in TIERS:
        raise InputError(unknown("choice of tiers", tiers, TIERS))
    if n is not None and not 0 <= n <= MAX_INDUCED:
        raise InputError(f"the number of constraints must be from 0 to {MAX_INDUCED:,}")
    rng = generator(seed)
    lexicon = as_lexicon(lexicon, **options)
    if features is None and grammar is None:
        features = chart_for(lexicon)
    start = _start(features, grammar, syllabify)
    settings = FitSettings(sigma=sigma, mu=mu, length=length, max_length=max_length, counts=counts)
    prepared, corpus = prepare(start, lexicon, settings, skip_unknown=skip_unknown)
    cancel = cancel or Event()
    own_sigma = sigma is None and start.sigma is None
    record = {**prepared.fitted.record, "method": method, "tiers": tiers, "seed": seed}
    prepared = prepared.annotated(
        entries=prepared.entries, fitted=replace(prepared.fitted, record=record)
    )
    with one_thread():
        if method == "statements":
            grown = add_statements(
                prepared,
                corpus,
                most=DEFAULT_STATEMENTS if n is None else n,
                find_tiers=tiers == "auto",
                sigma=STATEMENT_SIGMA if own_sigma else None,
                rng=rng,
                cancel=cancel,
            )
            result = fit_prepared(
                _noting(grown, cancel), grown.parse(corpus), folds=folds, seed=seed
            )
            grown = with_evidence(result.grammar, result.corpus, len(start.entries), seed)
            result = replace(result, grammar=grown)
        else:
            growth = _grow(prepared, corpus, n, method, tiers, rng, cancel)
            result = _finish(growth, method == "gain" and own_sigma, folds, seed)
    report_new_settings(start, result.grammar)
    return InductionResult(
        **{one.name: getattr(result, one.name) for one in fields(result)},
        added=len(result.grammar.entries) - len(start.entries),
        cancelled=cancel.is_set(),
    )


def _noting(grammar: Grammar, cancel: Event) -> Grammar:
    """Record that the search was cancelled, if it was."""
    record = {**grammar.fitted.record, **({"search": "cancelled"} if cancel.is_set() else {})}
    return grammar.annotated(entries=grammar.entries, fitted=replace(grammar.fitted, record=record))


def _grow(
    grammar: Grammar,
    corpus: Corpus,
    n: int | None,
    method: Method,
    tiers: Tiers,
    rng: np.random.Generator,
    cancel: Event,
) -> Growth:
    if (size := corpus.alphabet.size) > MAX_SYMBOLS:
        raise LimitError(
            f"the chart's {size:,} segments (with any coda forms) are past this method's limit of "
            f"{MAX_SYMBOLS}; remove those that the language does not use"
        )
    problem = Problem(grammar, corpus)
    reserved = discover_tiers(problem, rng, cancel) if tiers == "auto" and n != 0 else []
    limit = MAX_INDUCED if n is None else n
    growth = Growth(problem, limit=limit, rng=rng, cancel=cancel, reserved=reserved)
    if method == "gain":
        grow_by_gain(growth, fill=n is not None)
    else:
        grow_by_accuracy(growth)
    return growth


def _start(features: ChartLike | None, grammar: GrammarLike | None, syllabify: bool) -> Grammar:
    if grammar is not None and features is None:
        grammar = as_grammar(grammar)
        return replace(grammar, syllabify=True) if syllabify and not grammar.syllabify else grammar
    if grammar is not None or features is None:
        choices = Option("features"), " or a grammar to extend with ", Option("grammar")
        raise InputError(("give a chart with ", *choices, ", but not both"))
    return Grammar(as_chart(features), syllabify=syllabify)


def _finish(growth: Growth, bans: bool, folds: int, seed: int) -> FitResult:
    """Write the induced constraints into the grammar, and fit it to convergence."""
    problem, start = growth.problem, growth.problem.grammar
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
        )
        grammar = _noting(grammar, growth.cancel)
        result = fit_prepared(grammar, problem.corpus, start=model.weights, folds=folds, seed=seed)
        growth.model = replace(model, weights=result.grammar.weights)
        if not growth.drop(result.grammar.weights[own:] == 0, np.inf):
            return result
