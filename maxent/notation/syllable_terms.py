"""What ``σ[heavy, stressed]``, ``φ[iamb]`` and ``μ<2>`` mean, in segments and edges.

A syllable is an edge, consonants, a vowel, consonants and an edge. Its stress and tone are its
vowel's. Its weight and openness choose among the shapes that its rhyme may have.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maxent.charts.features import as_sets
from maxent.charts.feet import FIRST, ONLY, SECOND, FootedAlphabet
from maxent.charts.growing import with_features
from maxent.charts.syllables import Alphabet
from maxent.charts.tones import PRIMARY
from maxent.charts.words import SYLLABLE
from maxent.errors import InputError, location_of
from maxent.notation.expressions import Expression, either, repeated, series
from maxent.notation.tokens import INNER_EDGE, WORD_EDGE

LONG, CODA, NONFINAL_CODA = "long", "coda", "nonfinal coda"  # What the key `heavy` may list.
MAX_MORAS = 8  # The ways to make up a number of moras grow as Fibonacci's numbers do.
OPPOSITES = {"light": "heavy", "open": "closed", "short": "long", "unstressed": "stressed"}
OPPOSITES |= {"unfooted": "footed", "unary": "binary"}
_IN_FEET = {
    "footed": (ONLY, FIRST, SECOND),
    "foot_initial": (ONLY, FIRST),
    "foot_final": (ONLY, SECOND),
}
_SHAPES = {ONLY: (), FIRST: ("binary", "trochee"), SECOND: ("binary", "iamb")}  # By the head.
_OF_HEADS = ("heavy", "closed", "long", "main", "secondary")
_OF_FEET = ("binary", "trochee", "iamb")
PROPERTIES = {"σ": (*_OF_HEADS, "stressed", *_IN_FEET), "φ": (*_OF_HEADS, *_OF_FEET)}
_NO_FEET = "there are no feet here; add 'feet: true' to the grammar"
_LONG_FEATURES = ("long", "overlong", "diphthong", "triphthong")


@dataclass(frozen=True)
class Weight:
    """What makes a syllable heavy: one of these ``vowels``, or of these ``codas``."""

    vowels: int
    codas: int
    diphthongs: bool  # Those of two segments.
    final_counts: bool


@dataclass(frozen=True)
class SyllableTerms:
    """The syllables of an alphabet. ``weight`` is None if the grammar does not define it."""

    alphabet: Alphabet
    weight: Weight | None = None

    def weighing(self, heavy: Sequence[str], parse_class: Callable[[str], int]) -> SyllableTerms:
        """Read the items of a grammar's key ``heavy``."""
        members, vowels = 0, self.alphabet.symbols.vowels
        for item in heavy:
            if item in (CODA, NONFINAL_CODA):
                members |= self._codas
                continue
            try:
                members |= self._long if item == LONG else parse_class(item)
            except InputError as error:
                if item.replace(" ", "").replace("_", "").isalpha() and item != LONG:
                    problem = f"'heavy' lists {LONG}, {CODA}, {NONFINAL_CODA} or a class"
                    raise InputError(f"{problem}, not {item!r}", location_of(item)) from None
                error.location = error.location if error.location.file else location_of(item)
                raise
        diphthongs = LONG in heavy or bool(members & vowels)
        weight = Weight(
            members & vowels, members & self._codas, diphthongs, NONFINAL_CODA not in heavy
        )
        return SyllableTerms(self.alphabet, weight)

    @cached_property
    def nuclei(self) -> int:
        return as_sets(self.alphabet.is_nucleus[None])[0]

    @cached_property
    def _onsets(self) -> int:
        return as_sets(self.alphabet.is_onset[None])[0]

    @cached_property
    def _codas(self) -> int:
        alphabet = self.alphabet
        return as_sets(alphabet.is_coda[None])[0] if alphabet.syllabified else self._onsets

    @cached_property
    def _long(self) -> int:
        chart = self.alphabet.chart
        if chart.is_ipa:  # A chart cut to a lexicon may have dropped them.
            chart = with_features(chart, _LONG_FEATURES)
        elif not chart.find_feature(LONG):
            raise InputError("the chart has no feature 'long'; name the vowels, as in [+tense]")
        long = 0
        for feature in _LONG_FEATURES:
            long |= chart.having(feature)
        return self.alphabet.forms(long & chart.vowels)

    @cached_property
    def of_vowels(self) -> Mapping[str, int]:
        """The properties that the vowel alone decides, each with the vowels that have it."""
        alphabet = self.alphabet
        stress = alphabet.chart.stresses[alphabet.segment_of]
        marked = {"stressed": stress > 0, "main": stress == PRIMARY, "secondary": stress > PRIMARY}
        if isinstance(alphabet, FootedAlphabet):
            marked |= {name: np.isin(alphabet.places, own) for name, own in _IN_FEET.items()}
        return dict(zip(marked, as_sets(np.array(list(marked.values()))), strict=True))

    def syllable(self, nucleus: int, wanted: Mapping[str, bool]) -> Expression:
        """Match one syllable with this ``nucleus`` and the ``wanted`` properties, or give 0."""
        if wanted.keys() & _IN_FEET.keys() - self.of_vowels.keys():
            raise InputError(_NO_FEET)
        for name, vowels in self.of_vowels.items():
            if name in wanted:
                nucleus &= vowels if wanted[name] else ~vowels
        long, closed, heavy = wanted.get("long"), wanted.get("closed"), wanted.get("heavy")
        if heavy is not None and self.weight is None:
            raise InputError("say what is heavy in the grammar, as in heavy: [long, coda]")
        weights = [(True, None), (False, True)] if heavy else [(heavy, heavy)]
        rhymes = (
            series(self._vowel(nucleus, long, by_vowel), self._coda(closed, by_coda))
            for by_vowel, by_coda in weights
        )
        return series(self._edge(SYLLABLE), repeated(self._onsets, 0, None), either(*rhymes))

    def foot(self, nucleus: int, wanted: Mapping[str, bool]) -> Expression:
        """Match one foot of the ``wanted`` shape. All else is asked of its stressed syllable."""
        if not isinstance(self.alphabet, FootedAlphabet):
            raise InputError(_NO_FEET)
        at = dict(zip(_SHAPES, as_sets(self.alphabet.places == np.c_[list(_SHAPES)]), strict=True))
        options = []
        for place, shape in _SHAPES.items():
            if all(wanted[name] == (name in shape) for name in _OF_FEET if name in wanted):
                head = self.syllable(nucleus & at[place], {**wanted, "stressed": True})
                before = [self.syllable(at[FIRST], {})] * (place == SECOND)
                after = [self.syllable(at[SECOND], {})] * (place == FIRST)
                options.append(series(*before, head, *after))
        return either(*options)

    def moras(self, least: int, most: int | None) -> Expression:
        """Match whole syllables with so many moras in all: one if light, and two if heavy."""
        if max(least, most or 0) > MAX_MORAS:
            raise InputError(f"moras are counted up to {MAX_MORAS}; count syllables instead")
        light, heavy = (self.syllable(self.nuclei, {"heavy": one}) for one in (False, True))

        def run(least: int, most: int) -> Expression:
            options = [
                series(first, run(least - size, most - size))
                for size, first in ((1, light), (2, heavy))
                if size <= most
            ]
            return repeated(either(*options), int(least > 0), 1)

        if most is not None:
            return run(least, most)
        return series(run(least, least + 1), repeated(self.syllable(self.nuclei, {}), 0, None))

    def _edge(self, kind: int) -> int:
        return kind << self.alphabet.size + 1

    def _vowel(self, nucleus: int, long: bool | None, heavy: bool | None) -> Expression:
        alone, glides = nucleus, self.alphabet.symbols.vowels & ~self.nuclei
        if long is not None:
            alone &= self._long if long else ~self._long
            glides *= long
        if heavy is not None and self.weight:
            alone &= self.weight.vowels if heavy else ~self.weight.vowels
            glides *= heavy == self.weight.diphthongs
        return either(alone, series(nucleus, repeated(glides, 1, None)))

    def _coda(self, closed: bool | None, heavy: bool | None) -> Expression:
        """Match what follows the vowel, up to and with the syllable's edge."""
        codas, end = 0 if closed is False else self._codas, self._edge(SYLLABLE)
        if heavy is None or self.weight is None:
            return series(repeated(codas, int(bool(closed)), None), end)
        weightless, final_counts = codas & ~self.weight.codas, self.weight.final_counts
        to_mora = series(repeated(weightless, 0, None), codas & self.weight.codas)
        if not heavy:
            final = 0 if final_counts else series(to_mora, self._edge(WORD_EDGE))
            return either(series(repeated(weightless, int(bool(closed)), None), end), final)
        if final_counts:
            return series(to_mora, repeated(codas, 0, None), end)
        more = series(repeated(codas, 1, None), end)
        return series(to_mora, either(more, self._edge(INNER_EDGE)))
