"""Tell nonce words from real ones. A real word with another stress pattern is still real."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.engine.selection import among, fingerprints
from maxent.inputs import arpabet_names, is_english
from maxent.phonology.corpus import Corpus
from maxent.phonology.features import FeatureChart
from maxent.phonology.syllables import Alphabet
from maxent.phonology.transcription import transcriber_of
from maxent.phonology.words import Words
from maxent.spelling.known_words import KnownWords, english_words


def sound_names(chart: FeatureChart) -> list[str]:
    """Name segments as spelling knows them: without the coda marks of Hayes's BLICK chart."""
    suffix = "Coda" if is_english(chart) else ""
    return [name.removesuffix(suffix) for name in chart.segments]


class RealWords:
    """Marks the words to leave out: those ``listed``, and in English those that sound like one.

    English also brings its own words, unless ``keep_real``, and its offensive ones.
    """

    def __init__(self, chart: FeatureChart, listed: Sequence[Corpus], *, keep_real: bool) -> None:
        self._names, self._english = sound_names(chart), is_english(chart)
        self._sound_of = transcriber_of(chart).unstressed
        if self._english:
            bare = arpabet_names(chart)
            self._sound_of = np.array([bare.index(name) for name in bare])
            sounds = [
                one.split() for corpus in listed for one in corpus.segments.spell(self._names)
            ]
            english = english_words()
            english = replace(english, sounds=frozenset()) if keep_real else english
            self._known = KnownWords.of(sounds=sounds) | english if sounds else english
        keys = [self.sounds(corpus.segments) for corpus in listed]
        self._keys = np.sort(np.concatenate([np.empty(0, np.int64), *keys]))

    def sounds(self, segments: Words) -> Ints:
        """Give a number that words share only if they differ in nothing but stress."""
        return fingerprints(segments.recode(self._sound_of), len(self._sound_of))

    def among(self, alphabet: Alphabet) -> Callable[[Words], Bools]:
        """Give the same test for words of an alphabet's symbols."""
        return lambda words: self(words.recode(alphabet.segment_of))

    def __call__(self, segments: Words) -> Bools:
        if self._english:
            return self._known.heard_in(segments.spell(self._names))
        return among(self.sounds(segments), self._keys)
