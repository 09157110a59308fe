"""Tell real words from nonce words. A real word with another stress pattern is still real."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.engine.selection import among, fingerprints
from maxent.phonology.chart_files import DEFAULT_FEATURES, load_features
from maxent.phonology.features import FeatureChart
from maxent.phonology.syllables import Alphabet
from maxent.phonology.transcription import transcriber_of
from maxent.phonology.word_lists import DEFAULT_LEXICON, WordList, load_lexicon
from maxent.phonology.words import Words


def _bare(chart: FeatureChart) -> list[str]:
    """Take off stress digits, and the mark of a coda form in Hayes's BLICK chart."""
    return [name.rstrip("012").removesuffix("Coda") for name in chart.segments]


def is_english(chart: FeatureChart) -> bool:
    """Say whether every segment is ARPABET, with or without a stress digit."""
    return set(_bare(chart)) <= set(_bare(load_features(DEFAULT_FEATURES)))


def _without_stress(chart: FeatureChart) -> Ints:
    """For each segment, one that stands for all that differ from it in stress alone."""
    if is_english(chart):
        names = _bare(chart)
        return np.array([names.index(name) for name in names])
    return transcriber_of(chart).unstressed


@cache
def _bundled_words(chart: FeatureChart) -> Words:
    """Give the bundled words that an English chart has the segments for."""
    english, names = load_features(DEFAULT_FEATURES), _bare(chart)
    words = load_lexicon(DEFAULT_LEXICON).transcribe(english).words
    own = np.array([names.index(name) if name in names else -1 for name in _bare(english)])
    words = Words(own[words.symbols], words.lengths)
    return words.take(np.flatnonzero(np.minimum.reduceat(words.symbols, words.starts) >= 0))


@dataclass(frozen=True, eq=False)
class RealWords:
    """``sound_of`` gives each symbol without its stress or its place in the syllable."""

    sound_of: Ints
    known: Ints

    @classmethod
    def of(
        cls, alphabet: Alphabet, lexicon: WordList | None, *, skip_unknown: bool = False
    ) -> RealWords:
        """Without a lexicon, take the bundled one for an English chart, and none for another."""
        chart, empty = alphabet.chart, cls.none(alphabet)
        if lexicon is not None:
            words = lexicon.transcribe(chart, skip_unknown=skip_unknown).words
        else:
            words = _bundled_words(chart) if is_english(chart) else Words.of([])
        return cls(empty.sound_of, np.sort(empty.sounds(words)))

    @classmethod
    def none(cls, alphabet: Alphabet) -> RealWords:
        return cls(_without_stress(alphabet.chart)[alphabet.segment_of], np.empty(0, np.int64))

    def sounds(self, words: Words) -> Ints:
        """Give a number that words share only if they differ in nothing but stress."""
        return fingerprints(Words(self.sound_of[words.symbols], words.lengths), len(self.sound_of))

    def __call__(self, words: Words) -> Bools:
        return among(self.sounds(words), self.known)
