"""Coleman and Pierrehumbert's probabilities of onsets and rimes.

Each syllable has an onset, perhaps empty, and a rime. Each is counted among those of its kind in
syllables like its own: stressed or not, first in the word or not, last in the word or not. So /bl/
in *blick* has its share of the onsets of stressed monosyllables, and

    P(part | kind of place) = (count + k) / (total + k·(T + 1)),

where the lexicon has T different onsets (or rimes) and the 1 stands for any other. This add-k rule
departs from the original, and covers the medial syllables of longer words too.
"""

from __future__ import annotations

from typing import Literal

import numpy as np

from maxent.arrays import Bools, Floats, Ints, totals
from maxent.charts.features import FeatureChart, membership
from maxent.charts.onsets import learn_onsets
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.charts.words import Words
from maxent.errors import InputError
from maxent.models.ngrams import DEFAULT_K
from maxent.models.protocol import Model
from maxent.models.tally import Tally
from maxent.models.tries import Trie
from maxent.reading.corpus import Corpus

_PLACES = 16  # Onset or rime, stressed, initial, final: a bit each, the lowest for a rime.


class OnsetRime(Model):
    """``unstressed`` merges each vowel's degrees of stress, which its place tells apart."""

    def __init__(
        self,
        corpus: Corpus,
        unstressed: Ints,
        *,
        stress: bool = True,
        k: float = DEFAULT_K,
        summary: Literal["sum", "mean", "worst"] = "sum",
    ) -> None:
        chart = corpus.chart
        if not chart.vowels:
            raise InputError("onset-rime needs a chart whose vowels have the feature +syllabic")
        self._onsets = learn_onsets(chart, corpus.words)
        self._unstressed, self._k, self._summary = unstressed, k, summary
        self._is_stressed = _stressed(chart) & stress
        owners, places, parts = self._parts(corpus)
        self._trie = Trie(parts, len(unstressed))
        weights, ends = corpus.counts[owners], self._trie.ends
        self._counts = Tally((ends + 1) * _PLACES + places, weights)
        types = [np.count_nonzero(np.bincount(ends[kind::2])) + 1 for kind in (0, 1)]
        self._totals = totals(places, weights, _PLACES) + k * np.tile(types, _PLACES // 2)

    def _parts(self, corpus: Corpus) -> tuple[Ints, Ints, Words]:
        """Cut words into onsets and rimes in turn. A word with no vowel has an empty rime."""
        parsed = corpus.syllabified(self._onsets)
        alphabet, symbols, words = parsed.alphabet, parsed.words, corpus.segments
        begins = alphabet.syllable_starts(symbols)
        begins[words.starts] = True
        syllables, size = np.cumsum(begins) - 1, np.count_nonzero(begins)
        in_rime = alphabet.is_vowel[symbols.symbols] | (symbols.symbols >= len(self._unstressed))
        lengths = np.bincount(2 * syllables + in_rime, minlength=2 * size)
        owners = words.owners[begins]
        stressed = np.bincount(syllables[self._is_stressed[words.symbols]], minlength=size) > 0
        initial, final = np.diff(owners, prepend=-1) > 0, np.diff(owners, append=len(words)) > 0
        places = np.repeat(2 * stressed + 4 * initial + 8 * final, 2) + np.tile([0, 1], size)
        parts = Words(words.recode(self._unstressed).symbols, lengths)
        return np.repeat(owners, 2), places, parts

    def score(self, corpus: Corpus) -> Floats:
        """Give the sum, mean or least of the parts' natural log probabilities."""
        words = corpus.segments
        owners, places, parts = self._parts(corpus)
        counts = self._counts[(self._trie.locate(parts) + 1) * _PLACES + places]
        log_probs = np.log((counts + self._k) / self._totals[places])
        if self._summary == "worst":
            worst = np.zeros(len(words))
            np.minimum.at(worst, owners, log_probs)
            return worst
        sums = totals(owners, log_probs, len(words))
        return sums / np.bincount(owners) if self._summary == "mean" else sums


def _stressed(chart: FeatureChart) -> Bools:
    by_feature: Bools = membership([chart.having("stress")], len(chart.segments))[0]
    return by_feature | (transcriber_of(chart).stresses > 0)
