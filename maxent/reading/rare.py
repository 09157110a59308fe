"""Leave out of a lexicon the few words that would give the language sounds it does not have."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from maxent.arrays import Ints
from maxent.charts.features import FeatureChart
from maxent.charts.words import Words
from maxent.errors import InputError, Location, Option, first_few
from maxent.reading.conventions import detect_convention
from maxent.reading.corpus import Corpus
from maxent.reading.evidence import RARE
from maxent.reading.habits import sparing
from maxent.reading.word_lists import WordList

logger = logging.getLogger(__name__)

RARE_SHOWN = 15


def rare_below(words: int) -> int:
    """Give the number of words that a segment must be in, not to be rare. It is arbitrary."""
    return max(int(RARE * words), 3) if words >= 100 else 2 * (words >= 20)


def words_with(words: Words, codes: Ints) -> dict[int, list[int]]:
    """For each code that the words' symbols have, index the words that have it."""
    pairs = np.unique(codes[words.symbols].astype(np.int64) * len(words) + words.owners)
    found, starts = np.unique(pairs // max(1, len(words)), return_index=True)
    parts = np.split(pairs % max(1, len(words)), starts[1:])
    return {code: part.tolist() for code, part in zip(found.tolist(), parts, strict=False)}


def rare_segments(corpus: Corpus, fewest: int) -> dict[str, list[int]]:
    """Give the rows of each segment or tone that is in fewer words than ``fewest``."""
    prosody = corpus.chart.prosody
    return {
        names[code]: corpus.rows[having].tolist()
        for codes, names in ((prosody.bare, prosody.bare_names), (prosody.tone, prosody.tones))
        for code, having in words_with(corpus.segments, codes).items()
        if names[code] and len(having) < fewest
    }


def without_rare(
    lexicon: WordList, chart: FeatureChart, fewest: int | None, *, feet: bool = False
) -> WordList:
    """Drop words until each segment and tone is in ``fewest`` of them or more."""
    if not fewest or fewest < 2:
        return lexicon
    if chart.broad:  # Count the segments that the fitted grammar will read.
        found = detect_convention(lexicon.sounds, chart.stated)
        chart = replace(chart, stated=sparing(found, chart))
    corpus = Corpus.attempt(lexicon, chart, widen=True, feet=feet)
    names, dropped = list[str](), set[int]()
    while rare := rare_segments(corpus, fewest):
        names += rare
        dropped.update(*rare.values())
        corpus = corpus.take(np.flatnonzero(~np.isin(corpus.rows, list(dropped))))
    if not dropped:
        return lexicon
    if not len(corpus):
        problem = "every word has a rare segment; lower ", Option("drop_rare")
        raise InputError(problem, Location(lexicon.table.name))
    logger.info(
        "left out %s for the rare %s", _some(lexicon, sorted(dropped)), first_few(names, RARE_SHOWN)
    )
    return lexicon.take([row for row in range(len(lexicon)) if row not in dropped])


def _some(lexicon: WordList, rows: Sequence[int]) -> str:
    labels = lexicon.spellings or lexicon.words
    shown = ", ".join(labels[row] for row in rows[:3]) + ", ..." * (len(rows) > 3)
    return f"{len(rows):,} word{'s' * (len(rows) > 1)} ({shown})"
