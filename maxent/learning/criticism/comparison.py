"""Compare grammars on one lexicon: held-out likelihood, AIC, BIC and the likelihood-ratio test."""

from __future__ import annotations

import logging
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from maxent import progress
from maxent.errors import InputError
from maxent.grammar.lengths import DEFAULT_LENGTH, Length
from maxent.grammar.model import Grammar
from maxent.learning.criticism.nesting import is_nested, same_symbols
from maxent.learning.criticism.weights import Estimate, fitted_to
from maxent.learning.cross_validation import DEFAULT_FOLDS, CrossValidation, deal_folds
from maxent.learning.fitting import Sigma
from maxent.learning.inference import aic, bic, flat_directions, likelihood_ratio_test
from maxent.learning.training import Training, prepare, report_new_settings
from maxent.phonology.broad import cut_to
from maxent.phonology.word_lists import DEFAULT_COUNTS, Counts, WordList
from maxent.seeds import DEFAULT_SEED

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)


def compare(
    grammars: Mapping[str, Grammar] | Sequence[Grammar],
    lexicon: WordList,
    *,
    sigma: Sigma | None = None,
    mu: float | None = None,
    length: Length = DEFAULT_LENGTH,
    counts: Counts = DEFAULT_COUNTS,
    skip_unknown: bool = False,
    folds: int = DEFAULT_FOLDS,
    seed: int = DEFAULT_SEED,
) -> pd.DataFrame:
    """Fit each grammar as `fit` would, and test it against the first if either contains the other.

    ``parameters`` counts the weights that words can tell apart. ``folds=0`` leaves out the
    cross-validation. It is an error if the grammars do not read the words alike.
    """
    import pandas as pd

    if not isinstance(grammars, Mapping):
        grammars = {f"grammar {number}": one for number, one in enumerate(grammars, 1)}
    if not grammars:
        raise InputError("there are no grammars to compare; give at least one")
    if skip_unknown:
        lexicon = _read_by_all(list(grammars.values()), lexicon)
    trainings = {
        name: prepare(one, lexicon, length=length, counts=counts) for name, one in grammars.items()
    }
    first_name, first_training = next(iter(trainings.items()))
    for name, training in trainings.items():
        if not _same_words(training, first_training):
            raise InputError(
                f"{name} and {first_name} are not comparable: they read the lexicon as different "
                "words, so their likelihoods are of different data. Use charts that draw the same "
                "distinctions, and mark the stress of every word"
            )
    held_out = deal_folds(first_training, folds, seed) if folds else None

    rows: list[dict[str, Any]] = []
    first = None
    for name, training in trainings.items():
        progress.report("fitting %s", name)
        fitted = fitted_to(training, lexicon, sigma=sigma, mu=mu, folds=folds, seed=seed)
        report_new_settings(grammars[name], fitted.grammar)
        first = first or fitted
        log_likelihood, parameters = -fitted.loss[0], _parameters(fitted)
        row = {
            "grammar": name,
            "parameters": parameters,
            "sigma": fitted.sigma,
            "log_likelihood": log_likelihood,
            "aic": aic(log_likelihood, parameters),
            "bic": bic(log_likelihood, parameters, training.corpus.counts.sum()),
        }
        if held_out is not None:
            validation = CrossValidation(training, held_out, start=fitted.grammar.weights)
            row["held_out_log_likelihood"] = validation.log_likelihood(fitted.prior)
        rows.append(row | _test(fitted, first, first_name))
    return pd.DataFrame(rows)


def _read_by_all(grammars: Sequence[Grammar], lexicon: WordList) -> WordList:
    rows = np.arange(len(lexicon))
    for grammar in grammars:
        read = lexicon.transcribe(cut_to(grammar.chart, lexicon.words), skip_unknown=True)
        rows = np.intersect1d(rows, read.rows)
    if len(rows) < len(lexicon):
        logger.warning("comparing on the %d words that every grammar can read", len(rows))
    return lexicon.take(rows.tolist())


def _same_words(one: Training, other: Training) -> bool:
    """Say whether two readings of a lexicon differ in nothing but the names of their segments."""
    a, b = one.corpus, other.corpus
    if not (np.array_equal(a.rows, b.rows) and np.array_equal(a.words.lengths, b.words.lengths)):
        return False
    left = one.grammar.compiled.alphabet.segment_of[a.words.symbols]
    right = other.grammar.compiled.alphabet.segment_of[b.words.symbols]
    pairs = left * (right.max() + 1) + right
    return len({np.count_nonzero(np.bincount(codes)) for codes in (left, right, pairs)}) == 1


def _parameters(fitted: Estimate) -> int:
    """Count the free weights, less one for each way of changing them that changes nothing."""
    free = fitted.prior.lower < fitted.prior.upper
    flat = flat_directions(fitted.uniform_information[np.ix_(free, free)])
    return int(free.sum() - flat.shape[1])


def _test(fitted: Estimate, first: Estimate, name: str) -> dict[str, float | str]:
    chi_square = df = p_value = math.nan
    smaller, larger = sorted([first, fitted], key=_parameters)
    if fitted is first:
        note = ""
    elif not same_symbols(fitted, first):
        note = f"not tested: its segments or syllables are not those of {name}"
    elif not is_nested(smaller, larger):
        note = f"not nested with {name}"
    elif _parameters(smaller) == _parameters(larger):
        note = f"not tested: it has no more parameters than {name}, and no fewer"
    else:
        df = _parameters(larger) - _parameters(smaller)
        chi_square, p_value = likelihood_ratio_test(-smaller.loss[0], -larger.loss[0], df)
        note = f"contains {name}" if larger is fitted else f"nested in {name}"
    return {"chi_square": chi_square, "df": df, "p_value": p_value, "note": note}
