"""Compare grammars on one lexicon: held-out likelihood, AIC, BIC and the likelihood-ratio test."""

from __future__ import annotations

import logging
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Unpack

import numpy as np
import pandas as pd

from maxent import progress
from maxent.errors import InputError
from maxent.files.table_options import TableOptions
from maxent.grammar.lengths import Length
from maxent.grammar.model import Grammar
from maxent.grammar.settings import FitSettings, Sigma
from maxent.inputs import GrammarLike, LexiconLike, as_grammar, as_lexicon
from maxent.learning.background.joint import PRECISE
from maxent.learning.criticism.nesting import is_nested, same_symbols
from maxent.learning.cross_validation import DEFAULT_FOLDS, CrossValidation, held_out_counts
from maxent.learning.fitting import FitResult, refit
from maxent.learning.inference import aic, bic, flat_directions, likelihood_ratio_test
from maxent.learning.preparation import prepare, report_new_settings, with_boundaries
from maxent.phonology.broad import cut_to
from maxent.phonology.corpus import Corpus
from maxent.phonology.word_lists import Counts, WordList
from maxent.phonology.words import MORPHEME
from maxent.seeds import DEFAULT_SEED

logger = logging.getLogger(__name__)


def compare(
    grammars: Mapping[str, GrammarLike] | Sequence[GrammarLike],
    lexicon: LexiconLike,
    *,
    sigma: Sigma | None = None,
    mu: float | None = None,
    length: Length | None = None,
    max_length: int | None = None,
    counts: Counts | None = None,
    drop_rare: int | None = None,
    skip_unknown: bool = False,
    folds: int = DEFAULT_FOLDS,
    seed: int = DEFAULT_SEED,
    **options: Unpack[TableOptions],
) -> pd.DataFrame:
    """Fit each grammar as `fit` would, and test it against the first if either contains the other.

    ``parameters`` counts the weights that words can tell apart. ``folds=0`` leaves out the
    cross-validation. It is an error if the grammars do not read the words alike.
    """
    settings = FitSettings(
        sigma=sigma, mu=mu, length=length, max_length=max_length, counts=counts, drop_rare=drop_rare
    )
    named, lexicon = _named(grammars), as_lexicon(lexicon, **options)
    if skip_unknown:
        lexicon = _read_by_all(list(named.values()), lexicon)
    prepared = {
        name: prepare(_like(one, named.values()), lexicon, settings) for name, one in named.items()
    }
    first_name, (first_grammar, first_corpus) = next(iter(prepared.items()))
    for name, (_, corpus) in prepared.items():
        if not _same_words(corpus, first_corpus):
            raise InputError(
                f"{name} and {first_name} are not comparable: they read the lexicon as different "
                "words, so their likelihoods are of different data. Use charts that draw the same "
                "distinctions, mark the stress of every word, and syllabify in both or neither"
            )
    held_out = held_out_counts(first_grammar, first_corpus, folds, seed) if folds else None

    rows: list[dict[str, Any]] = []
    first = None
    for name, (grammar, corpus) in progress.each("fitting the grammars", prepared.items()):
        fitted = refit(grammar, corpus, folds=folds, seed=seed, tolerance=PRECISE)
        report_new_settings(named[name], fitted.grammar)
        first = first or fitted
        log_likelihood, parameters = fitted.log_likelihood, _parameters(fitted)
        row = {
            "grammar": name,
            "parameters": parameters,
            "sigma": fitted.sigma,
            "log_likelihood": log_likelihood,
            "aic": aic(log_likelihood, parameters),
            "bic": bic(log_likelihood, parameters, corpus.counts.sum()),
        }
        if grammar.background:  # Its parameters are shrunk, so they have no count.
            row |= {"aic": math.nan, "bic": math.nan}
        if held_out is not None:
            validation = CrossValidation(grammar, corpus, held_out, fitted.grammar.weights)
            row["held_out_log_likelihood"] = validation.log_likelihood(fitted.sigma)
        rows.append(row | _test(fitted, first, first_name))
    return pd.DataFrame(rows)


def _named(grammars: Mapping[str, GrammarLike] | Sequence[GrammarLike]) -> dict[str, Grammar]:
    if not isinstance(grammars, Mapping):
        listed = [grammars] if isinstance(grammars, str | PathLike | Grammar) else grammars
        grammars = {
            f"grammar {number}" if isinstance(one, Grammar) else str(one): one
            for number, one in enumerate(listed, 1)
        }
        if len(grammars) < len(listed):
            raise InputError("a grammar is named twice; name each once")
    if not grammars:
        raise InputError("there are no grammars to compare; give at least one")
    return {name: as_grammar(one) for name, one in grammars.items()}


def _like(grammar: Grammar, others: Collection[Grammar]) -> Grammar:
    """Give a grammar the others' morphemes and strata, so that all account for the same data."""
    if not grammar.strata and (strata := [one.strata for one in others if one.strata]):
        grammar = replace(grammar, strata=strata[0])
    return with_boundaries(grammar) if any(one.breaks & MORPHEME for one in others) else grammar


def _read_by_all(grammars: Sequence[Grammar], lexicon: WordList) -> WordList:
    rows = np.arange(len(lexicon))
    for grammar in grammars:
        read = Corpus.read(lexicon, cut_to(grammar.chart, lexicon.sounds), skip_unknown=True)
        rows = np.intersect1d(rows, read.rows)
    if len(rows) < len(lexicon):
        logger.warning("comparing on the %d words that every grammar can read", len(rows))
    return lexicon.take(rows.tolist())


def _same_words(a: Corpus, b: Corpus) -> bool:
    """Say whether two readings of a lexicon differ in nothing but the names of their segments."""
    if not (np.array_equal(a.rows, b.rows) and np.array_equal(a.words.lengths, b.words.lengths)):
        return False
    if (a.alphabet.free_breaks, a.alphabet.diphthongs) != (
        b.alphabet.free_breaks,
        b.alphabet.diphthongs,
    ):
        return False
    left, right = a.segments.symbols, b.segments.symbols
    pairs = left * (right.max() + 1) + right
    return len({np.count_nonzero(np.bincount(codes)) for codes in (left, right, pairs)}) == 1


def _parameters(fitted: FitResult) -> int:
    """Count the free weights, less one for each way of changing them that changes nothing."""
    free = fitted.prior.lower < fitted.prior.upper
    flat = flat_directions(fitted.uniform_information[np.ix_(free, free)])
    return int(free.sum() - flat.shape[1])


def _test(fitted: FitResult, first: FitResult, name: str) -> dict[str, float | str]:
    chi_square = df = p_value = math.nan
    smaller, larger = sorted([first, fitted], key=_parameters)
    if fitted is first:
        note = ""
    elif not same_symbols(fitted, first):
        note = f"not tested: its segments or syllables are not those of {name}"
    elif fitted.grammar.background != first.grammar.background:
        note = f"not tested: either it or {name} has no background"
    elif not is_nested(smaller, larger):
        note = f"not nested with {name}"
    elif _parameters(smaller) == _parameters(larger):
        note = f"not tested: it has no more parameters than {name}, and no fewer"
    else:
        df = _parameters(larger) - _parameters(smaller)
        chi_square, p_value = likelihood_ratio_test(
            smaller.net_log_likelihood, larger.net_log_likelihood, df
        )
        note = f"contains {name}" if larger is fitted else f"nested in {name}"
    return {"chi_square": chi_square, "df": df, "p_value": p_value, "note": note}
