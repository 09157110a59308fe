"""Tell real words from nonce words. A real word with another stress pattern is still real."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from functools import cache

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.engine.selection import among, fingerprints
from maxent.errors import Option
from maxent.inputs import Language, arpabet_names, is_english
from maxent.phonology.chart_files import DEFAULT_FEATURES, load_features
from maxent.phonology.corpus import Corpus
from maxent.phonology.features import FeatureChart
from maxent.phonology.syllables import Alphabet
from maxent.phonology.transcription import transcriber_of
from maxent.phonology.word_lists import load_lexicon
from maxent.phonology.words import Words

logger = logging.getLogger(__name__)


def _without_stress(chart: FeatureChart) -> Ints:
    """For each segment, one that stands for all that differ from it in stress alone."""
    if is_english(chart):
        names = arpabet_names(chart)
        return np.array([names.index(name) for name in names])
    return transcriber_of(chart).unstressed


@cache
def _bundled_words(chart: FeatureChart) -> Words:
    """Give the bundled words that an English chart has the segments for."""
    english, names = load_features(DEFAULT_FEATURES), arpabet_names(chart)
    words = Corpus.read(load_lexicon(), english).words
    own = np.array([names.index(name) if name in names else -1 for name in arpabet_names(english)])
    words = Words(own[words.symbols], words.lengths)
    return words.take(np.flatnonzero(np.minimum.reduceat(words.symbols, words.starts) >= 0))


@dataclass(frozen=True, eq=False)
class RealWords:
    """``sound_of`` gives each symbol without its stress or its place in the syllable."""

    sound_of: Ints
    known: Ints

    @classmethod
    def of(cls, alphabet: Alphabet, language: Language) -> RealWords:
        """Without a lexicon, take the bundled one for an English chart, and none for another."""
        chart, empty = alphabet.chart, cls.none(alphabet)
        if language.given_lexicon is not None:
            words = language.corpus.words
        elif is_english(chart):
            words = _bundled_words(chart)
        else:
            words = Words.of([])
            logger.warning(
                "real words are not being excluded; to exclude them, give %s", Option("lexicon")
            )
        return cls(empty.sound_of, np.sort(empty.sounds(words)))

    @classmethod
    def none(cls, alphabet: Alphabet) -> RealWords:
        return cls(_without_stress(alphabet.chart)[alphabet.segment_of], np.empty(0, np.int64))

    def sounds(self, words: Words) -> Ints:
        """Give a number that words share only if they differ in nothing but stress."""
        return fingerprints(Words(self.sound_of[words.symbols], words.lengths), len(self.sound_of))

    def __call__(self, words: Words) -> Bools:
        return among(self.sounds(words), self.known)
