"""Bring a grammar and a lexicon together: the chart cut to it, its onsets, lengths and words."""

from __future__ import annotations

import hashlib
import logging
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

import numpy as np

from maxent.arrays import Floats
from maxent.engine.matching import Walk
from maxent.errors import InputError, location_of, unknown
from maxent.grammar.entries import Fitted
from maxent.grammar.lengths import DEFAULT_LENGTH, LENGTHS, Length, LengthModel
from maxent.grammar.limits import MAX_WEIGHT
from maxent.grammar.model import Grammar
from maxent.grammar.scoring import to_symbols
from maxent.learning.likelihood import Likelihood
from maxent.learning.optimise import DEFAULT_SIGMA, Prior, check_sigma
from maxent.phonology.broad import cut_to
from maxent.phonology.corpus import Corpus
from maxent.phonology.syllables import initial_clusters
from maxent.phonology.word_lists import DEFAULT_COUNTS, Counts, WordList
from maxent.phonology.words import MAX_WORD_LENGTH, Words

logger = logging.getLogger(__name__)

DEFAULT_MU = 0.0


@dataclass(frozen=True, eq=False)
class Training:
    """A grammar that has learned all but its weights, and the lexicon in the grammar's symbols."""

    grammar: Grammar
    corpus: Corpus

    @cached_property
    def walk(self) -> Walk:
        return Walk(self.corpus.words, self.grammar.compiled.alphabet.size)

    @cached_property
    def likelihood(self) -> Likelihood:
        compiled, longest = self.grammar.compiled, self.grammar.fitted.lengths.max_length
        observed = self.walk.observed(compiled.tiers, self.corpus.counts, len(compiled.members))
        counts = self.corpus.length_counts
        counts = np.pad(counts, (0, max(0, (longest or 0) + 1 - len(counts))))
        return Likelihood(compiled.partition, observed, counts, joint=longest is not None)


def prepare(
    grammar: Grammar,
    lexicon: WordList,
    *,
    length: Length = DEFAULT_LENGTH,
    max_length: int | None = None,
    counts: Counts = DEFAULT_COUNTS,
    skip_unknown: bool = False,
) -> Training:
    if length not in LENGTHS:
        raise InputError(unknown("length model", length, LENGTHS))
    chart = cut_to(grammar.chart, lexicon.words)
    read = lexicon.transcribe(chart, skip_unknown=skip_unknown)
    corpus = lexicon.weigh(read.words, read.rows, counts)
    longest = int(corpus.words.lengths.max())
    if max_length is not None and length != "joint":
        raise InputError("a maximum length belongs to the joint model; add --length joint")
    if max_length is not None and not longest <= max_length <= MAX_WORD_LENGTH:
        raise InputError(
            f"the maximum length must be from {longest}, the longest word's, to {MAX_WORD_LENGTH}"
        )
    onsets = None
    if grammar.syllabify is True:
        clusters = initial_clusters(chart, corpus.words)
        onsets = tuple(Words.of(clusters).spell(chart.segments))
    lengths = LengthModel(
        {n: count for n, count in enumerate(corpus.length_counts.tolist()) if count},
        (max_length or longest) if length == "joint" else None,
    )
    record: dict[str, str | float] = {
        "lexicon": PurePath(lexicon.name).name or "unnamed",
        "words": len(corpus.words),
        "skipped": len(read.errors),
        "digest": _digest(corpus),
        "counts": counts,
    }
    fitted = Fitted(lengths, onsets, record)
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
    symbols = to_symbols(grammar, read, lexicon).take(np.searchsorted(read.rows, corpus.rows))
    return Training(grammar, replace(corpus, words=symbols))


def report_new_settings(before: Grammar, after: Grammar) -> None:
    """Say which settings of the last fit a new one has not kept."""
    old, new = ({**one.fitted.record, "length": one.fitted.lengths.kind} for one in (before, after))
    changed = [
        f"--{key} {new[key]}, not {old[key]}"
        for key in ("counts", "length", "sigma", "mu")
        if before.fitted.record and key in old and key in new and old[key] != new[key]
    ]
    if changed:
        logger.info("unlike the grammar's last fit, this one has %s", "; ".join(changed))


def _digest(corpus: Corpus) -> str:
    """Identify the words and counts, however the file that held them was saved."""
    numbers = np.concatenate([corpus.words.lengths, corpus.words.symbols, corpus.counts.round(9)])
    return "sha256:" + hashlib.sha256(numbers.astype("<f8").tobytes()).hexdigest()[:16]


def default_prior(grammar: Grammar, sigma: float | None, mu: float | None) -> tuple[float, float]:
    """Choose σ and μ for constraints with none of their own: as asked, else the grammar's."""
    sigma = next(value for value in (sigma, grammar.sigma, DEFAULT_SIGMA) if value is not None)
    mu = next(value for value in (mu, grammar.mu, DEFAULT_MU) if value is not None)
    if not abs(mu) <= MAX_WEIGHT:
        raise InputError(f"mu must be a number within ±{MAX_WEIGHT:g}")
    return check_sigma(sigma), mu


def prior_of(grammar: Grammar, *, sigma: float | None = None, mu: float | None = None) -> Prior:
    sigma, mu = default_prior(grammar, sigma, mu)
    rows = []
    for constraint in grammar.constraints:
        entry, weight = constraint.entry, constraint.weight
        if not entry.fixed:
            bounds = -np.inf if entry.free_sign else 0.0, np.inf
            rows.append((mu if entry.mu is None else entry.mu, entry.sigma or sigma, *bounds))
        elif weight is None:
            problem = f"{constraint.name!r} is fixed but has no weight; give it one"
            raise InputError(problem, location_of(entry.patterns[0]))
        else:
            rows.append((weight, np.inf, weight, weight))
    columns: Floats = np.array(rows, dtype=np.float64).reshape(-1, 4).T.copy()
    return Prior(*columns)
