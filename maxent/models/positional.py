"""Vitevitch and Luce's positional probabilities.

A word fills slots from the left, with segments or with overlapping pairs. Each filler has its share
of the words that have that slot at all, and the shares are added: /brɪk/ gets P(b first) +
P(r second) + P(ɪ third) + P(k fourth). A filler or slot that the lexicon lacks adds 0.
"""

from __future__ import annotations

import numpy as np

from maxent.arrays import Floats, Ints, totals
from maxent.charts.words import Words
from maxent.models.protocol import Model
from maxent.models.tally import Tally
from maxent.reading.corpus import Corpus


class Positional(Model):
    def __init__(self, corpus: Corpus, forms: Ints, *, order: int, mean: bool = False) -> None:
        self._forms, self._order, self._mean = forms, order, mean
        owners, slots, fillers = self._slots(corpus.words)
        weights = corpus.counts[owners]
        self._shares = Tally(fillers, weights / Tally(slots, weights)[slots])

    def _slots(self, words: Words) -> tuple[Ints, Ints, Ints]:
        """Give each slot's word, its position, and one number for the position and its filler."""
        symbols, size = words.recode(self._forms).symbols, len(self._forms)
        owners, slots = words.owners, words.places
        fillers = slots * size + symbols
        if self._order == 1:
            return owners, slots, fillers
        seconds = np.flatnonzero(slots)
        return owners[seconds], slots[seconds], fillers[seconds - 1] * size + symbols[seconds]

    def score(self, corpus: Corpus) -> Floats:
        words = corpus.segments
        owners, _, fillers = self._slots(words)
        sums = totals(owners, self._shares[fillers], len(words))
        return sums / np.maximum(words.lengths - self._order + 1, 1) if self._mean else sums
