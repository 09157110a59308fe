"""The penalties of real words, and of random words of the same lengths."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats
from maxent.engine.matching import Walk
from maxent.learning.criticism.weights import Estimate
from maxent.phonology.words import Words
from maxent.seeds import generator

_LEAST_DRAWN = 20_000  # Arbitrary: a small lexicon is gone through until there are this many.


@dataclass(frozen=True, eq=False)
class Sample:
    """``worse`` is the chance that one of these scores worse than a real word; ties are half."""

    name: str
    penalties: Floats
    worse: float | None = None

    @property
    def quartiles(self) -> list[float]:
        return [float(value) for value in np.quantile(self.penalties, [0.25, 0.5, 0.75])]


def penalty_samples(fitted: Estimate, seed: int) -> tuple[Sample, ...]:
    """Score each real word once, then shuffle segments within words, and across the lexicon.

    Penalties grow with length and with rare segments, so both baselines keep the lexicon's lengths
    and its segments' frequencies.
    """
    compiled, weights = fitted.grammar.compiled, fitted.grammar.weights
    alphabet, words, rng = compiled.alphabet, fitted.training.corpus.words, generator(seed)
    real = fitted.training.walk.penalties(compiled.tiers, weights).round(9)
    copies = words.take(np.tile(np.arange(len(words)), -(-_LEAST_DRAWN // len(words))))
    segments = alphabet.segment_of[copies.symbols]
    orders = {
        "Shuffled words": np.argsort(copies.owners + rng.random(len(segments)) / 2, kind="stable"),
        "Random words": rng.permutation(len(segments)),
    }
    samples, ranked = [Sample("Real words", real)], np.sort(real)
    for name, order in orders.items():
        drawn = alphabet.syllabify(Words(segments[order], copies.lengths), compiled.onsets)
        penalties = Walk(drawn, alphabet.size).penalties(compiled.tiers, weights).round(9)
        below = ranked.searchsorted(penalties, "left") + ranked.searchsorted(penalties, "right")
        samples.append(Sample(name, penalties, float(below.mean()) / 2 / len(real)))
    return tuple(samples)
