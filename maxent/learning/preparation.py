"""Bring a grammar and a lexicon together: the chart cut to it, its onsets, lengths and words."""

from __future__ import annotations

import logging
from dataclasses import replace

import numpy as np

from maxent.arrays import Floats
from maxent.errors import InputError, Option, location_of
from maxent.grammar.entries import Fitted
from maxent.grammar.lengths import LengthModel
from maxent.grammar.model import Grammar
from maxent.grammar.own_lexicon import lexicon_record, readable_rows
from maxent.grammar.settings import DEFAULT_SETTINGS, FitSettings
from maxent.learning.optimise import DEFAULT_SIGMA, Prior
from maxent.phonology.broad import cut_to
from maxent.phonology.corpus import Corpus
from maxent.phonology.syllables import initial_clusters
from maxent.phonology.word_lists import DEFAULT_COUNTS, WordList
from maxent.phonology.words import MAX_WORD_LENGTH, Words

logger = logging.getLogger(__name__)

# Wider than any of the background's own, so that a constraint carries what it states.
SIGMA_BESIDE_BACKGROUND = 5.0


def prepare(
    grammar: Grammar,
    lexicon: WordList,
    settings: FitSettings | None = None,
    *,
    skip_unknown: bool = False,
) -> tuple[Grammar, Corpus]:
    """Give the grammar with all but its weights learned, and the lexicon in its symbols.

    Settings that are not given are the grammar's own or the defaults. All are kept in ``fitted``.
    """
    sigma = grammar.sigma or (SIGMA_BESIDE_BACKGROUND if grammar.background else None)
    own = FitSettings(sigma=sigma, mu=grammar.mu).over(DEFAULT_SETTINGS)
    settings = settings.over(own) if settings else own
    chart = cut_to(grammar.chart, lexicon.sounds)
    corpus = Corpus.read(lexicon, chart, skip_unknown=skip_unknown)
    corpus = corpus.weighed(settings.counts or DEFAULT_COUNTS)
    settings = replace(settings, max_length=_max_length(settings, int(corpus.words.lengths.max())))
    onsets = None
    if grammar.syllabify is True:
        onsets = tuple(Words.of(initial_clusters(chart, corpus.words)).spell(chart.segments))
    counts = {n: count for n, count in enumerate(corpus.length_counts.tolist()) if count}
    lengths = LengthModel(counts, settings.max_length)
    tables = grammar.fitted.background if grammar.background else None
    fitted = Fitted(
        lengths, onsets, lexicon_record(corpus), settings, readable_rows(corpus), background=tables
    )
    if chart is grammar.chart and onsets == grammar.fitted.onsets:
        grammar = grammar.annotated(entries=grammar.entries, fitted=fitted)
    else:
        cut, grammar = grammar.chart.broad, replace(grammar, chart=chart, fitted=fitted)
        try:
            _ = grammar.compiled
        except InputError as error:
            if cut:
                error.parts += (" (the ipa chart now has only the lexicon's segments)",)
            raise
    return grammar, grammar.parse(corpus)


def _max_length(settings: FitSettings, longest: int) -> int | None:
    asked = settings.max_length
    if asked is not None and settings.length != "joint":
        problem = "a maximum length belongs to the joint model; add "
        raise InputError((problem, Option("length", "joint")))
    if asked is not None and not longest <= asked <= MAX_WORD_LENGTH:
        raise InputError(
            f"the maximum length must be from {longest}, the longest word's, to {MAX_WORD_LENGTH}"
        )
    return (asked or longest) if settings.length == "joint" else None


def report_new_settings(before: Grammar, after: Grammar) -> None:
    """Say which settings of the last fit a new one has not kept."""
    old, new = vars(before.fitted.settings), vars(after.fitted.settings)
    changed = [k for k in ("counts", "length", "sigma", "mu") if old[k] not in (None, new[k])]
    if changed and before.fitted.record:
        values = [part for key in changed for part in (Option(key, str(new[key])), old[key])]
        template = "; ".join(["%s, not %s"] * len(changed))
        logger.info(f"unlike the grammar's last fit, this one has {template}", *values)


def default_prior(grammar: Grammar) -> tuple[float, float]:
    """Give σ and μ for a prepared grammar's constraints with none. Until chosen, "auto" is 1."""
    sigma, mu = grammar.fitted.settings.sigma, grammar.fitted.settings.mu
    return DEFAULT_SIGMA if sigma is None or isinstance(sigma, str) else sigma, mu or 0.0


def prior_of(grammar: Grammar, sigma: float | None = None) -> Prior:
    """Give a prepared grammar's prior, perhaps with another ``sigma`` than its settings have."""
    own, mu = default_prior(grammar)
    rows = []
    for constraint in grammar.constraints:
        entry, weight = constraint.entry, constraint.weight
        if not entry.fixed:
            bounds = -np.inf if entry.free_sign else 0.0, np.inf
            rows.append(
                (mu if entry.mu is None else entry.mu, entry.sigma or sigma or own, *bounds)
            )
        elif weight is None:
            problem = f"{constraint.name!r} is fixed but has no weight; give it one"
            raise InputError(problem, location_of(entry.patterns[0]))
        else:
            rows.append((weight, np.inf, weight, weight))
    columns: Floats = np.array(rows, dtype=np.float64).reshape(-1, 4).T.copy()
    return Prior(*columns)
