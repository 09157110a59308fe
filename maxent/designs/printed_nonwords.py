"""Nonwords for spelled words, made in print and then checked by ear.

Letters are replaced, so length and affixes are kept, and so is the spelling of whatever stays.
The variants most like the word in their runs of letters are read aloud. Those that keep its pattern
of consonants, vowels and stress are measured, and the nearest are chosen.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from maxent import progress
from maxent.arrays import Floats, Ints
from maxent.charts.words import Words, joined
from maxent.designs.balancing import spread
from maxent.models.printed import as_printed
from maxent.models.training import printed_words
from maxent.pools.edits import changed, lowest
from maxent.pools.letter_variants import LetterVariants
from maxent.pools.measures import is_of_letters
from maxent.pools.pool_maker import PoolMaker
from maxent.reading.corpus import Corpus
from maxent.reading.word_lists import WordList

# All arbitrary. The variants of a word that are drawn, and that are read, in each search.
_SEARCHES = ((600, 30), (3000, 100), (3000, 400))
_SPARE = 6  # The candidates that a word should have beyond those wanted.
_DRAWN_AT_ONCE = 200_000
_TWO_READINGS = 0.5  # A cost, in squared standard deviations, like the next.
_OVERLAP = 50.0  # For each segment more or fewer than was to change.
_STEPS, _STEP = 40, 0.5  # Of the search for sets with equal means.
_MOST_LETTERS = 200  # A script with more does not spell sound by sound.


def printed_nonwords(
    maker: PoolMaker,
    given: Corpus,
    shapes: Ints,
    changes: Ints,
    wanted: Mapping[str, Floats],
    n: int,
) -> tuple[list[list[tuple[tuple[int, ...], str]]], int]:
    """Give up to ``n`` nonwords for each word, the best first, with spellings; and the pool's size.

    Segments of one of the ``shapes`` may replace each other, so many ``changes`` times in a word.
    """
    known, speller = printed_words(maker.language), maker.speller
    assert speller is not None
    if not 0 < len(known.letters) <= _MOST_LETTERS:
        return [[] for _ in range(len(given))], 0
    variants = LetterVariants(known, speller.vowels, list(map(as_printed, maker.spellings(given))))
    parts, texts, tried = list[Words](), list[str](), set[tuple[int, str]]()
    owners, costs = np.empty(0, np.intp), np.empty(0)
    for draws, reads in _SEARCHES:
        enough = np.bincount(owners[costs < _OVERLAP], minlength=len(given)) >= n + _SPARE
        short, step = np.flatnonzero(~enough), _DRAWN_AT_ONCE // draws
        for first in range(0, len(short), step):
            progress.count("finding nonwords", first, len(short))
            of = np.repeat(short[first : first + step], draws)
            # A sound may be written with two letters.
            drawn, of, gaps = variants.draw(
                of, changes[of] + (np.arange(len(of)) % 4 == 0), maker.rng
            )
            rows = lowest(np.arange(len(of)), of, gaps, reads + 4 * n)
            pairs = zip(of[rows].tolist(), variants.texts(drawn.take(rows)), strict=True)
            new = {
                row: pair
                for row, pair in zip(rows, pairs, strict=True)
                if pair not in tried and speller.is_free(pair[1])
            }
            if not new:
                continue
            tried.update(new.values())
            rows, spelled = np.array(list(new)), [text for _, text in new.values()]
            words, kept, more = _heard(
                maker, spelled, given.segments.take(of[rows]), shapes, changes[of[rows]]
            )
            parts.append(words)
            texts += [spelled[row] for row in kept]
            owners, costs = (
                np.append(owners, of[rows[kept]]),
                np.append(costs, gaps[rows[kept]] + more),
            )
    found: list[list[tuple[tuple[int, ...], str]]] = [[] for _ in range(len(given))]
    if not texts:
        return found, 0
    pool = maker.of(joined(parts))
    columns = []
    for name, values in wanted.items():
        measures = maker.measures
        own = (
            measures.of_spellings(texts, name)
            if is_of_letters(name)
            else measures.numbers(pool, name)
        )
        columns.append(
            (own - values[owners]) / (spread(np.append(values, own[: len(values)])) or 1.0)
        )
    sounds, used = maker.real.sounds(pool.segments).tolist(), set[int | str]()
    segments = pool.segments.tuples()
    for row in np.argsort(_balanced(np.column_stack(columns), owners, costs, n), kind="stable"):
        chosen, text = found[owners[row]], texts[row]
        if len(chosen) < n and used.isdisjoint((sounds[row], text)) and not speller.is_form(text):
            used.update((sounds[row], text))
            chosen.append((segments[row], text))
    return found, len(texts)


def _heard(
    maker: PoolMaker, texts: list[str], old: Words, shapes: Ints, changes: Ints
) -> tuple[Words, Ints, Floats]:
    """Read variants, and give the sounds, rows and costs of those that will do."""
    listed = WordList.of(texts, spelled=True)
    read = Corpus.attempt(listed, maker.chart, lambda: maker.language.lexicon)
    read = maker.grammar.parse(
        read.take(np.flatnonzero(read.words.lengths == old.lengths[read.rows]))
    )
    if not len(read):
        return read.segments, read.rows, np.empty(0)
    old = old.take(read.rows)
    new = replace(read.segments, breaks=old.breaks)
    is_unclear = np.array([bool(read.source.pronounced.get(row)) for row in read.rows.tolist()])
    kept = np.flatnonzero(
        (changed(old.recode(shapes), new.recode(shapes)) == 0)
        & (maker.real.sounds(new) != maker.real.sounds(old))
        & ~maker.real(new)
        & maker.meeting(maker.of(new), maker.asked)
        & ~(is_unclear & maker.unambiguous)
    )
    costs = _OVERLAP * np.abs(changed(old, new) - changes[read.rows]) + _TWO_READINGS * is_unclear
    return new.take(kept), read.rows[kept], costs[kept]


def _balanced(gaps: Floats, owners: Ints, costs: Floats, n: int) -> Floats:
    """Add squared gaps to the costs, about an aim that leaves the cheapest rows' mean gaps least.

    Where one word's nonwords all have too few neighbours, another's make up for it.
    """
    aim, tried = np.zeros(gaps.shape[1]), list[tuple[float, Floats]]()
    for _ in range(_STEPS):
        whole = costs + ((gaps - aim) ** 2).sum(axis=1)
        left = gaps[lowest(np.arange(len(owners)), owners, whole, n)].mean(axis=0)
        tried.append((float(np.abs(left).max()), whole))
        aim = aim - _STEP * left
    return min(tried, key=lambda one: one[0])[1]
