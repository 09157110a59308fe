"""A lexicon as the rival models see it: transcribed once, then weighed as each model asks."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.phonology.features import FeatureChart
from maxent.phonology.lexicon import FREQUENCY_KEYS, Corpus, Counts, Lexicon
from maxent.phonology.transcription import Transcribed
from maxent.phonology.words import Words

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Evidence:
    chart: FeatureChart
    lexicon: Lexicon
    read: Transcribed
    _corpora: dict[Counts, Corpus] = field(default_factory=dict, repr=False)

    @cached_property
    def marks_stress(self) -> bool:
        """Whether any vowel was typed with stress. If none was, the models ignore stress."""
        stressed = self.chart.transcriber.stresses[self.read.words.symbols] > 0
        stressed[self.read.open_positions] = False
        return bool(stressed.any())

    def forms(self, *, stress: bool) -> Ints:
        """For each segment, the one that a model counts it as."""
        kept = stress and self.marks_stress
        return np.arange(len(self.chart.segments)) if kept else self.chart.transcriber.unstressed

    def corpus(self, counts: Counts) -> Corpus:
        if counts not in self._corpora:
            words = self.read.words
            if not self.marks_stress:
                words = recode(words, self.chart.transcriber.unstressed)
            corpus = self.lexicon.weigh(words, self.read.rows, counts)
            if counts in ("token", "log") and not self.has_frequencies:
                logger.warning("the lexicon has no count or frequency column; each row counts 1")
            self._corpora[counts] = corpus
        return self._corpora[counts]

    @property
    def has_frequencies(self) -> bool:
        lexicon = self.lexicon
        return lexicon.counts is not None or lexicon.table.find(*FREQUENCY_KEYS) is not None

    def entries(self, forms: Ints) -> Corpus:
        """Give every row that is a word of the language, in these forms, with its frequency."""
        corpus = self.corpus("auto")
        frequencies: Floats = self.lexicon.frequencies()[corpus.rows]
        return replace(corpus, words=recode(corpus.words, forms), counts=frequencies)


def recode(words: Words, codes: Ints) -> Words:
    """Replace each symbol by its code, and drop those whose code is negative."""
    symbols = codes[words.symbols]
    if codes.min() >= 0:
        return Words(symbols, words.lengths)
    kept = symbols >= 0
    return Words(symbols[kept], np.bincount(words.owners[kept], minlength=len(words)))
