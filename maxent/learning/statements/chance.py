"""Lexicons that chance would give, against which a generalisation's O/E is measured.

Each real word lends its length and stratum, and its segments are drawn again. What is kept decides
what is being asked. With the word's *shape* of consonants and vowels kept, a shortage of final /b/
is not merely a shortage of final consonants. With each segment drawn after its *neighbour* as well,
a shortage of /y/ ... /u/ is not merely one of /y u/.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from maxent.arrays import Ints, totals
from maxent.charts.syllables import Alphabet
from maxent.charts.words import MORPHEME, Words
from maxent.engine.sampling import choose
from maxent.grammar.model import Grammar
from maxent.reading.corpus import Corpus

_SEGMENTS = 150_000  # Arbitrary: a rate of one in ten thousand is still drawn a dozen times.
_SMOOTHING = 0.1  # Arbitrary, in words: enough to go on from a context that was never seen.
_SLOTS = 12
_END = 2  # After the two kinds of segment.


def redrawn(
    grammar: Grammar, lexicon: Corpus, rng: np.random.Generator, *, shape: bool, neighbours: bool
) -> Corpus:
    """Draw a lexicon with the same total count, in the grammar's symbols."""
    real, size = lexicon.segments, len(lexicon.chart.segments)
    kinds = (lexicon.chart.is_vowel & shape).astype(np.intp)
    # A word keeps its morphemes, and with its shape any syllables that were written.
    breaks = (real if shape else real.without_syllables()).breaks
    slots = Words(_slots(real, kinds, shape and neighbours), real.lengths, breaks)
    before = np.where(real.places > 0, np.roll(real.symbols, 1) + 1, 0) * neighbours
    cells = (before * _SLOTS + slots.symbols) * size + real.symbols
    counts = totals(cells, lexicon.counts[real.owners], (size + 1) * _SLOTS * size).reshape(
        -1, _SLOTS, size
    )
    overall = counts.sum(axis=0) + 1e-300
    shares = counts + _SMOOTHING * overall / overall.sum(axis=1, keepdims=True)
    shares = shares[: None if neighbours else 1].reshape(-1, size)

    # Evenly spaced points in the running count take each word as often as its count deserves.
    copies = _SEGMENTS / len(real.symbols)
    number = round(len(real) * (round(copies) if copies > 0.5 else 2 * copies))
    running = np.cumsum(lexicon.counts)
    lenders = np.searchsorted(running, (np.arange(number) + 0.5) * running[-1] / number)
    slots, strata = slots.take(lenders), None if lexicon.strata is None else lexicon.strata[lenders]
    drawn = np.empty(len(slots.symbols), dtype=np.int32)
    for place in range(int(slots.lengths.max())):
        at = slots.starts[slots.lengths > place] + place
        contexts = (drawn[at - 1] + 1 if place and neighbours else 0) * _SLOTS + slots.symbols[at]
        drawn[at] = choose(shares, contexts, rng)
    weights = np.full(number, running[-1] / number)
    words = Corpus.of(Alphabet(lexicon.chart), replace(slots, symbols=drawn), weights)
    return grammar.parse(replace(words, strata=strata))


def _slots(words: Words, kinds: Ints, ahead: bool) -> Ints:
    """Code each position's kind, whether it is past the first morpheme, and perhaps what follows.

    Affixes have an inventory of their own, and knowing what follows lets words end as real ones do.
    """
    own = kinds[words.symbols]
    following = np.roll(own, -1)
    following[words.starts + words.lengths - 1] = _END
    passed = np.cumsum(words.broken(MORPHEME))
    codes: Ints = 6 * (passed > passed[words.starts][words.owners]) + 3 * own + following * ahead
    return codes
