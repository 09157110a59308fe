"""The penalties of real words, and of random words of the same lengths."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from maxent.arrays import Floats
from maxent.charts.syllables import Alphabet
from maxent.learning.fitting import FitResult
from maxent.reading.corpus import Corpus
from maxent.seeds import generator

_LEAST_DRAWN = 20_000  # Arbitrary: a small lexicon is gone through until there are this many.
_BINS = 40
_SHOWN = 0.99  # The quantile at which a long tail is gathered into the last bar.


@dataclass(frozen=True, eq=False)
class PenaltySample:
    """``worse`` is the chance that one of these scores worse than a real word; ties are half."""

    name: str
    penalties: Floats
    worse: float | None = None

    @property
    def quartiles(self) -> list[float]:
        return [float(value) for value in np.quantile(self.penalties, [0.25, 0.5, 0.75])]


def penalty_samples(fitted: FitResult, seed: int) -> tuple[PenaltySample, ...]:
    """Score each real word once, then shuffle segments within words, and across the lexicon.

    Penalties grow with length and with rare segments, so both baselines keep the lexicon's lengths
    and its segments' frequencies. Words also keep their morpheme boundaries and strata.
    """
    grammar, corpus, rng = fitted.grammar, fitted.corpus, generator(seed)
    real = grammar.penalties(corpus).round(9)
    many = corpus.take(np.tile(np.arange(len(corpus)), -(-_LEAST_DRAWN // len(corpus))))
    copies, strata = many.segments.without_syllables(), many.strata
    segments = copies.symbols
    orders = {
        "Shuffled words": np.argsort(copies.owners + rng.random(len(segments)) / 2, kind="stable"),
        "Random words": rng.permutation(len(segments)),
    }
    samples, ranked = [PenaltySample("Real words", real)], np.sort(real)
    for name, order in orders.items():
        drawn = Corpus.of(Alphabet(grammar.chart), replace(copies, symbols=segments[order]))
        penalties = grammar.penalties(grammar.parse(replace(drawn, strata=strata))).round(9)
        below = ranked.searchsorted(penalties, "left") + ranked.searchsorted(penalties, "right")
        samples.append(PenaltySample(name, penalties, float(below.mean()) / 2 / len(real)))
    return tuple(samples)


def histograms(samples: Sequence[PenaltySample]) -> tuple[range, Floats]:
    """Give round marks for one scale of penalties, and the share of each sample in each bar.

    The bars divide the scale equally, and the last has every higher penalty too.
    """
    low = min(0.0, *(float(one.penalties.min()) for one in samples))
    high = max(low + 1, *(float(np.quantile(one.penalties, _SHOWN)) for one in samples))
    unit = 10 ** max(0, math.floor(math.log10((high - low) / 6)))
    step = next(size * unit for size in (1, 2, 5, 10) if size * unit * 6 >= high - low)
    marks = range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)
    ends = marks[0], marks[-1]
    counts = np.array([np.histogram(one.penalties.clip(*ends), _BINS, ends)[0] for one in samples])
    return marks, counts / counts.sum(axis=1, keepdims=True)
