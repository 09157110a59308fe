"""A grammar's scores as models: the penalty, the log probability, and the penalty's percentile."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats
from maxent.grammar.model import Grammar
from maxent.models.protocol import Model
from maxent.reading.corpus import Corpus

_DECIMALS = 9  # Sums of the same weights in another order must tie.


@dataclass
class Penalty(Model):
    grammar: Grammar
    sign = -1

    def score(self, corpus: Corpus) -> Floats:
        return self.grammar.penalties(corpus)


@dataclass
class LogProb(Model):
    grammar: Grammar

    def score(self, corpus: Corpus) -> Floats:
        return self.grammar.log_probs(corpus, self.grammar.penalties(corpus))


class Percentile(Model):
    """The percentage of real words, or of those as long, whose penalty is no lower.

    Each row of the lexicon counts once, unless its count is 0. ``penalties`` are the lexicon's in
    ascending order, and ``lengths`` are in step with them.
    """

    def __init__(self, grammar: Grammar, lexicon: Corpus, *, at_length: bool) -> None:
        self._grammar, self._at_length = grammar, at_length
        real = grammar.parse(lexicon).weighed()
        penalties = grammar.penalties(real).round(_DECIMALS)
        order = np.argsort(penalties)
        self.penalties, self.lengths = penalties[order], real.words.lengths[order]

    def score(self, corpus: Corpus) -> Floats:
        penalties = self._grammar.penalties(corpus).round(_DECIMALS)
        groups, real_groups = (
            one * self._at_length for one in (corpus.words.lengths, self.lengths)
        )
        found = np.full(len(corpus), np.nan)
        for group in np.intersect1d(groups, real_groups):
            real, own = self.penalties[real_groups == group], groups == group
            found[own] = 100 * (len(real) - np.searchsorted(real, penalties[own])) / len(real)
        return found
