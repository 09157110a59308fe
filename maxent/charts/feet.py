"""The forms that vowels take in feet, and feet as they are written: ``(ˈpa ta) ka``.

A foot is one syllable or two, of which just one is stressed, and every stressed syllable is in a
foot. So a vowel needs only two more forms: first of two, and second of two. In its plain form it is
a foot by itself if it is stressed, and in no foot if it is not.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.charts.features import FeatureChart, as_sets, membership
from maxent.charts.syllables import Alphabet, simple_starts
from maxent.charts.words import Words

UNFOOTED, ONLY, FIRST, SECOND, NO_SYLLABLE = range(5)  # A symbol's place in a foot.


@dataclass(frozen=True)
class FootedAlphabet(Alphabet):
    """The symbols of the alphabet `without_feet`, then its nuclei as `FIRST`, then as `SECOND`.

    It is for patterns and automata. Words are read and written in the alphabet without feet.
    """

    @cached_property
    def without_feet(self) -> Alphabet:
        return Alphabet(
            self.chart, self.syllabified, self.free_breaks, self.diphthongs, self.morphemes
        )

    @cached_property
    def unfooted_of(self) -> Ints:
        """For each symbol, the one `without_feet`."""
        nuclei = np.flatnonzero(self.without_feet.is_nucleus)
        return np.concatenate([np.arange(self.without_feet.size), nuclei, nuclei])

    @cached_property
    def segment_of(self) -> Ints:
        return self.without_feet.segment_of[self.unfooted_of]

    @cached_property
    def plain_of(self) -> Ints:
        return self.without_feet.plain_of[self.unfooted_of]

    @cached_property
    def is_initial(self) -> Bools:
        return self.without_feet.is_initial[self.unfooted_of]

    @cached_property
    def symbols(self) -> FeatureChart:
        plain, symbols = self.without_feet.symbols, self.unfooted_of.tolist()
        names, rows = (tuple(own[one] for one in symbols) for own in (plain.segments, plain.rows))
        return FeatureChart(names, plain.features, rows)

    def forms(self, segments: int) -> int:
        return as_sets(membership([segments], len(self.chart.segments))[:, self.segment_of])[0]

    @cached_property
    def is_head(self) -> Bools:
        return self.is_nucleus & (self.chart.stresses > 0)[self.segment_of]

    @cached_property
    def places(self) -> Ints:
        """For each symbol, its place in a foot."""
        size, places = self.without_feet.size, np.where(self.is_head, ONLY, UNFOOTED)
        places[size:] = np.repeat([FIRST, SECOND], (self.size - size) // 2)
        return np.where(self.is_nucleus, places, NO_SYLLABLE)

    @cached_property
    def footings(self) -> Ints:
        """For each symbol `without_feet`, its three forms, padded with -1; then a row of -1."""
        size = self.without_feet.size
        table = np.full((size + 1, 3), -1)
        table[:size, 0] = np.arange(size)
        table[:size, 1:][self.without_feet.is_nucleus] = np.arange(size, self.size).reshape(2, -1).T
        return table

    def brackets(self, words: Words) -> list[tuple[str, str]]:
        """For each position in words of these symbols, give what is written before and after it."""
        if self.syllabified:
            starts = self.without_feet.syllable_starts(words.recode(self.unfooted_of))
        else:
            starts = simple_starts(self.is_vowel, words)
        starts[words.starts] = True
        places = np.minimum.reduceat(self.places[words.symbols], np.flatnonzero(starts))
        opens, closes = np.full((2, len(starts)), "")
        opens[starts] = np.where(np.isin(places, (ONLY, FIRST)), "(", "")
        closes[np.roll(starts, -1)] = np.where(np.isin(places, (ONLY, SECOND)), ")", "")
        return list(zip(opens.tolist(), closes.tolist(), strict=True))

    def bracketed(self, words: Words) -> list[str]:
        """Write words of these symbols, with each foot in parentheses."""
        marks, brackets = "".join(self.marks).split(), iter(self.brackets(words))
        texts = self.without_feet.spell(words.recode(self.unfooted_of), syllables=True)
        return [
            " ".join(one if one in marks else one.join(next(brackets)) for one in text.split())
            for text in texts
        ]
