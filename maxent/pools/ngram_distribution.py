"""An n-gram model as an automaton, so that it is sampled and conditioned just as a grammar is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats
from maxent.charts.syllables import Alphabet
from maxent.engine.acceptors import Acceptor
from maxent.engine.automaton import DEFAULT_TIER, combine
from maxent.engine.partition import Partition
from maxent.engine.tiers import TierAutomaton
from maxent.errors import InputError
from maxent.models.names import NGRAM_ORDERS, parse_model
from maxent.models.scoring import Scorer
from maxent.pools.conditions import MAX_LENGTH
from maxent.pools.population import WordDistribution, log_z_from_one

_HARDLY = 1e-9  # Not 0, so that a condition can still call for an unseen n-gram.
_USUAL = (
    0.99  # Arbitrary: the share of the lexicon whose lengths are drawn unless others are asked.
)


@dataclass(frozen=True, eq=False)
class _Contexts(TierAutomaton):
    """A state is a context, and an arc costs its surprisal times the one weight."""

    surprisals: Floats

    def costs(self, weights: Floats) -> Floats:
        return self.surprisals * float(weights[0])


def with_an_end(name: str) -> str:
    """A plain unigram model never ends a word, so give the variant that does."""
    asked = parse_model(name)
    if "tier" in asked:
        raise InputError(f"{name}: a tier's n-grams do not make whole words; leave out tier=")
    return f"{name}:end" if asked.base == "unigram" and "end" not in asked else name


def ngram_distribution(scorer: Scorer, name: str) -> WordDistribution:
    """Give an n-gram model, smoothed only if its name says how.

    Smoothing leads into unseen contexts, where any segment is as likely as another and words run
    on. Nor has an n-gram a sense of length, so the lexicon says which lengths are usual.
    """
    asked = parse_model(name)
    unsmoothed = asked.base in NGRAM_ORDERS and "k" not in asked and "kn" not in asked
    table = scorer.ngram(f"{name}:k={_HARDLY}" if unsmoothed else name).table()
    width = len(table)
    rows = table.reshape(-1, width)
    # State 0 is before the first boundary, and the last context is all boundaries.
    following = 1 + np.arange(rows.size).reshape(rows.shape) % len(rows)
    following[:, -1] = len(rows)
    surprisals = -np.log(np.where(rows > 0, rows, 1.0))
    none = np.zeros((0, 0), dtype=bool), np.zeros(0, dtype=np.intp)
    tier = _Contexts(
        *(DEFAULT_TIER, np.vstack([following[-1], following]), none[0], none[0], none[1], none[1]),
        np.vstack([np.zeros(width), surprisals]),
    )
    known = Acceptor(np.where(rows[-1:, :-1] > 0, 0, -1), np.ones(1, dtype=bool))
    partition, weight = Partition(combine([tier], width - 1, [known])), np.ones(1)
    log_z = partition.log_z(weight, MAX_LENGTH).copy()
    log_z[0] = -np.inf

    def offsets(longest: int, scale: float) -> Floats:
        return log_z[: longest + 1] - log_z_from_one(partition, weight, longest, scale)

    longest = int(np.quantile(scorer.language.corpus.words.lengths, _USUAL, method="higher"))
    usual = np.where(np.arange(len(log_z)) <= longest, log_z, -np.inf)
    log_lengths = usual - np.logaddexp.reduce(usual)
    alphabet = Alphabet(scorer.chart)
    return WordDistribution(
        alphabet, [tier], [known], weight, lambda: partition, offsets, log_lengths
    )
