"""Lexicons that chance would give, against which a generalisation's O/E is measured.

Each real word lends its length and stratum, and its segments are drawn again. With the word's
*shape* of consonants and vowels kept, a shortage of final /b/ is not merely a shortage of final
consonants.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from maxent.arrays import totals
from maxent.charts.syllables import Alphabet
from maxent.charts.words import MORPHEME, Words
from maxent.engine.sampling import choose
from maxent.grammar.model import Grammar
from maxent.reading.corpus import Corpus

_SEGMENTS = 150_000  # Arbitrary: a rate of one in ten thousand is still drawn a dozen times.


def redrawn(grammar: Grammar, lexicon: Corpus, rng: np.random.Generator, *, shape: bool) -> Corpus:
    """Draw a lexicon with as many words, in the grammar's symbols."""
    real, size = lexicon.segments, len(lexicon.chart.segments)
    kinds = (lexicon.chart.is_vowel & shape).astype(np.intp)
    # A word keeps its morphemes, and with its shape any syllables that were written.
    breaks = (real if shape else real.without_syllables()).breaks
    # Affixes have an inventory of their own.
    passed = np.cumsum(real.broken(MORPHEME))
    slots = Words(
        2 * (passed > passed[real.starts][real.owners]) + kinds[real.symbols], real.lengths, breaks
    )
    cells = totals(slots.symbols * size + real.symbols, lexicon.counts[real.owners], 4 * size)
    shares = cells.reshape(4, size) + 1e-300
    lenders = np.tile(np.arange(len(real)), max(1, round(_SEGMENTS / len(real.symbols))))
    slots, strata = slots.take(lenders), None if lexicon.strata is None else lexicon.strata[lenders]
    drawn = replace(slots, symbols=choose(shares, slots.symbols, rng).astype(np.int32))
    words = Corpus.of(
        Alphabet(lexicon.chart), drawn, lexicon.counts[lenders] * len(real) / len(lenders)
    )
    return grammar.parse(replace(words, strata=strata))
